//! The walls and doors, of which the page and the worklet each have a copy.

use footpace::level::{self, Geometry, Level};
use footpace::{Surface, World};
use serde::{Deserialize, Serialize};

use crate::Result;

/// A box, by two opposite corners.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    from: [f32; 3],
    to: [f32; 3],
    surface: Option<Surface>,
}

impl From<Block> for level::Block {
    fn from(block: Block) -> Self {
        Self::between(block.from, block.to)
    }
}

pub fn build(blocks: &[Block]) -> Result<Level> {
    let mut geometry = Geometry::new();
    for &block in blocks {
        geometry.add_block(block.into(), block.surface);
    }
    Ok(Level::new(World::METRIC, &geometry)?)
}

#[derive(Deserialize)]
pub struct Hearing {
    position: [f32; 3],
    hearing_radius: f32,
    ears: Vec<[f32; 3]>,
}

#[derive(Serialize)]
pub struct Way {
    equivalent_length: f32,
    seems_from: [f32; 3],
}

impl Hearing {
    /// For each ear, the way by which it hears the sound, if it does.
    pub fn ways(&self, level: &Level) -> Result<Vec<Option<Way>>> {
        let way_to = |&ear| {
            let way = level.hear_sound(self.position, self.hearing_radius, ear)?;
            Ok(way.map(|it| Way {
                equivalent_length: it.equivalent_length(),
                seems_from: it.seems_from(),
            }))
        };
        self.ears.iter().map(way_to).collect()
    }
}
