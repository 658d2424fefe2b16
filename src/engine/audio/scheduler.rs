//! Turns events into cues for the mixer: first when an event sounds, and then what it plays.

use std::sync::Arc;

use super::character::Character;
use super::event_clock::Place;
use super::now::{Now, TimeScale};
use super::picker::Picker;
use super::voicing::{Sound, Voicing};
use crate::bank::Bank;
use crate::engine::config::{Config, STALE_AFTER_S};
use crate::engine::mixer::{Anchor, Mixer, Shelf, Source, Step};
use crate::engine::pose::ListenerPose;
use crate::engine::{CharacterId, Hrtf, Stats};
use crate::movement::{Basis, Surroundings, Vector};
use crate::rules::{Event, Rules};

/// How many gaps a step may wait: of several delivered together, two sound.
const MOST_GAPS_WAITED: f64 = 1.5;
const LATE_AFTER_S: f64 = 0.001;
/// No frame is longer, unless slow motion has stretched it.
const LONGEST_FRAME_S: f64 = 0.05;
/// For a host that begins a callback before it has ever said how long its buffers are.
const GUESSED_BUFFER_S: f64 = 128.0 / 48_000.0;

pub(in crate::engine) struct Scheduler {
    pub config: Config,
    pub mixer: Mixer,
    pub stats: Stats,
    pub(super) now: Now,
    time_scale: TimeScale,
    /// These two are for characters with none of their own.
    pub rules: Arc<Rules>,
    pub bank: Arc<Bank>,
}

pub(super) struct Decided {
    pub who: CharacterId,
    pub event: Event,
    pub place: Place,
    pub anchor: Anchor,
    surroundings: Surroundings,
    steps_since_water: Option<u8>,
}

impl Decided {
    /// Notes what the layers need now, since more frames may come before it is cued.
    pub fn new(
        (who, character): (CharacterId, &mut Character),
        event: Event,
        place: Place,
        anchor: Anchor,
        config: &Config,
    ) -> Self {
        let steps_since_water = match config.vary_by_time {
            true => character.soles.strides_until(event.time_s()),
            false => character.soles.step(&event),
        };
        Self { who, event, place, anchor, surroundings: character.surroundings, steps_since_water }
    }
}

impl Scheduler {
    pub fn new(config: Config, rules: Arc<Rules>, bank: Arc<Bank>, hrtf: Arc<Hrtf>) -> Self {
        let mixer = Mixer::new(&config, &bank, hrtf);
        let time_scale = TimeScale::REAL_TIME;
        let now = time_scale.at(0.0, GUESSED_BUFFER_S);
        Self { config, mixer, stats: Stats::default(), now, time_scale, rules, bank }
    }

    /// Before a callback's messages.
    pub(super) fn catch_up(&mut self) {
        self.now = self.time_scale.at(self.mixer.now_s(), self.now.buffer_s);
    }

    /// Whether this scale is faster than a slow motion that holds now.
    pub(super) fn ends_slow_motion(&self, scale: f32) -> bool {
        self.now.real_s_per_game_s > f64::from(scale).recip().max(1.0)
    }

    pub(super) fn set_time_scale(&mut self, scale: f32) {
        if self.ends_slow_motion(scale) {
            // Steps that wait for a stretched tick come sooner, as the next tick will.
            let share = (f64::from(scale) * self.now.real_s_per_game_s).recip();
            let from_s = self.now.audio_s + self.now.buffer_s + LONGEST_FRAME_S;
            self.mixer.retime_after(from_s, |at_s| from_s + (at_s - from_s) * share);
        }
        self.time_scale = TimeScale::from_now_on(&self.now, scale);
        self.catch_up();
    }

    /// `decided` are the events since this listener last moved.
    pub(super) fn move_listener(
        &mut self,
        from_s: f64,
        index: usize,
        pose: Option<ListenerPose>,
        decided: &mut [Decided],
    ) {
        self.mixer.cue_listener(from_s, index, pose);
        for Decided { event, anchor, .. } in decided {
            self.mixer.scene().audience.pair(index, anchor, self.in_metres(event.position));
        }
    }

    /// The character's ground has moved by this much, in the frame at this game time.
    pub(super) fn carry(
        &mut self,
        (who, character): (CharacterId, &mut Character),
        by_m: Vector,
        time_s: f64,
    ) {
        character.carried_m = character.carried_m + by_m;
        let clock = &character.frame_clock;
        let from_s = clock.place(time_s, &self.now).filter(|_| clock.is_fixed());
        self.mixer.cue_carry(from_s.unwrap_or(f64::NEG_INFINITY), who, character.carried_m);
    }

    pub(super) fn cue(&mut self, character: &mut Character, decided: &Decided) {
        let start_s = self.start_s(character, decided);
        let is_cued = start_s.is_some_and(|start_s| self.cue_sounds(character, decided, start_s));
        self.stats.skipped_steps += u64::from(!is_cued);
    }

