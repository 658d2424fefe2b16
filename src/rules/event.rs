use crate::accessors::{getters, setters};
use crate::enumeration::{enumeration, predicates};
use crate::movement::{Foot, LARGEST_VALUE, Micros, Surface};

/// A sound that a character made: what to play, and what guards, dust and captions need.
///
/// It serialises with serde, so a server can send it to its clients.
///
/// ```
/// use footpace::{Event, EventKind};
///
/// let step = Event::new(1.5, EventKind::Step).with_position([0.0; 3]).with_hearing_radius(12.0);
/// assert!(step.is_heard_at([10.0, 0.0, 0.0]) && !step.is_heard_at([15.0, 0.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub(crate) time: Micros,
    pub(crate) kind: EventKind,
    pub(crate) surface: Surface,
    pub(crate) foot: Foot,
    pub(crate) gait: Gait,
    pub(crate) volume: f32,
    pub(crate) position: Option<[f32; 3]>,
    pub(crate) hearing_radius: f32,
}

enumeration! {
    /// What made the sound.
    #[derive(PartialOrd, Ord)]
    pub enum EventKind {
        /// A step on the cadence.
        Step "step",
        /// A held or owed step that played after all.
        Late "late",
        /// The first step after real air time.
        Landing "landing",
        /// The end of a fast fall.
        Impact "impact",
        /// The push-off of a jump.
        Jump "jump",
        /// A foot that drags in a hard stop or a sharp reversal.
        Scuff "scuff",
        /// A swimmer's stroke.
        Stroke "stroke",
    }
}

predicates!(EventKind {
    /// Whether the minimum gap applies.
    keeps_gap: Step | Late | Landing | Scuff | Stroke, not Impact | Jump;
    /// One follows another, on alternate feet.
    #[cfg(feature = "engine")]
    alternates: Step | Late | Stroke, not Landing | Impact | Jump | Scuff;
    /// It ends a flight. With only steps to play, it takes the heaviest.
    is_heavy: Landing | Impact, not Step | Late | Jump | Scuff | Stroke;
});

enumeration! {
    /// How the character was moving, for picking a take.
    #[derive(PartialOrd, Ord)]
    pub enum Gait {
        /// Crouched, sprinting or not.
        Crouch "crouch",
        /// With the walk or aim key down; under the natural rules, at a walking speed.
        Walk "walk",
        /// Plain running, or a trot.
        Run "run",
        /// Sprinting, or a gallop.
        Sprint "sprint",
    }
}

impl Event {
    /// An event of your own, as for a test: a runner's right foot on concrete, at volume 1, with a
    /// hearing radius of 60 and no position.
    ///
    /// # Panics
    ///
    /// Unless the time is a number within ±10¹².
    pub fn new(time_s: f64, kind: EventKind) -> Self {
        assert!(time_s.abs() <= LARGEST_VALUE, "an event's time must be a number within ±1e12");
        let (time, surface) = (Micros::from_seconds(time_s), Surface::CONCRETE);
        let (foot, gait) = (Foot::Right, Gait::Run);
        Self { time, kind, surface, foot, gait, volume: 1.0, position: None, hearing_radius: 60.0 }
    }

    /// At another time, as on another clock.
    ///
    /// # Panics
    ///
    /// As [`Event::new`] does.
    #[must_use]
    pub fn with_time_s(self, time_s: f64) -> Self {
        Self { time: Self::new(time_s, self.kind).time, ..self }
    }

    setters! {
        /// On this surface.
        #[must_use] with_surface(surface: Surface) => surface = surface;
        /// By this foot.
        #[must_use] with_foot(foot: Foot) => foot = foot;
        /// At this gait.
        #[must_use] with_gait(gait: Gait) => gait = gait;
        /// At this linear gain. The hearing radius stays as it is.
        #[must_use] with_volume(volume: f32) => volume = volume;
        /// At this point.
        #[must_use] with_position(point: impl Into<[f32; 3]>) => position = Some(point.into());
        /// Heard this far, in the world's units.
        #[must_use] with_hearing_radius(radius: f32) => hearing_radius = radius;
    }

    /// Seconds of game time. It can lie a little before the frame that decided it.
    pub fn time_s(&self) -> f64 {
        self.time.seconds()
    }

    getters! {
        /// What made the sound.
        kind -> EventKind = kind;
        /// The frame's surface or the foot's own, or `ladder`, `wade` or `water`.
        surface -> Surface = surface;
        /// The foot.
        foot -> Foot = foot;
        /// How the character was moving.
        gait -> Gait = gait;
        /// A linear gain.
        volume -> f32 = volume;
        /// Where the foot came down, or else where the character was, if any frame has given a position.
        position -> Option<[f32; 3]> = position;
        /// How far it can be heard, in the world's units.
        hearing_radius -> f32 = hearing_radius;
    }

    /// Whether a point lies within the hearing radius, whatever walls there are. An event with no position is heard everywhere.
    pub fn is_heard_at(&self, point: impl Into<[f32; 3]>) -> bool {
        let point = point.into();
        self.position.is_none_or(|position| {
            crate::movement::length::<3>(std::array::from_fn(|axis| position[axis] - point[axis]))
                < self.hearing_radius
        })
    }
}
