//! A character controller with the habits of real ones, which knows when it truly left and landed.

use footpace::{Frame, Rules, Surface};

use super::{between, natural_with};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Honest,
    /// It stays on for 150 ms of a flight.
    Coyote,
    NeverOff,
    /// On the ground, it is off in two frames of five.
    Flickering,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sends {
    Both,
    Position,
    Velocity,
}

#[derive(Clone, Copy, Debug)]
pub struct Controller {
    pub hz: f64,
    /// Against a person's.
    pub size: f64,
    pub gravity: f64,
    /// A person's.
    pub speed: f64,
    pub flag: Flag,
    pub sends: Sends,
    /// The whole level is turned by this much about Z, in radians, and frames give their up.
    pub roll: f64,
    /// The upward speed of the whole level, which frames give only on the ground.
    pub lift: f64,
}

pub struct Play {
    pub frames: Vec<Frame>,
    /// The times of the first frame off the ground, and of the first back on it.
    pub flight_s: Option<[f64; 2]>,
}

/// By then the character has found its stride. In a person's seconds.
const EDGE_S: f64 = 1.2;

impl Controller {
    pub fn random(seed: u64, flags: &[Flag]) -> Self {
        let random = &mut fastrand::Rng::with_seed(seed);
        let size = between(random, 0.08, 6.0);
        let sends =
            random.choice([Sends::Both, Sends::Both, Sends::Position, Sends::Velocity]).unwrap();
        Self {
            // A small body's whole fall is over in a few slow frames.
            hz: between(random, 30.0 / size.sqrt().min(1.0), 240.0),
            size,
            gravity: between(random, 1.6, 70.0),
            speed: between(random, 0.8, 8.0),
            flag: *random.choice(flags).unwrap(),
            sends,
            roll: if random.bool() { 0.0 } else { between(random, 0.1, 6.2) },
            lift: 0.0,
        }
    }

    pub fn rules(&self) -> Rules {
        natural_with(|rules| rules.leg_length_m(0.9 * self.size as f32))
    }

    /// Wood gives way to gravel this much lower, after a jump of this height if any. Both are at a
    /// person's size.
    pub fn leap(&self, jump_m: f64, drop_m: f64) -> Play {
        let air_s =
            (2.0 * jump_m / self.gravity).sqrt() + (2.0 * (jump_m + drop_m) / self.gravity).sqrt();
        let (scale, dt) = (self.size.sqrt(), 1.0 / self.hz);
        let (mut height, mut upward, mut left_s, mut landed_s) = (0.0, 0.0, None, None);
        let mut frames = Vec::new();
        for tick in 0..((EDGE_S + air_s + 1.5) * scale * self.hz) as u32 {
            let time_s = f64::from(tick) * dt;
            let leaves = left_s.is_none() && time_s >= EDGE_S * scale;
            if leaves {
                (left_s, upward) = (Some(time_s), (2.0 * self.gravity * jump_m * self.size).sqrt());
            }
            if left_s.is_some() && landed_s.is_none() {
                height += (upward - self.gravity * dt / 2.0) * dt;
                upward -= self.gravity * dt;
                if upward < 0.0 && height <= -drop_m * self.size {
                    (height, upward, landed_s) = (-drop_m * self.size, 0.0, Some(time_s));
                }
            }
            let air_s = left_s.filter(|_| landed_s.is_none()).map(|left_s| time_s - left_s);
            let surface = if landed_s.is_some() { Surface::GRAVEL } else { Surface::WOOD };
            let frame = self.frame(tick, [height, upward], air_s).jump(leaves && jump_m > 0.0);
            frames.push(frame.surface(air_s.is_none().then_some(surface)));
        }
        Play { frames, flight_s: left_s.zip(landed_s).map(<[f64; 2]>::from) }
    }

    /// Sticks to ground of this height along its way, both at a person's size, for 8 s.
    pub fn follow(&self, ground_m: impl Fn(f64) -> f64) -> Vec<Frame> {
        let (scale, dt) = (self.size.sqrt(), 1.0 / self.hz);
        let height = |time_s: f64| self.size * ground_m(self.speed * time_s / scale);
        let frame = |tick| {
            let time_s = f64::from(tick) * dt;
            self.frame(tick, [height(time_s), (height(time_s) - height(time_s - dt)) / dt], None)
        };
        (0..(8.0 * scale * self.hz) as u32).map(frame).collect()
    }

    fn frame(&self, tick: u32, [height, upward]: [f64; 2], air_s: Option<f64>) -> Frame {
        let (time_s, speed) = (f64::from(tick) / self.hz, self.speed * self.size.sqrt());
        let (sin, cos) = libm::sincos(self.roll);
        let turned =
            |x: f64, y: f64| [x * cos - y * sin, x * sin + y * cos, 0.0].map(|it| it as f32);
        let grounded = match (self.flag, air_s) {
            (Flag::NeverOff, _) => true,
            (Flag::Flickering, None) => tick % 5 < 3,
            (Flag::Coyote, Some(air_s)) => air_s < 0.15,
            (_, air_s) => air_s.is_none(),
        };
        let mut frame = Frame::new(time_s).grounded(grounded);
        if self.roll != 0.0 {
            frame = frame.up(turned(0.0, 9.8));
        }
        if self.sends != Sends::Velocity {
            frame = frame.position(turned(speed * time_s, height + self.lift * time_s));
        }
        if self.sends != Sends::Position {
            frame = frame.velocity(turned(speed, upward + self.lift));
        }
        if grounded { frame.ground_velocity(turned(0.0, self.lift)) } else { frame }
    }
}
