//! The model of a level, with no engine.
#![cfg(feature = "level")]

mod doors;
#[cfg(feature = "level-files")]
mod files;
mod flat;
mod houses;
mod parts;
#[cfg(feature = "level-files")]
mod reference;
mod refusals;
mod rooms;
mod ways;

use footpace::level::{Geometry, Level};

use crate::support::house::standing;

fn loss_db(level: &Level, sound: [f32; 3], ear: [f32; 3]) -> f32 {
    level.way(sound, ear).unwrap().loss_db()
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

fn ground(half_side: f32) -> Geometry {
    let mut ground = Geometry::new();
    ground.add_block(standing([[-half_side; 2], [half_side; 2]], -1.0, 0.0), None);
    ground
}

#[track_caller]
fn assert_within(value: f32, range: std::ops::RangeInclusive<f32>) {
    assert!(range.contains(&value), "{value} is outside {range:?}");
}
