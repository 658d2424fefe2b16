//! When each event sounds, and with which take.

use super::director::Director;
use crate::engine::mixer::{Source, Step};
use crate::engine::{CharacterId, Timing};
use crate::movement::Basis;
use crate::rules::Event;

/// A step that arrives together with frames this much newer belongs to a backlog, and stays unplayed.
const STALE_AFTER_S: f64 = 0.75;
/// How many gaps a step may wait: of several delivered together, two sound.
const MOST_GAPS_WAITED: f64 = 1.5;
const LATE_AFTER_S: f64 = 0.001;

pub(super) struct Decided {
    pub who: CharacterId,
    pub event: Event,
    /// Its place in the steady rhythm, in audio time.
    pub on_the_beat_s: Option<f64>,
}

impl Director {
    pub fn cue_batch(&mut self) {
        // Moved out and back, which keeps its memory.
        let mut batch = std::mem::take(&mut self.batch);
        for decided in batch.drain(..) {
            if self.cue(&decided).is_none() {
                self.stats.skipped_steps += 1;
            }
        }
        self.batch = batch;
    }

    fn cue(&mut self, Decided { who, event, on_the_beat_s }: &Decided) -> Option<()> {
        let on_the_beat_s = on_the_beat_s.filter(|_| self.config.timing == Timing::Steady);
        let character = self.cast.get_mut(who.slot())?;
        let age_s = character.newest_frame.map_or(0.0, |newest| (newest - event.time).seconds());
        if age_s > STALE_AFTER_S + self.buffer_s && !character.clock.is_fixed() {
            return None;
        }
        let mut start_s =
            character.clock.playable(on_the_beat_s, self.mixer.now_s(), self.buffer_s);
        if event.kind.keeps_gap() {
            let gap_s = character.rules.as_ref().unwrap_or(&self.rules).minimum_gap().seconds();
            let wait_s = character.last_step_s + gap_s - start_s;
            if wait_s > MOST_GAPS_WAITED * gap_s {
                return None;
            }
            start_s += wait_s.max(0.0);
            character.last_step_s = start_s;
        }
        self.stats.late_steps +=
            u64::from(on_the_beat_s.is_some_and(|beat_s| start_s - beat_s > LATE_AFTER_S));

        let pick = character.picker.pick(&self.bank, event)?;
        let pitch = pick.pitch * character.pitch;
        let radius_m = event.hearing_radius / self.config.world.units_per_metre();
        let source = self.source(*who, event.position, event.volume * pick.gain, radius_m);
        self.mixer
            .cue_step(start_s, Step { bank: self.bank.clone(), take: pick.take, pitch, source })
            .then_some(())
    }

    pub fn cue_rustle(
        &mut self,
        who: CharacterId,
        level: f32,
        position: Option<[f32; 3]>,
        game_time: f64,
    ) {
        let Some(character) = self.cast.get(who.slot()) else { return };
        let rules = character.rules.as_deref().unwrap_or(&self.rules);
        let on_the_beat_s =
            character.clock.place(game_time).filter(|_| self.config.timing == Timing::Steady);
        let start_s = character.clock.playable(on_the_beat_s, self.mixer.now_s(), self.buffer_s);
        // It carries as far as an ordinary step.
        let radius_m = rules.quiet_volume() * rules.hearing_radius_m();
        self.mixer.cue_rustle(
            start_s,
            self.source(who, position, level * self.config.rustle_gain, radius_m),
        );
    }

    fn source(
        &self,
        who: CharacterId,
        position: Option<[f32; 3]>,
        volume: f32,
        radius_m: f32,
    ) -> Source {
        let position_m =
            position.map(|position| Basis::of(self.config.world).upright_metres(position));
        Source { who, emitter: self.mixer.scene().emitter(who), position_m, volume, radius_m }
    }
}
