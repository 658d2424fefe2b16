//! A velocity for a character that reports none, where the rules would misread its positions.

use bevy_math::Vec3;

use crate::findings::Findings;

const SMOOTHING_S: f32 = 0.1;
/// These speeds are a person's.
const FAST_GROUND_M_PER_S: f32 = 2.0;
const CLIMB_M_PER_S: f32 = 0.5;
const TELEPORT_M_PER_S: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    last_origin: Option<Vec3>,
    /// Level, and over the ground.
    velocity: Vec3,
}

impl Pace {
    /// The rules doubt positions on fast ground, and see falls in a body that rolls down stairs.
    pub fn follow(
        &mut self,
        origin: Vec3,
        found: &Findings,
        (up, metre): (Vec3, f32),
        dt_s: f32,
    ) -> Option<Vec3> {
        let ground = found.ground_velocity;
        let over_ground = (origin - self.last_origin.replace(origin)?) / dt_s - ground;
        let over_ground = Some(over_ground).filter(|it| it.length() < TELEPORT_M_PER_S * metre)?;
        let rise = over_ground.project_onto_normalized(up);
        self.velocity = self.velocity.lerp(over_ground - rise, dt_s / (dt_s + SMOOTHING_S));
        let is_on_stairs = found.is_on_ground && rise.length() > CLIMB_M_PER_S * metre;
        (is_on_stairs || ground.length() > FAST_GROUND_M_PER_S * metre)
            .then(|| ground + self.velocity + if found.is_on_ground { Vec3::ZERO } else { rise })
    }
}
