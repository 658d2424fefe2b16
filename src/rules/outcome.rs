use arrayvec::ArrayVec;

use super::{Event, EventKind, Gait, Reason};
use crate::accessors::getters;
use crate::movement::{Feet, Foot, Frame, Micros, Surface};

/// More than the rules decide in one frame, even for a trotting mouse at 4 frames a second.
const MOST_DECISIONS: usize = 16;

/// What the rules made of one frame. Speeds are in the world's units.
///
/// ```
/// use footpace::{Frame, Reason, Rules, Walker};
///
/// let sneaking = Frame::new(0.0).velocity([3.0, 0.0, 0.0]).crouch(true);
/// let outcome = Walker::default().advance(&Rules::default(), &sneaking);
/// assert!(outcome.is_quiet() && outcome.events().next().is_none());
/// assert!(outcome.decisions().any(|decision| decision.reason() == Reason::Quiet));
/// ```
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) records: ArrayVec<Record, MOST_DECISIONS>,
    pub(super) reading: Option<Reading>,
    pub(super) circumstances: Option<Circumstances>,
}

/// A [`Decision`], less what the whole frame shares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Record {
    pub time: Micros,
    pub reason: Reason,
    pub steps: u8,
    /// Apart from the volume, which saves a third of the size. An outcome is copied in every frame.
    pub sound: Option<(EventKind, Foot)>,
    pub volume: f32,
}

impl Record {
    pub fn silent(time: Micros, reason: Reason, steps: u8) -> Self {
        Self { time, reason, steps, sound: None, volume: 0.0 }
    }
}

/// How the character stood in a frame that was not ignored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    pub speed: f32,
    pub threshold: Option<f32>,
    pub quiet: bool,
}

/// What a frame's events share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Circumstances {
    pub surface: Surface,
    pub gait: Gait,
    pub position: Option<[f32; 3]>,
    pub hearing_radius_at_full_volume: f32,
    /// A step is at its foot, and on the surface under that.
    pub feet: Option<Feet>,
}

/// One thing that the rules decided, audible or not.
///
/// ```
/// use footpace::{Frame, Rules, Walker};
///
/// let frame = Frame::new(0.0).velocity([5.0, 0.0, 0.0]).walk(true);
/// for decision in Walker::default().advance(&Rules::default(), &frame).decisions() {
///     assert_eq!(decision.reason().name(), "over-threshold");
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    time: Micros,
    reason: Reason,
    steps: u8,
    event: Option<Event>,
}

impl Outcome {
    pub(crate) fn empty() -> Self {
        Self { records: ArrayVec::new(), reading: None, circumstances: None }
    }

    pub(super) fn push(&mut self, record: Record) {
        // Never full, and the audio thread must have no path to a panic.
        let _ = self.records.try_push(record);
    }

    pub(super) fn note_of_frame(&mut self, frame: &Frame, reason: Reason) {
        self.push(Record::silent(frame.time(), reason, 0));
    }

    /// Most frames decide nothing.
    #[inline]
    pub(crate) fn is_uneventful(&self) -> bool {
        self.records.is_empty()
    }

    pub(super) fn has_landing(&self) -> bool {
        self.records.iter().filter_map(|record| record.sound).any(|(kind, ..)| kind.is_heavy())
    }

    /// The sounds, in the order decided.
    pub fn events(&self) -> impl Iterator<Item = Event> + '_ {
        self.records.iter().filter_map(|record| self.event_of(record))
    }

    /// Every decision, the silent ones too. A step that waits is reported once, not in every frame.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> + '_ {
        self.records.iter().map(|record| Decision {
            time: record.time,
            reason: record.reason,
            steps: record.steps,
            event: self.event_of(record),
        })
    }

    /// Whether the frame was ignored, as invalid or as no later than the last.
    pub fn is_ignored(&self) -> bool {
        self.reading.is_none()
    }

    /// The speed that the rules saw, after the motion was cleaned, unless the frame was ignored.
    pub fn speed(&self) -> Option<f32> {
        Some(self.reading.as_ref()?.speed)
    }

    /// The speed up to which a quiet mode would be silent in this frame, if the rules have one.
    pub fn threshold(&self) -> Option<f32> {
        self.reading.as_ref()?.threshold
    }

    /// Whether the character was in a quiet mode and under the threshold. A speed estimated from
    /// positions counts as under until they prove otherwise.
    pub fn is_quiet(&self) -> bool {
        self.reading.as_ref().is_some_and(|reading| reading.quiet)
    }

    fn event_of(&self, record: &Record) -> Option<Event> {
        let ((kind, foot), volume) = (record.sound?, record.volume);
        let shared = self.circumstances.as_ref()?;
        let feet = shared.feet.as_ref().filter(|_| kind == EventKind::Step);
        Some(Event {
            time: record.time,
            kind,
            surface: feet.and_then(|it| it.surface_under(foot)).unwrap_or(shared.surface),
            foot,
            gait: shared.gait,
            volume,
            position: feet.and_then(|it| it.place_of(foot)).or(shared.position),
            hearing_radius: volume * shared.hearing_radius_at_full_volume,
        })
    }
}

impl Decision {
    /// Seconds of game time.
    pub fn time_s(&self) -> f64 {
        self.time.seconds()
    }

    getters! {
        /// What was decided, and why.
        reason -> Reason = reason;
        /// The sound, if it made one.
        event -> Option<Event> = event;
    }

    /// How many steps it concerns: more than one when several held or owed steps share a fate.
    pub fn steps(&self) -> usize {
        self.steps.into()
    }
}
