use serde::{Deserialize, Serialize};

use super::cadence::{Cadence, Standing};
use super::forgiveness::Forgiveness;
use super::held_step::HeldStep;
use super::landing::Landing;
use super::moment::Moment;
use super::outcome::{Circumstances, Reading};
use super::threshold::{Stealth, Threshold};
use super::voicing::{History, Voicing};
use super::{Outcome, Reason, Rules};
use crate::movement::{Frame, Tick, Tracker, World};

/// One character's footstep state machine: frames in, decisions out.
///
/// It needs no audio, never allocates, and gives the same events wherever it runs. For rollback,
/// clone it, or save it with serde: the saved form carries a format version.
///
/// ```
/// use footpace::{Frame, Rules, Walker, World};
///
/// let rules = Rules::default();
/// let mut walker = Walker::new(World::METRIC);
/// let mut times = Vec::new();
/// for tick in 0..60 {
///     let frame = Frame::new(f64::from(tick) / 60.0).velocity([5.0, 0.0, 0.0]);
///     times.extend(walker.advance(&rules, &frame).events().map(|event| event.time_s()));
/// }
/// assert_eq!(times, [0.0, 0.4, 0.8]);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct Walker(State);

/// A change to [`State`] needs a new variant here, and a migration from the old one.
#[derive(Serialize, Deserialize)]
enum Saved {
    #[serde(rename = "footpace_walker_1")]
    Version1(State),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct State {
    number: u64,
    tracker: Tracker,
    machine: Machine,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Machine {
    threshold: Threshold,
    forgiveness: Forgiveness,
    landing: Landing,
    held_step: HeldStep,
    cadence: Cadence,
    history: History,
    making_noise: bool,
}

impl Walker {
    /// A fresh character, with a step due at once.
    pub fn new(world: World) -> Self {
        Self(State { number: 0, tracker: Tracker::new(world), machine: Machine::default() })
    }

    /// Gives the character its number, which decides its share of [`Rules::stagger_ms`].
    #[must_use]
    pub fn numbered(mut self, number: u64) -> Self {
        self.0.number = number;
        self
    }

    /// Runs the rules on the character's next frame.
    pub fn advance(&mut self, rules: &Rules, frame: &Frame) -> Outcome {
        let mut outcome = Outcome::empty();
        match frame.validate() {
            Ok(()) => _ = self.advance_into(rules, frame, &mut outcome),
            Err(_) => outcome.note_of_frame(frame, Reason::InvalidFrame),
        }
        outcome
    }

    /// Whether the character is making noise now, for a HUD: it is moving so that a step would be
    /// heard, or it made a sound within the minimum gap.
    pub fn is_making_noise(&self) -> bool {
        self.0.machine.making_noise
    }

    /// For a valid frame. Also gives the cleaned frame, unless it was ignored.
    #[inline]
    pub(crate) fn advance_into(
        &mut self,
        rules: &Rules,
        frame: &Frame,
        outcome: &mut Outcome,
    ) -> Option<Tick<'_>> {
        let State { number, tracker, machine } = &mut self.0;
        let before = tracker.latest();
        let Some(tick) = tracker.accept(frame, &rules.tracker_settings()) else {
            outcome.note_of_frame(frame, Reason::NotLater);
            return None;
        };
        if tick.restarted {
            outcome.note_of_frame(frame, Reason::Restart);
            *machine = Machine::default();
        }
        let moment = Moment::new(rules, tick, before.as_ref());
        let stealth = machine.run(&moment, phase(*number), outcome);
        let units_per_metre = tick.tracker.world.units_per_metre();
        outcome.reading = Some(Reading {
            speed: tick.now.speed() * units_per_metre,
            threshold: stealth.threshold_m_per_s.map(|threshold| threshold * units_per_metre),
            quiet: stealth.quiet,
        });
        if !outcome.is_uneventful() {
            outcome.circumstances = Some(Circumstances {
                surface: moment.step_surface(),
                gait: moment.gait(),
                position: tick.tracker.position,
                hearing_radius_at_full_volume: rules.hearing_radius_m() * units_per_metre,
            });
        }
        Some(tick)
    }
}

impl Machine {
    fn run(&mut self, moment: &Moment, phase: f32, outcome: &mut Outcome) -> Stealth {
        let now = moment.now;
        let voicing = &mut Voicing { history: &mut self.history, outcome, now: now.time };
        if now.support.is_off() {
            self.threshold = Threshold::default();
            self.forgiveness.forget_clocks();
            self.landing = Landing::default();
            self.held_step.forget(voicing);
            self.cadence.wait(Reason::Off, voicing);
            self.making_noise = false;
            return Stealth::default();
        }
        let stealth = self.threshold.update(moment);
        self.forgiveness.update(moment, stealth);
        self.landing.update(moment, &mut self.cadence.trigger, voicing);
        self.held_step.update(moment, stealth.quiet, voicing);
        let mut standing = Standing {
            stealth,
            forgiveness: &mut self.forgiveness,
            held_step: &mut self.held_step,
            landing_marked: &mut self.landing.marked,
            phase,
        };
        let moving_audibly =
            !now.airborne() && !moment.under_floor(now) && standing.step_would_sound(moment);
        self.cadence.update(moment, &mut standing, voicing);
        self.making_noise =
            moving_audibly || now.time - self.history.last_event <= moment.rules.minimum_gap();
        stealth
    }
}

/// Multiples of the golden ratio spread any run of numbers evenly from 0 to 1.
fn phase(number: u64) -> f32 {
    (number.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as u32 as f32 / (1 << 24) as f32
}

impl Default for Walker {
    fn default() -> Self {
        Self::new(World::default())
    }
}

impl From<Saved> for Walker {
    fn from(Saved::Version1(state): Saved) -> Self {
        Self(state)
    }
}

impl From<Walker> for Saved {
    fn from(walker: Walker) -> Self {
        Self::Version1(walker.0)
    }
}
