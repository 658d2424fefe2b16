//! How much of a sound each surface takes, when it bounces.

use super::room::USUAL_ABSORPTION;
use crate::movement::Surface;

/// Hard surfaces take more than they would bare, since a level's mesh lacks most of the furniture.
const BY_SURFACE: &[(Surface, f32)] = &[
    (Surface::TILE, 0.1),
    (Surface::METAL, 0.1),
    (Surface::VENT, 0.1),
    (Surface::WATER, 0.1),
    (Surface::WADE, 0.1),
    (Surface::CONCRETE, 0.12),
    (Surface::WOOD, 0.18),
    (Surface::MUD, 0.25),
    (Surface::DIRT, 0.3),
    (Surface::SAND, 0.4),
    (Surface::CARPET, 0.45),
    (Surface::GRAVEL, 0.5),
    (Surface::GRASS, 0.5),
    (Surface::SNOW, 0.75),
];

pub(super) fn absorption(surface: Option<Surface>) -> f32 {
    let material = surface.and_then(Surface::material);
    let known = BY_SURFACE.iter().find(|&&(surface, _)| Some(surface) == material);
    known.map_or(USUAL_ABSORPTION, |&(_, absorption)| absorption)
}
