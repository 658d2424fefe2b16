use super::Report;
use super::vector::Vector;
use crate::movement::Micros;

/// How a character's position changed since the last frame that gave one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PositionDelta {
    /// Relative to the ground, and horizontal unless on a ladder.
    pub walked_m: Vector,
    pub risen_m: f32,
    pub dt_s: f32,
    /// The very same numbers as before: a stop, or no news from the network.
    pub repeated: bool,
    pub marked_teleport: bool,
}

/// Keeps every distance finite when squared.
const LONGEST_FRAME_S: f32 = 60.0;

impl PositionDelta {
    pub fn moved_m(&self) -> Vector {
        let [east, north, _] = self.walked_m.0;
        Vector([east, north, self.risen_m])
    }

    pub fn new(Report { frame, basis, last_position, .. }: Report, dt: Micros) -> Option<Self> {
        let (from, to) = (last_position?, frame.position?);
        let dt_s = dt.span_s().clamp(1e-6, LONGEST_FRAME_S);
        let over_ground = Vector(to) - Vector(from) - Vector(frame.ground_velocity) * dt_s;
        let moved_m = Vector(basis.upright_metres(over_ground.0));
        Some(Self {
            walked_m: moved_m.walked(frame.support.is_climbing()),
            risen_m: moved_m.up(),
            dt_s,
            repeated: to == from,
            marked_teleport: frame.teleport,
        })
    }
}
