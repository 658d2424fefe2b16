//! What the world shows of a character in one pass.

use bevy_math::Vec3;
use footpace::{Frame, Water};

use crate::surfaces::Underfoot;

/// Several systems add to them, and the rules take them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Findings {
    /// Where they are not at its origin.
    pub feet: Option<Vec3>,
    /// Of the physics that moves it. Velocities are by that clock.
    pub speed: Option<f32>,
    pub velocity: Option<Vec3>,
    pub ground_velocity: Vec3,
    pub underfoot: Option<Underfoot>,
    pub water: Water,
    /// Where neither holds, the rules have to tell.
    pub is_on_ground: bool,
    pub is_in_the_air: bool,
    pub has_jumped: bool,
}

impl Findings {
    pub fn add_to(&self, frame: Frame) -> Frame {
        let frame = self.feet.map_or(frame, |feet| frame.position(feet));
        let frame = self.velocity.map_or(frame, |velocity| frame.velocity(velocity));
        frame
            .ground_velocity(self.ground_velocity)
            .surface(self.underfoot.map(|it| it.first))
            .water(self.water)
            .grounded(!self.is_in_the_air)
            .jump(self.has_jumped)
    }
}
