use super::cadence::{Cadence, StepGate};
use super::context::Context;
use super::decision_log::{DecisionLog, History};
use super::forgiveness::Forgiveness;
use super::held_step::HeldStep;
use super::landing::Landing;
use super::outcome::{Circumstances, Reading};
use super::threshold::{Stealth, Threshold};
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
#[derive(Clone, Debug, PartialEq)]
pub struct Walker {
    pub(crate) number: u64,
    pub(crate) tracker: Tracker,
    pub(crate) machine: Machine,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Machine {
    pub threshold: Threshold,
    pub forgiveness: Forgiveness,
    pub landing: Landing,
    pub held_step: HeldStep,
    pub cadence: Cadence,
    pub history: History,
    pub making_noise: bool,
}

impl Walker {
    /// A fresh character, with a step due at once.
    pub fn new(world: World) -> Self {
        Self { number: 0, tracker: Tracker::new(world), machine: Machine::default() }
    }

    /// Gives the character its number, which decides its share of [`Rules::stagger_ms`].
    #[must_use]
    pub fn numbered(mut self, number: u64) -> Self {
        self.number = number;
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
        self.machine.making_noise
    }

    /// For a valid frame. Also gives the cleaned frame, unless it was ignored.
    #[inline]
    pub(crate) fn advance_into(
        &mut self,
        rules: &Rules,
        frame: &Frame,
        outcome: &mut Outcome,
    ) -> Option<Tick<'_>> {
        let Self { number, tracker, machine } = self;
        let before = tracker.previous;
        let Some(tick) = tracker.accept(frame, &rules.tracker_settings()) else {
            outcome.note_of_frame(frame, Reason::NotLater);
            return None;
        };
        if tick.restarted {
            outcome.note_of_frame(frame, Reason::Restart);
            *machine = Machine::default();
        }
        let context = Context::new(rules, tick, before.as_ref());
        let stealth = machine.run(&context, phase(*number), outcome);
        let units_per_metre = tick.tracker.world.units_per_metre();
        outcome.reading = Some(Reading {
            speed: tick.now.speed() * units_per_metre,
            threshold: stealth.threshold_m_per_s.map(|threshold| threshold * units_per_metre),
            quiet: stealth.quiet,
        });
        if !outcome.is_uneventful() {
            outcome.circumstances = Some(Circumstances {
                surface: context.step_surface(),
                gait: context.gait(),
                position: tick.tracker.position,
                hearing_radius_at_full_volume: rules.hearing_radius_m() * units_per_metre,
            });
        }
        Some(tick)
    }
}

impl Machine {
    fn run(&mut self, context: &Context, phase: f32, outcome: &mut Outcome) -> Stealth {
        let now = context.now;
        let log = &mut DecisionLog { history: &mut self.history, outcome, now: now.time };
        if now.support.is_off() {
            self.threshold = Threshold::default();
            self.forgiveness.forget_clocks();
            self.landing = Landing::default();
            self.held_step.forget(log);
            self.cadence.wait(Reason::Off, log);
            self.making_noise = false;
            return Stealth::default();
        }
        let stealth = self.threshold.update(context);
        self.forgiveness.update(context, stealth);
        self.landing.update(context, &mut self.cadence.trigger, log);
        self.held_step.update(context, stealth.quiet, log);
        let mut gate = StepGate {
            stealth,
            forgiveness: &mut self.forgiveness,
            held_step: &mut self.held_step,
            landing_marked: &mut self.landing.marked,
            phase,
        };
        let moving_audibly =
            !now.airborne() && !context.under_floor(now) && gate.step_would_sound(context);
        self.cadence.update(context, &mut gate, log);
        self.making_noise =
            moving_audibly || now.time - self.history.last_event <= context.rules.minimum_gap();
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
