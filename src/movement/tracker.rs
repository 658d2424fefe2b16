//! Rule 0, time: which frames count, and what came before each.

use std::array::from_fn;

use super::cleanup::{Cleanup, Report};
use super::{Basis, CleanupSettings, Frame, Micros, Motion, Order, Surface, Tilt, World, length};

/// Turns one character's frames into cleaned motion, for the steps and the torso alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tracker {
    pub world: World,
    /// The last surface that a frame named.
    pub surface: Surface,
    /// The last position that a frame gave, in the world's own units.
    pub position: Option<[f32; 3]>,
    /// The last frame that counted.
    pub previous: Option<Motion>,
    pub cleanup: Cleanup,
    /// The last frame's, if that had an up of its own.
    pub tilt: Option<Tilt>,
}

/// The part of the rules that this layer reads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TrackerSettings<'a> {
    pub restart_after: Micros,
    pub run_speed_m_per_s: f32,
    pub cleanup: &'a CleanupSettings,
}

/// A frame that counts. It borrows, because copies of a [`Motion`] would be much of a frame's cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tick<'a> {
    pub tracker: &'a Tracker,
    pub now: &'a Motion,
    /// Zero in a fresh character's first frame, which is its own previous frame.
    dt: Micros,
    pub restarted: bool,
    /// A teleport has ended a flight.
    pub is_rescued: bool,
}

impl Tick<'_> {
    pub fn dt_s(&self) -> f32 {
        self.dt.span_s()
    }

    pub fn is_first(&self) -> bool {
        self.dt == Micros::ZERO
    }
}

impl Tracker {
    pub fn new(world: World) -> Self {
        Self {
            world,
            surface: Surface::default(),
            position: None,
            previous: None,
            cleanup: Cleanup::default(),
            tilt: None,
        }
    }

    /// Forgets all but the last surface.
    pub fn restart(&mut self) {
        *self = Self { surface: self.surface, ..Self::new(self.world) };
    }

    #[inline]
    pub fn basis(&self) -> Basis<'_> {
        Basis::of(self.world, self.tilt.as_ref())
    }

    /// The frame must have passed [`Frame::validate`], and have motion. Gives `None` if it is no later than the last.
    #[inline(always)]
    pub fn accept(&mut self, frame: &Frame, settings: &TrackerSettings) -> Option<Tick<'_>> {
        let time = frame.time();
        let last_time = self.previous.as_ref().map_or(Micros::LONG_AGO, |previous| previous.time);
        let order = frame.order_after(last_time, settings.restart_after);
        match order {
            Order::Later => {}
            Order::NotLater => return None,
            Order::Restart => self.restart(),
        }

        // No `..`, so that a new field has to be dealt with.
        #[rustfmt::skip]
        let Frame {
            time_s: _, crouch: _, crouched: _, teleport: _, restart: _, position, velocity, ground_velocity,
            yaw_degrees, support, water, ref surface, walk, aim, sprint, jump: _, plant: _, run_speed,
            base_speed, up, surroundings: _, repeats_surface: _, feet: _,
        } = *frame;
        if self.tilt.is_some() || up != [0.0; 3] {
            self.tilt = self.basis().tilted_to(up);
        }
        let basis = Basis::of(self.world, self.tilt.as_ref());
        let velocity = velocity.unwrap_or(ground_velocity);
        let [east, north, upward_speed] =
            basis.upright_metres(from_fn(|axis| velocity[axis] - ground_velocity[axis]));
        let in_metres = |speed: f32| speed / basis.units_per_metre();
        let run_speed = run_speed.map_or(settings.run_speed_m_per_s, in_metres);
        let mut now = Motion {
            time,
            horizontal_velocity: [east, north],
            ground_speed: length([east, north]),
            upward_speed,
            speed_doubt: 0.0,
            yaw_degrees,
            support,
            water,
            crouch: frame.get_crouch(),
            crouched: frame.get_crouched(),
            walk,
            aim,
            sprint,
            run_speed,
            base_speed: base_speed.map_or(run_speed, in_metres),
        };
        let report =
            Report { frame, basis, last_position: self.position, previous: self.previous.as_ref() };
        let is_rescued = self.cleanup.correct(&mut now, report, settings.cleanup);
        if let Some(surface) = surface {
            self.surface = *surface;
        }
        if position.is_some() {
            self.position = position;
        }
        let dt = if self.previous.is_some() { time - last_time } else { Micros::ZERO };
        self.previous = Some(now);
        Some(Tick {
            tracker: self,
            now: self.previous.as_ref()?,
            dt,
            restarted: order == Order::Restart,
            is_rescued,
        })
    }
}
