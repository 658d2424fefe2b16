use std::collections::{HashMap, VecDeque};

use crate::movement::{Frame, Micros, Order};
use crate::rules::Rules;

/// How far a frame may lie behind the newest of any character, and keep its own time.
pub(super) const MOST_BEHIND_S: f64 = 2.0;
/// How far a character who restarts with the others may land before its own last frame.
const RESTART_SLACK_S: f64 = 0.25;
const REMEMBERED_OFFSETS: usize = 8;

/// Where each frame of a trace falls in its clip.
///
/// That is the frame's own time, until time goes back: a character restarts, or a frame lies over
/// 2 s behind the newest. The clip then carries on from where it was, and characters who restart
/// together stay together.
#[derive(Clone, Debug)]
pub struct Timeline {
    characters: HashMap<u64, Placed>,
    /// Clip time less game time, of the levels that may still be running. The newest is first.
    offsets_s: VecDeque<f64>,
    newest_s: f64,
    splices: u64,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    last: Micros,
    offset_s: f64,
}

impl Timeline {
    /// A clip that begins at this game time.
    pub fn new(from_s: f64) -> Self {
        Self {
            characters: HashMap::new(),
            offsets_s: [-from_s].into(),
            newest_s: f64::NEG_INFINITY,
            splices: 0,
        }
    }

    /// The next frame's time in the clip, in seconds. Give it every frame, in order.
    pub fn place(&mut self, character: u64, frame: &Frame, rules: &Rules) -> f64 {
        frame.time().seconds() + self.offset_s(character, frame, rules)
    }

    /// The time in the clip of the newest frame, or 0.
    pub fn length_s(&self) -> f64 {
        self.newest_s.max(0.0)
    }

    /// How often time has gone back, so that the clip had to carry on from where it was.
    pub fn splices(&self) -> u64 {
        self.splices
    }

    pub(super) fn newest_s(&self) -> f64 {
        self.newest_s
    }

    pub(super) fn offset_s(&mut self, character: u64, frame: &Frame, rules: &Rules) -> f64 {
        let (time, earliest_s) = (frame.time(), self.newest_s - MOST_BEHIND_S);
        let time_s = time.seconds();
        let offset_s = match self.characters.get(&character).copied() {
            None => self.join(time_s, earliest_s..f64::INFINITY),
            Some(Placed { last, offset_s })
                if time <= last
                    && frame.order_after(last, rules.restart_after()) == Order::Restart =>
            {
                let own_last_s = last.seconds() + offset_s;
                self.join(
                    time_s,
                    earliest_s.max(own_last_s - RESTART_SLACK_S)..self.newest_s + MOST_BEHIND_S,
                )
            }
            // The rules will ignore it.
            Some(Placed { last, offset_s }) if time <= last => return offset_s,
            Some(Placed { offset_s, .. }) if time_s + offset_s >= earliest_s => offset_s,
            Some(_) => self.join(time_s, earliest_s..self.newest_s + MOST_BEHIND_S),
        };
        self.characters.insert(character, Placed { last: time, offset_s });
        self.newest_s = self.newest_s.max(time_s + offset_s);
        offset_s
    }

    /// The known offset that puts this time nearest the newest frame and in `range`, or else a new one.
    fn join(&mut self, time_s: f64, range: std::ops::Range<f64>) -> f64 {
        let distance_s = |offset_s: &f64| (time_s + offset_s - self.newest_s).abs();
        let fitting =
            self.offsets_s.iter().copied().filter(|offset_s| range.contains(&(time_s + offset_s)));
        fitting.min_by(|a, b| distance_s(a).total_cmp(&distance_s(b))).unwrap_or_else(|| {
            self.splices += 1;
            self.offsets_s.truncate(REMEMBERED_OFFSETS - 1);
            self.offsets_s.push_front(self.newest_s - time_s);
            self.newest_s - time_s
        })
    }
}
