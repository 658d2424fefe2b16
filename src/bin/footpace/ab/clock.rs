//! The game time at each point of the clips.

use serde::Serialize;

use super::replay::Replayed;
use crate::output::rounded;

#[derive(Serialize)]
pub struct Clock {
    /// A time in the clip and the game time there: for the start, and wherever time goes back.
    stretches: Vec<[f64; 2]>,
    /// The game time of the input's last frame.
    pub last_frame_s: Option<f64>,
}

impl Clock {
    pub fn new(from_s: f64) -> Self {
        Self { stretches: vec![[0.0, from_s]], last_frame_s: None }
    }

    pub fn follow(&mut self, replayed: &Replayed) {
        let (side, game_time_s) = (&replayed.sides[1], replayed.frame.get_time_s());
        if side.splices >= self.stretches.len() as u64 {
            self.stretches.push([side.clip_time_s, game_time_s].map(|time_s| rounded(time_s, 6)));
        }
        self.last_frame_s = Some(game_time_s);
    }
}
