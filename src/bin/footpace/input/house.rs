//! The built-in level: a study, a passage and a tiled hall, in metres with Y up.

use footpace::Surface;
use footpace::level::{Block, Geometry};

pub const NAME: &str = "house";

const LOW_M: f32 = 2.8;
const HIGH_M: f32 = 6.0;
const DOOR_M: f32 = 2.1;
const THICK_M: f32 = 0.2;

/// West, south, east and north, where north is −Z.
type Plan = [f32; 4];

/// Each with its height and its floor.
const ROOMS: [(Plan, f32, Surface); 3] = [
    ([-2.0, 1.0, 7.0, 6.0], LOW_M, Surface::CARPET),
    ([-2.0, -1.0, 7.0, 1.0], LOW_M, Surface::WOOD),
    ([7.0, -3.0, 17.0, 6.0], HIGH_M, Surface::TILE),
];

/// Each with the heights at which it starts and ends.
const WALLS: [(Plan, f32, f32); 12] = [
    ([-2.0, -1.0, -2.0, 6.0], 0.0, LOW_M),
    ([-2.0, -1.0, 7.0, -1.0], 0.0, LOW_M),
    ([-2.0, 6.0, 17.0, 6.0], 0.0, HIGH_M),
    ([17.0, -3.0, 17.0, 6.0], 0.0, HIGH_M),
    ([7.0, -3.0, 17.0, -3.0], 0.0, HIGH_M),
    // Between the passage and the study.
    ([-2.0, 1.0, 4.4, 1.0], 0.0, LOW_M),
    ([4.4, 1.0, 5.6, 1.0], DOOR_M, LOW_M),
    ([5.6, 1.0, 7.0, 1.0], 0.0, LOW_M),
    // Between those and the hall.
    ([7.0, -3.0, 7.0, -0.8], 0.0, HIGH_M),
    ([7.0, -0.8, 7.0, 0.8], DOOR_M, HIGH_M),
    ([7.0, 0.8, 7.0, 6.0], 0.0, HIGH_M),
    // A pillar.
    ([11.8, 1.8, 12.2, 2.2], 0.0, HIGH_M),
];

pub fn geometry() -> Geometry {
    let mut house = Geometry::new();
    let block = |[west, south, east, north]: Plan, bottom_m, top_m, out_m: f32| {
        Block::between(
            [west - out_m, bottom_m, out_m - south],
            [east + out_m, top_m, -north - out_m],
        )
    };
    for (plan, height_m, floor) in ROOMS {
        house.add_block(block(plan, -THICK_M, 0.0, 0.0), floor);
        house.add_block(block(plan, height_m, height_m + THICK_M, 0.0), None);
    }
    for (plan, bottom_m, top_m) in WALLS {
        house.add_block(block(plan, bottom_m, top_m, THICK_M / 2.0), None);
    }
    house
}
