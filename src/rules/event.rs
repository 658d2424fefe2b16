use crate::enumeration::{enumeration, predicates};
use crate::movement::{Foot, Micros, Surface};

/// A sound that a character made: what to play, and what guards, dust and captions need.
///
/// It serialises with serde, so a server can send it to its clients.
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
    }
}

predicates!(EventKind {
    /// Whether the minimum gap applies.
    keeps_gap: Step | Late | Landing, not Impact | Jump;
    /// One follows another, on alternate feet.
    #[cfg(feature = "engine")]
    alternates: Step | Late, not Landing | Impact | Jump;
    /// With only steps to play, it takes the heaviest.
    #[cfg(feature = "engine")]
    is_heavy: Landing | Impact, not Step | Late | Jump;
});

enumeration! {
    /// How the character was moving, for picking a take.
    #[derive(PartialOrd, Ord)]
    pub enum Gait {
        /// Crouched, sprinting or not.
        Crouch "crouch",
        /// With the walk or aim key down.
        Walk "walk",
        /// Plain running.
        Run "run",
        /// Sprinting.
        Sprint "sprint",
    }
}

impl Event {
    /// Seconds of game time. It can lie a little before the frame that decided it.
    pub fn time_s(&self) -> f64 {
        self.time.seconds()
    }

    /// What made the sound.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The frame's surface, or `ladder`, `wade` or `water`.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// The foot.
    pub fn foot(&self) -> Foot {
        self.foot
    }

    /// How the character was moving.
    pub fn gait(&self) -> Gait {
        self.gait
    }

    /// A linear gain.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// Where the feet were, if any frame has given a position.
    pub fn position(&self) -> Option<[f32; 3]> {
        self.position
    }

    /// How far it can be heard, in the world's units.
    pub fn hearing_radius(&self) -> f32 {
        self.hearing_radius
    }

    /// Whether a point lies within the hearing radius. An event with no position is heard everywhere.
    pub fn is_heard_at(&self, point: impl Into<[f32; 3]>) -> bool {
        let point = point.into();
        self.position.is_none_or(|position| {
            crate::movement::length::<3>(std::array::from_fn(|axis| position[axis] - point[axis]))
                < self.hearing_radius
        })
    }
}
