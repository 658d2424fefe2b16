//! Seeded play that reaches every rule: keys mashed, speeds changed, and frames of uneven length.

use footpace::{Foot, Frame, Support, Surface, Trigger, Water};

pub const TRIGGERS: [Trigger; 3] = [Trigger::Timer, Trigger::Stride, Trigger::Plant];

pub struct Pose {
    /// All but the position and the velocity.
    pub keys: Frame,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
}

impl Pose {
    pub fn frame(&self) -> Frame {
        self.keys.position(self.position).velocity(self.velocity)
    }
}

pub fn poses(seed: u64, count: usize) -> Vec<Pose> {
    use Support::{Air, Ground, Ladder, Off};
    let mut random = fastrand::Rng::with_seed(seed);
    let (mut time_s, mut yaw, mut turn, mut speed, mut fall) = (0.0, 0.0_f32, 0.0, 0.0, 0.0);
    let (mut support, mut water, mut surface) = (Ground, Water::Dry, Surface::CONCRETE);
    let mut down = [false; 5];
    let mut position = [0.0; 3];
    let next = |_| {
        let dt_s =
            if random.u8(..100) == 0 { 0.25 } else { f64::from(random.u16(4000..40_000)) / 1e6 };
        time_s += dt_s;
        for key in &mut down {
            *key ^= random.u8(..if *key { 15 } else { 50 }) == 0;
        }
        match random.u8(..100) {
            0..8 => speed = pick(&mut random, &[0.0, 1.1, 3.1, 3.7, 4.6, 5.1, 5.1, 6.7]),
            8..11 => {
                support =
                    pick(&mut random, &[Ground, Ground, Ground, Ground, Air, Air, Ladder, Off])
            }
            11 => water = pick(&mut random, &[Water::Dry, Water::Dry, Water::Feet, Water::Waist]),
            12 => surface = pick(&mut random, Surface::BUILT_IN),
            13..16 => turn = pick(&mut random, &[0.0, 0.0, 100.0, -400.0]),
            _ => {}
        }
        yaw += turn * dt_s as f32;
        fall = if support == Air { fall + 20.0 * dt_s as f32 } else { 0.0 };
        let (sine, cosine) = libm::sincosf(yaw.to_radians());
        let velocity = if support == Ladder {
            [0.0, speed, 0.0]
        } else {
            [speed * cosine, -fall, speed * sine]
        };
        position = std::array::from_fn(|axis| position[axis] + velocity[axis] * dt_s as f32);
        let [crouch, crouched, walk, aim, sprint] = down;
        let plant =
            (random.u8(..12) == 0).then(|| if random.bool() { Foot::Left } else { Foot::Right });
        let keys =
            Frame::new(time_s).yaw_degrees(yaw).support(support).water(water).surface(surface);
        let keys = keys.crouch(crouch).crouched(crouched).walk(walk).aim(aim).sprint(sprint);
        Pose { keys: keys.jump(random.u8(..150) == 0).plant(plant), position, velocity }
    };
    (0..count).map(next).collect()
}

/// fastrand's `choice` draws a `usize`, and so picks otherwise on a 32-bit target.
fn pick<T: Copy>(random: &mut fastrand::Rng, items: &[T]) -> T {
    items[random.u64(..items.len() as u64) as usize]
}