    /// When the event sounds, in audio time, unless it is to be skipped.
    fn start_s(&mut self, character: &mut Character, decided: &Decided) -> Option<f64> {
        let (event, now, clock) = (&decided.event, &self.now, &character.frame_clock);
        let steady_s = decided.place.steady_s.filter(|_| self.config.timing.keeps_rhythm());
        // In slow motion these spans stay as they are; sped up, they shrink with game time.
        let shrunk = now.real_s_per_game_s.min(1.0);
        let newest_s = match decided.anchor.is_from_frames {
            true => clock.newest_s,
            false => character.recent.newest_played().unwrap_or(event.time).seconds(),
        };
        if (newest_s - event.time_s()) * shrunk > STALE_AFTER_S + now.buffer_s && !clock.is_fixed()
        {
            return None;
        }
        let mut start_s = clock.playable(steady_s, now);
        let rules = character.rules.as_ref().unwrap_or(&self.rules);
        if (event.kind.keeps_gap() || rules.natural_rules()) && !event.foot.is_one_of_four() {
            let scale_then = character.last_step_real_s_per_game_s;
            let gap_s = rules.minimum_gap().seconds() * shrunk.min(scale_then);
            // The end of slow motion has moved the last step.
            let has_moved = scale_then > now.real_s_per_game_s && now.is_rescaled_from(scale_then);
            let wait_s = if has_moved { 0.0 } else { character.last_step_s + gap_s - start_s };
            if wait_s > MOST_GAPS_WAITED * gap_s {
                return None;
            }
            start_s += wait_s.max(0.0);
            character.last_step_s = start_s;
            character.last_step_real_s_per_game_s = now.real_s_per_game_s;
        }
        let is_late = |at_s| decided.place.is_late || start_s - at_s > LATE_AFTER_S;
        self.stats.late_steps += u64::from(steady_s.is_some_and(is_late));
        Some(start_s)
    }

    /// Says whether there was room for the main take.
    fn cue_sounds(&mut self, character: &mut Character, decided: &Decided, start_s: f64) -> bool {
        let Decided { who, event, anchor, surroundings, .. } = decided;
        let radius_m = earshot_m(character.rules.as_ref().unwrap_or(&self.rules), event.volume)
            .unwrap_or(event.hearing_radius / self.config.world.units_per_metre());
        let source = self.source(*who, (event.position, *anchor), event.volume, radius_m);
        let mut event = *event;
        if self.config.vary_by_time {
            character.picker = Picker::by_time(self.config.seed, who.number(), &mut event);
        }
        let voicing = Voicing {
            own_bank: character.bank.as_ref(),
            engine_bank: &self.bank,
            event: &event,
            surroundings,
            steps_since_water: decided.steps_since_water,
        };
        let mut is_cued = None;
        voicing.play(
            &mut character.picker,
            |Sound { bank, take, pitch, gain, shelf, mut manner }| {
                // In a bank of layers alone, the first is the step.
                manner.is_layer &= is_cued.is_some();
                let source = Source { volume: source.volume * gain, shelf, ..source };
                let step = Step {
                    bank: bank.clone(),
                    take,
                    pitch: pitch * character.pitch,
                    source,
                    manner,
                };
                match is_cued {
                    None => is_cued = Some(self.mixer.cue_step(start_s, step)),
                    Some(true) => {
                        self.stats.lost_layers += u64::from(!self.mixer.cue_step(start_s, step))
                    }
                    Some(false) => {}
                }
            },
        );
        is_cued == Some(true)
    }

    pub(super) fn cue_rustle(
        &mut self,
        (who, character): (CharacterId, &Character),
        level: f32,
        time_s: f64,
    ) {
        let rules = character.rules.as_deref().unwrap_or(&self.rules);
        let keeps_rhythm = self.config.timing.keeps_rhythm();
        let steady_s = character.frame_clock.place(time_s, &self.now).filter(|_| keeps_rhythm);
        let start_s = character.frame_clock.playable(steady_s, &self.now);
        // It carries as far as an ordinary step.
        let radius_m = earshot_m(rules, rules.quiet_volume())
            .unwrap_or(rules.quiet_volume() * rules.hearing_radius_m() * rules.body().size);
        let position = character.walker.tracker.position;
        let at = (position, self.anchor(position, Some(character.carried_m)));
        let source = self.source(who, at, level * self.config.rustle_gain, radius_m);
        self.mixer.cue_rustle(start_s, source);
    }

    /// `ground_m` is how far the character has been carried, for a sound from its frames.
    pub(super) fn anchor(&self, position: Option<[f32; 3]>, ground_m: Option<Vector>) -> Anchor {
        self.mixer.scene().audience.anchor(self.in_metres(position), ground_m)
    }

    fn source(
        &self,
        who: CharacterId,
        (position, anchor): (Option<[f32; 3]>, Anchor),
        volume: f32,
        radius_m: f32,
    ) -> Source {
        let (emitter, position_m) = (self.mixer.scene().emitter(who), self.in_metres(position));
        let volume = volume * self.config.master_gain;
        Source { who, emitter, position_m, anchor, volume, radius_m, shelf: Shelf::FLAT }
    }

    fn in_metres(&self, position: Option<[f32; 3]>) -> Option<Vector> {
        Some(Vector(Basis::of(self.config.world, None).upright_metres(position?)))
    }
}

/// How far the player hears this volume, if the rules set that apart from the hearing radius.
fn earshot_m(rules: &Rules, volume: f32) -> Option<f32> {
    (rules.earshot_m() > 0.0).then(|| volume * rules.earshot_m() * rules.body().size)
}
