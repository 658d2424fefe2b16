//! Turns events into cues for the mixer: first when an event sounds, and then what it plays.

use std::sync::Arc;

use super::character::Character;
use crate::bank::Bank;
use crate::engine::config::Config;
use crate::engine::mixer::{Mixer, Source, Step};
use crate::engine::{CharacterId, Stats};
use crate::movement::Basis;
use crate::rules::{Event, Rules};

/// A step that arrives together with frames this much newer belongs to a backlog, and stays unplayed.
const STALE_AFTER_S: f64 = 0.75;
/// How many gaps a step may wait: of several delivered together, two sound.
const MOST_GAPS_WAITED: f64 = 1.5;
const LATE_AFTER_S: f64 = 0.001;
/// For a host that begins a callback before it has ever said how long its buffers are.
const GUESSED_BUFFER_S: f64 = 128.0 / 48_000.0;

pub(in crate::engine) struct Scheduler {
    pub config: Config,
    pub mixer: Mixer,
    pub stats: Stats,
    /// The length of the last callback.
    pub buffer_s: f64,
    /// These two are for characters with none of their own.
    pub rules: Arc<Rules>,
    pub bank: Arc<Bank>,
}

pub(super) struct Decided {
    pub who: CharacterId,
    pub event: Event,
    /// Its place in the steady rhythm, in audio time.
    pub steady_s: Option<f64>,
}

impl Scheduler {
    pub fn new(config: Config, rules: Arc<Rules>, bank: Arc<Bank>) -> Self {
        let mixer = Mixer::new(&config);
        Self { config, mixer, stats: Stats::default(), buffer_s: GUESSED_BUFFER_S, rules, bank }
    }

    pub(super) fn cue(&mut self, character: &mut Character, decided: &Decided) {
        let start_s = self.start_s(character, decided);
        let is_cued = start_s.is_some_and(|start_s| self.cue_sounds(character, decided, start_s));
        self.stats.skipped_steps += u64::from(!is_cued);
    }

    /// When the event sounds, in audio time, unless it is to be skipped.
    fn start_s(&mut self, character: &mut Character, decided: &Decided) -> Option<f64> {
        let event = &decided.event;
        let steady_s = decided.steady_s.filter(|_| self.config.timing.keeps_rhythm());
        let age_s = character.newest_frame.map_or(0.0, |newest| (newest - event.time).seconds());
        if age_s > STALE_AFTER_S + self.buffer_s && !character.clock.is_fixed() {
            return None;
        }
        let mut start_s = character.clock.playable(steady_s, self.mixer.now_s(), self.buffer_s);
        let rules = character.rules.as_ref().unwrap_or(&self.rules);
        if (event.kind.keeps_gap() || rules.natural_rules()) && !event.foot.is_one_of_four() {
            let gap_s = rules.minimum_gap().seconds();
            let wait_s = character.last_step_s + gap_s - start_s;
            if wait_s > MOST_GAPS_WAITED * gap_s {
                return None;
            }
            start_s += wait_s.max(0.0);
            character.last_step_s = start_s;
        }
        self.stats.late_steps += u64::from(steady_s.is_some_and(|at| start_s - at > LATE_AFTER_S));
        Some(start_s)
    }

    /// Says whether there was room for any.
    fn cue_sounds(&mut self, character: &mut Character, decided: &Decided, start_s: f64) -> bool {
        let Decided { who, event, .. } = decided;
        let bank = character.bank.as_ref().unwrap_or(&self.bank);
        let radius_m = earshot_m(character.rules.as_ref().unwrap_or(&self.rules), event.volume)
            .unwrap_or(event.hearing_radius / self.config.world.units_per_metre());
        let mut any_cued = false;
        for sound in character.picker.sounds(bank, event) {
            let source = self.source(*who, event.position, event.volume * sound.gain, radius_m);
            let pitch = sound.pitch * character.pitch;
            let step = Step { bank: bank.clone(), take: sound.take, pitch, source };
            any_cued |= self.mixer.cue_step(start_s, step);
        }
        any_cued
    }

    pub(super) fn cue_rustle(
        &mut self,
        (who, character): (CharacterId, &Character),
        level: f32,
        position: Option<[f32; 3]>,
        game_time: f64,
    ) {
        let rules = character.rules.as_deref().unwrap_or(&self.rules);
        let keeps_rhythm = self.config.timing.keeps_rhythm();
        let steady_s = character.clock.place(game_time).filter(|_| keeps_rhythm);
        let start_s = character.clock.playable(steady_s, self.mixer.now_s(), self.buffer_s);
        // It carries as far as an ordinary step.
        let radius_m = earshot_m(rules, rules.quiet_volume())
            .unwrap_or(rules.quiet_volume() * rules.hearing_radius_m() * rules.body().size);
        let source = self.source(who, position, level * self.config.rustle_gain, radius_m);
        self.mixer.cue_rustle(start_s, source);
    }

    fn source(&self, who: CharacterId, at: Option<[f32; 3]>, volume: f32, radius_m: f32) -> Source {
        let position_m = at.map(|at| Basis::of(self.config.world, None).upright_metres(at));
        Source { who, emitter: self.mixer.scene().emitter(who), position_m, volume, radius_m }
    }
}

/// How far the player hears this volume, if the rules set that apart from the hearing radius.
fn earshot_m(rules: &Rules, volume: f32) -> Option<f32> {
    (rules.earshot_m() > 0.0).then(|| volume * rules.earshot_m() * rules.body().size)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bank::{TakeLabel, Variation};
    use crate::{EventKind, Surface};

    #[test]
    fn a_character_plays_from_its_own_bank_or_else_the_engines() {
        let click = |height| {
            let bank = Bank::builder().samples(TakeLabel::new(Surface::WOOD), &[height], 48_000);
            Arc::new(bank.build().unwrap().with_variation(Variation::NONE))
        };
        for (own_bank, expected) in [(None, 0.25), (Some(click(0.5)), 0.5)] {
            let (config, who) = (Config::default(), CharacterId { number: 0, slot: 0 });
            let mut scheduler = Scheduler::new(config, Arc::default(), click(0.25));
            let mut character = Character { bank: own_bank, ..Character::new(Some(who), &config) };
            let event = Event::new(0.0, EventKind::Step);
            scheduler.cue(&mut character, &Decided { who, event, steady_s: None });
            let mut out = [[0.0; 2]];
            scheduler.mixer.render(&mut out, 48_000, &mut scheduler.stats);
            assert_eq!(out, [[expected; 2]]);
        }
    }
}
