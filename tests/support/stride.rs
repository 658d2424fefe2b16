//! Gaits of our own, whose contacts are known exactly. They are the same on every platform.

use std::f64::consts::PI;

use footpace::{Foot, Frame, Preset, Rules};

/// Lengths are in legs, and times those of a person.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    pub leg_m: f64,
    /// That for which it was animated, and the share of that at which the body goes.
    pub speed: f64,
    pub slide: f64,
    pub cycle_s: f64,
    /// The share of the cycle for which a foot is down.
    pub duty: f64,
    pub lift: f64,
    /// The bone is the toe, and not the ankle.
    pub is_toe: bool,
    /// Of the travel, in radians, and how fast it changes.
    pub heading: f64,
    pub turning: f64,
    pub ground: Ground,
    /// Each foot, where it is ahead and to the left, and when in the cycle it comes down.
    pub feet: &'static [(Foot, [f64; 2], f64)],
}

#[derive(Clone, Copy, Debug)]
pub enum Ground {
    /// The body goes up it, and the feet are animated as on the level.
    Ignored(f64),
    /// IK puts the feet on it.
    Slope(f64),
    /// The body goes up it as a ramp, and each foot on to the next tread but one.
    Stairs(f64),
}

pub const TWO: &[(Foot, [f64; 2], f64)] =
    &[(Foot::Left, [0.0, 0.1], 0.0), (Foot::Right, [0.0, -0.1], 0.5)];
pub const FOUR: &[(Foot, [f64; 2], f64)] = &[
    (Foot::LeftHind, [-0.7, 0.15], 0.0),
    (Foot::LeftFore, [0.6, 0.15], 0.25),
    (Foot::RightHind, [-0.7, -0.15], 0.5),
    (Foot::RightFore, [0.6, -0.15], 0.75),
];

impl Stride {
    pub const WALK: Self = Self {
        leg_m: 0.9,
        speed: 1.5,
        slide: 1.0,
        cycle_s: 1.05,
        duty: 0.6,
        lift: 0.12,
        is_toe: false,
        heading: 0.0,
        turning: 0.0,
        ground: Ground::Slope(0.0),
        feet: TWO,
    };
    pub const CREEP: Self = Self { speed: 0.6, cycle_s: 1.7, duty: 0.68, lift: 0.07, ..Self::WALK };
    pub const RUN: Self = Self { speed: 4.5, cycle_s: 0.68, duty: 0.3, lift: 0.35, ..Self::WALK };

    pub fn rules(&self) -> Rules {
        let rules = Rules::preset(Preset::Natural).edit().leg_length_m(self.leg_m as f32);
        rules.legs(self.feet.len() as u8).build().unwrap()
    }

    /// This body's seconds in one of a person's.
    pub fn time_scale(&self) -> f64 {
        (self.leg_m / 0.9).sqrt()
    }

    /// Those up to this time, in order.
    pub fn contacts(&self, seconds: f64) -> Vec<(f64, Foot)> {
        let cycle_s = self.cycle_s * self.time_scale();
        let of =
            |cycle| self.feet.iter().map(move |it| ((f64::from(cycle) + it.2) * cycle_s, it.0));
        let mut contacts: Vec<_> = (0..=(seconds / cycle_s) as u32).flat_map(of).collect();
        contacts.sort_by(|a, b| a.0.total_cmp(&b.0));
        contacts
    }

    /// In metres, with Y up.
    pub fn body(&self, time_s: f64) -> [f64; 3] {
        let (Ground::Ignored(slope) | Ground::Slope(slope) | Ground::Stairs(slope)) = self.ground;
        let t = time_s / self.time_scale();
        let (way, half_turn) = (self.speed * self.slide * t, self.turning * t / 2.0);
        let chord = if half_turn == 0.0 { way } else { way * libm::sin(half_turn) / half_turn };
        let (sin, cos) = libm::sincos(self.heading + half_turn);
        [chord * cos, way * slope, -chord * sin].map(|it| it * self.leg_m)
    }

    /// From the body, which faces as it does at `time_s`, in the pose of `animation_s`.
    pub fn pose(&self, time_s: f64, animation_s: f64) -> impl Iterator<Item = (Foot, [f64; 3])> {
        let (sin, cos) = libm::sincos(self.heading + self.turning * time_s / self.time_scale());
        self.feet.iter().map(move |&(foot, [home, left], phase)| {
            let cycles = animation_s / (self.cycle_s * self.time_scale()) - phase;
            let [ahead, up] = self.foot(cycles - cycles.floor(), home);
            let place = [ahead * cos - left * sin, up, -ahead * sin - left * cos];
            (foot, place.map(|it| it * self.leg_m))
        })
    }

    /// Ahead and up, at this share of its cycle.
    fn foot(&self, phase: f64, home: f64) -> [f64; 2] {
        let ease = |share: f64| (1.0 - libm::cos(PI * share.clamp(0.0, 1.0))) / 2.0;
        let (stride, swung) =
            (self.speed * self.cycle_s, ((phase - self.duty) / (1.0 - self.duty)).max(0.0));
        let stance_ahead = home + stride * (self.duty / 2.0 - phase);
        let ahead = stance_ahead + stride * ease(swung);
        // A heel rises before its foot leaves, and a walker's toes are up as the heel strikes.
        let bump = |at: f64, within: f64| {
            ease(1.0 - ((phase - at + 0.5).rem_euclid(1.0) - 0.5).abs() / within)
        };
        let bone = match self.is_toe {
            true if self.duty > 0.5 => 0.02 + 0.07 * bump(0.0, 0.12),
            true => 0.02,
            false => 0.1 + 0.08 * bump(self.duty, self.duty / 3.0),
        };
        let ground = match self.ground {
            Ground::Ignored(_) => 0.0,
            Ground::Slope(slope) => slope * ahead,
            // It clears the edges: early on the way up, and late on the way down.
            Ground::Stairs(slope) => {
                let cleared = if slope > 0.0 { 1.2 * swung } else { 1.2 * swung - 0.2 };
                slope * (stance_ahead + stride * ease(cleared))
            }
        };
        [ahead, ground + bone + self.lift * libm::sin(PI * swung)]
    }

    pub fn frame(&self, time_s: f64) -> Frame {
        posed(time_s, self.body(time_s), self.pose(time_s, time_s))
    }

    pub fn frames(self, hz: f64, seconds: f64) -> impl Iterator<Item = Frame> + Clone {
        times(hz, seconds).map(move |time_s| self.frame(time_s))
    }
}

pub fn times(hz: f64, seconds: f64) -> impl Iterator<Item = f64> + Clone {
    (0..(hz * seconds) as u32).map(move |tick| f64::from(tick) / hz)
}

/// A frame with a body, and feet that are given from it.
pub fn posed(
    time_s: f64,
    body: [f64; 3],
    pose: impl IntoIterator<Item = (Foot, [f64; 3])>,
) -> Frame {
    let frame = Frame::new(time_s).position(body.map(|it| it as f32));
    let place = |from_body: [f64; 3]| [0, 1, 2].map(|axis| (body[axis] + from_body[axis]) as f32);
    pose.into_iter().fold(frame, |frame, (foot, from_body)| frame.foot(foot, place(from_body)))
}
