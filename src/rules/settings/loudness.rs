//! How loud each built-in surface is. The figures are chosen, not measured.

use crate::movement::Surface;

/// No more than 1.6, so that the loudest step of `natural` stays under volume 1.
const LOUDNESS: [(Surface, f32); 14] = [
    (Surface::CARPET, 0.45),
    (Surface::SAND, 0.6),
    (Surface::GRASS, 0.65),
    (Surface::DIRT, 0.8),
    (Surface::MUD, 0.85),
    (Surface::SNOW, 0.9),
    (Surface::TILE, 1.1),
    (Surface::WOOD, 1.15),
    (Surface::LADDER, 1.2),
    (Surface::GRAVEL, 1.35),
    (Surface::WATER, 1.4),
    (Surface::METAL, 1.5),
    (Surface::GRATE, 1.55),
    (Surface::VENT, 1.6),
];

/// Against concrete.
pub(super) fn of(material: Surface) -> f32 {
    LOUDNESS.iter().find(|(surface, _)| *surface == material).map_or(1.0, |&(_, factor)| factor)
}
