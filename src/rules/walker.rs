use super::feet::FootWatch;
use super::natural::Natural;
use super::pass::Pass;
use super::shooter::Machine;
use super::{Outcome, Reason, Rules};
use crate::movement::{Frame, Micros, Motion, Order, Tick, Tracker, World};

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
    pub(crate) core: Core,
    /// From the first frame whose feet the rules read.
    pub(crate) feet: Option<FootWatch>,
}

/// All but the feet, which an engine keeps apart so that a crowd with none takes no more of the cache.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Core {
    pub(crate) number: u64,
    pub(crate) tracker: Tracker,
    pub(crate) machine: Machine,
    /// `None` under the shooter rules. Of their `machine`, the natural rules share the history.
    pub(crate) natural: Option<Natural>,
}

impl Walker {
    /// A fresh character, with a step due at once.
    pub fn new(world: World) -> Self {
        Self { core: Core::new(world, 0), feet: None }
    }

    /// Gives the character its number, which decides its share of [`Rules::stagger_ms`] and
    /// of [`Rules::crowd_drift`].
    #[must_use]
    pub fn numbered(mut self, number: u64) -> Self {
        self.core.number = number;
        self
    }

    /// Runs the rules on the character's next frame.
    pub fn advance(&mut self, rules: &Rules, frame: &Frame) -> Outcome {
        let (Self { core, feet }, mut outcome) = (self, Outcome::empty());
        match frame.validate() {
            Ok(()) if !frame.has_motion() => core.plant_into(feet, rules, frame, &mut outcome),
            Ok(()) => _ = core.advance_into(feet, rules, frame, &mut outcome),
            Err(_) => outcome.note_of_frame(frame, Reason::InvalidFrame),
        }
        outcome
    }

    /// Whether the character is making noise now, for a HUD: it is moving so that a step would be
    /// heard, or it made a sound within the minimum gap.
    pub fn is_making_noise(&self) -> bool {
        self.core.machine.making_noise
    }
}

impl Core {
    pub fn new(world: World, number: u64) -> Self {
        Self { number, tracker: Tracker::new(world), machine: Machine::default(), natural: None }
    }

    /// For a valid frame with motion. Also gives the cleaned frame, unless it was ignored.
    #[inline(always)]
    pub(crate) fn advance_into(
        &mut self,
        feet: &mut Option<FootWatch>,
        rules: &Rules,
        frame: &Frame,
        outcome: &mut Outcome,
    ) -> Option<Tick<'_>> {
        let Self { number, tracker, machine, natural } = self;
        let (before, last_position) = (tracker.previous, tracker.position);
        let Some(tick) = tracker.accept(frame, &rules.tracker_settings()) else {
            outcome.note_of_frame(frame, Reason::NotLater);
            return None;
        };
        if tick.restarted {
            outcome.note_of_frame(frame, Reason::Restart);
            (*machine, *natural, *feet) = Default::default();
        }
        let (now, is_first) = (tick.now, tick.is_first());
        let previous = before.as_ref().filter(|_| !is_first).unwrap_or(now);
        let last_position = last_position.filter(|_| !is_first);
        let pass = Pass {
            rules,
            frame,
            tracker: tick.tracker,
            now,
            previous,
            dt_s: tick.dt_s(),
            last_position,
            is_rescued: tick.is_rescued,
        };
        pass.run(machine, natural, feet, phase(*number), outcome);
        Some(tick)
    }

    /// For a valid plant by itself, which leaves the character's motion and its clock as they are.
    #[inline(never)]
    pub(crate) fn plant_into(
        &mut self,
        feet: &mut Option<FootWatch>,
        rules: &Rules,
        frame: &Frame,
        outcome: &mut Outcome,
    ) {
        let time = frame.time();
        let frame_time = self.tracker.previous.map_or(Micros::LONG_AGO, |previous| previous.time);
        let (last_event, last_taken) =
            (self.machine.history.last_event, self.machine.cadence.trigger.last_taken);
        if frame.order_after(frame_time.max(last_event), rules.restart_after()) == Order::Restart {
            outcome.note_of_frame(frame, Reason::Restart);
            self.tracker.restart();
            (self.machine, self.natural, *feet) = Default::default();
        } else if time <= last_taken
            || frame_time - time > Micros::from_ms(rules.backdate_at_most_ms())
        {
            return outcome.note_of_frame(frame, Reason::NotLater);
        }
        let Self { number, tracker, machine, natural } = self;
        tracker.surface = frame.surface.unwrap_or(tracker.surface);
        let latest = tracker.previous.unwrap_or(Motion::standing(time, rules.run_speed_m_per_s()));
        let now = &Motion { time: time.max(latest.time), ..latest };
        let surface = frame.names_surface().then_some(tracker.surface);
        let frame = &Frame::new(frame.time_s).plant(frame.plant).surface(surface);
        let (dt_s, last_position, is_rescued) = (0.0, None, false);
        let pass =
            Pass { rules, frame, tracker, now, previous: now, dt_s, last_position, is_rescued };
        pass.run(machine, natural, feet, phase(*number), outcome);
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
