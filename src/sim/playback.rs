//! Plays scripts on movers, a tick at a time.

use std::sync::Arc;

use super::mover::Mover;
use super::script::Action;
use super::settings::MoverSettings;
use crate::movement::Frame;

/// Everything that decides a scenario's frames.
#[derive(Debug)]
pub(super) struct Plan {
    characters: Vec<Character>,
    tick_ns: u64,
    /// The length of the longest script.
    round_ns: u64,
    rounds: u64,
}

#[derive(Debug)]
pub(super) struct Character {
    pub settings: MoverSettings,
    pub start_u: [f64; 2],
    pub yaw_degrees: f64,
    pub actions: Vec<Action>,
    pub sounds: Option<String>,
}

/// A character's mover, and its place in its script.
struct Player {
    mover: Mover,
    action: Action,
    actions_begun: usize,
    action_ends_ns: u64,
}

impl Plan {
    pub fn new(characters: Vec<Character>, tick_ns: u64, rounds: u64) -> Self {
        let length_ns =
            |character: &Character| character.actions.iter().map(|action| action.duration_ns).sum();
        let round_ns = characters.iter().map(length_ns).max().unwrap_or(0);
        Self { characters, tick_ns, round_ns, rounds }
    }

    pub fn sounds(&self) -> impl Iterator<Item = (u64, &str)> {
        (0..).zip(&self.characters).filter_map(|(number, it)| Some((number, it.sounds.as_deref()?)))
    }

    pub fn scripted_s(&self) -> f64 {
        self.round_ns as f64 / 1e9 * self.rounds as f64
    }

    pub fn frame_count(&self) -> u64 {
        (self.ticks_per_round() * self.rounds).saturating_mul(self.characters.len() as u64)
    }

    fn ticks_per_round(&self) -> u64 {
        self.round_ns.div_ceil(self.tick_ns)
    }

    pub fn frames(self: Arc<Self>) -> impl Iterator<Item = (u64, Frame)> {
        let (characters, ticks) = (self.characters.len() as u64, self.ticks_per_round());
        let mut players = Vec::new();
        (0..self.frame_count()).map(move |index| {
            let (tick, number) = (index / characters % ticks, index % characters);
            if (tick, number) == (0, 0) {
                players = self.characters.iter().map(Player::new).collect();
            }
            let player = &mut players[number as usize];
            player.follow(&self.characters[number as usize].actions, tick * self.tick_ns);
            (number, player.mover.tick(&player.action, self.tick_ns))
        })
    }
}

impl Player {
    fn new(character: &Character) -> Self {
        let mover = Mover::new(character.settings, character.start_u, character.yaw_degrees);
        Self { mover, action: Action::default(), actions_begun: 0, action_ends_ns: 0 }
    }

    /// Begins every action that has come up, so that one shorter than a tick keeps its drop.
    fn follow(&mut self, actions: &[Action], now_ns: u64) {
        while now_ns >= self.action_ends_ns {
            let standing = Action { duration_ns: u64::MAX, ..Action::default() };
            self.action = actions.get(self.actions_begun).copied().unwrap_or(standing);
            self.actions_begun += 1;
            self.action_ends_ns = self.action_ends_ns.saturating_add(self.action.duration_ns);
            self.mover.begin(&self.action);
        }
    }
}
