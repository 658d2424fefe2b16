//! Rule 0, time: which frames count, and what came before each.

use serde::{Deserialize, Serialize};

use super::{Frame, Micros, Motion, Surface, World, length};

/// Turns one character's frames into cleaned motion, for the steps and the torso alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tracker {
    pub world: World,
    /// The last surface that a frame named.
    pub surface: Surface,
    /// The last position that a frame gave, in the world's own units.
    pub position: Option<[f32; 3]>,
    previous: Option<Motion>,
}

/// The part of the rules that this layer reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrackerSettings {
    pub restart_after: Micros,
    pub run_speed_m_per_s: f32,
}

/// A frame that counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick {
    pub now: Motion,
    /// A fresh character's first frame is its own previous frame.
    pub previous: Motion,
    pub restarted: bool,
}

impl Tick {
    pub fn dt_s(&self) -> f32 {
        (self.now.time - self.previous.time).0 as f32 * 1e-6
    }

    pub fn is_first(&self) -> bool {
        self.now.time == self.previous.time
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ignored {
    Invalid,
    NotLater,
}

impl Tracker {
    pub fn new(world: World) -> Self {
        Self { world, surface: Surface::default(), position: None, previous: None }
    }

    pub fn accept(&mut self, frame: &Frame, settings: &TrackerSettings) -> Result<Tick, Ignored> {
        frame.validate().map_err(|_| Ignored::Invalid)?;
        let time = frame.time();
        let last_time = self.previous.as_ref().map_or(Micros::LONG_AGO, |previous| previous.time);
        let restarted = last_time - time > settings.restart_after;
        if restarted {
            *self = Self { surface: self.surface, ..Self::new(self.world) };
        } else if time <= last_time {
            return Err(Ignored::NotLater);
        }

        let [east, north, upward_speed] = self.velocity_over_ground(frame, time - last_time);
        let in_metres = |speed: f32| speed / self.world.units_per_metre();
        let run_speed = frame.run_speed.map_or(settings.run_speed_m_per_s, in_metres);
        let now = Motion {
            time,
            horizontal_velocity: [east, north],
            ground_speed: length([east, north]),
            upward_speed,
            yaw_degrees: frame.yaw_degrees,
            support: frame.support,
            water: frame.water,
            crouch: frame.get_crouch(),
            crouched: frame.get_crouched(),
            walk: frame.walk,
            aim: frame.aim,
            sprint: frame.sprint,
            jump: frame.jump,
            plant: frame.plant,
            run_speed,
            base_speed: frame.base_speed.map_or(run_speed, in_metres),
        };
        if let Some(surface) = &frame.surface {
            self.surface = *surface;
        }
        self.position = frame.position.or(self.position);
        let previous = self.previous.replace(now).unwrap_or(now);
        Ok(Tick { now, previous, restarted })
    }

    fn velocity_over_ground(&self, frame: &Frame, dt: Micros) -> [f32; 3] {
        let velocity = match (frame.velocity, frame.position, self.position) {
            (Some(velocity), ..) => velocity,
            (None, Some(to), Some(from)) if !frame.teleport => {
                std::array::from_fn(|axis| (to[axis] - from[axis]) / dt.seconds() as f32)
            }
            _ => frame.ground_velocity,
        };
        self.world.to_upright_metres(std::array::from_fn(|axis| {
            velocity[axis] - frame.ground_velocity[axis]
        }))
    }
}
