//! The event, and how it is given out.

use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir3, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::prelude::*;
use footpace::Outcome;

use crate::motion::{OwnClock, Told};
use crate::space::Space;
use crate::spot::{Bearings, Spot};

/// A step, landing, jump or stroke. It derefs to a [`footpace::Event`], which has its surface, foot and volume.
///
/// It is triggered on the character and written as a message, in the tick that decided it, with or
/// without sound. The messages are what is played, so a client can write those that a server sent.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// # #[derive(Component)] struct Guard;
/// fn listen(step: On<Footstep>, guards: Query<&Transform, With<Guard>>) {
///     for guard in guards.iter().filter(|guard| step.is_heard_at(guard.translation)) {
///         info!("{} heard {} at {}", guard.translation, step.entity, step.position());
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, EntityEvent, Message, PartialEq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct Footstep {
    /// The character.
    pub entity: Entity,
    event: footpace::Event,
    spot: Spot,
    is_flat: bool,
}

impl Footstep {
    /// A step that was decided elsewhere, as by a server.
    ///
    /// For the entity's sounds and gain to apply it needs [`Footsteps`](crate::Footsteps), and then
    /// [`Locomotion::Off`](crate::Locomotion::Off) keeps it from stepping by itself too. In a 2D
    /// game, give this step's [`is_heard_at`](Footstep::is_heard_at) a Z of 0. It heads along −Z, on level ground.
    pub fn new(entity: Entity, event: footpace::Event) -> Self {
        let spot = Spot::new(event.position().unwrap_or_default().into(), Vec3::NEG_Z, Dir3::Y);
        Self { entity, event, spot, is_flat: false }
    }

    /// Where the foot's bone was, or with no bone, where the character stood.
    pub fn position(&self) -> Vec3 {
        self.event.position().unwrap_or_default().into()
    }

    /// The way that the foot points, along the ground. With no bone, the way that the character went, or else faces.
    pub fn heading(&self) -> Dir3 {
        self.spot.heading
    }

    /// The ground's normal under the foot. With no physics, it is the character's up.
    pub fn normal(&self) -> Dir3 {
        self.spot.normal
    }

    /// For a footprint: on the ground under the foot, with the heading as its forward and the normal as its up.
    pub fn on_ground(&self) -> Transform {
        Transform::from_translation(self.spot.point).looking_to(self.spot.heading, self.spot.normal)
    }

    /// Whether a point lies within the hearing radius. In a 2D game its Z is left out. For walls, see [`HearsFootsteps`](crate::HearsFootsteps).
    pub fn is_heard_at(&self, point: Vec3) -> bool {
        self.event.is_heard_at(if self.is_flat { point.with_z(0.0) } else { point })
    }
}

impl Deref for Footstep {
    type Target = footpace::Event;

    fn deref(&self) -> &footpace::Event {
        &self.event
    }
}

#[derive(SystemParam)]
pub(crate) struct Announcer<'w, 's> {
    commands: Commands<'w, 's>,
    messages: MessageWriter<'w, Footstep>,
    space: Res<'w, Space>,
}

impl Announcer<'_, '_> {
    pub fn announce(
        &mut self,
        entity: Entity,
        outcome: &Outcome,
        clock: &OwnClock,
        told: &mut Told,
        (bearings, is_planted): (&Bearings, bool),
    ) {
        for decision in outcome.decisions() {
            let (time_s, reason) = (|| clock.to_game_s(decision.time_s()), decision.reason());
            tracing::debug!("{entity} at {:.3} s: {}", time_s(), reason.explanation());
            if let Some(event) = decision.event().filter(|it| told.is_news(it, clock.now_s)) {
                let event = event.with_time_s(clock.to_game_s(event.time_s()));
                let (foot, spot) = bearings.spot_of(&event, is_planted);
                let event = foot.map_or(event, |it| event.with_position(it));
                let step = Footstep { entity, event, spot, is_flat: self.space.is_flat };
                self.messages.write(step);
                self.commands.trigger(step);
            }
        }
    }
}
