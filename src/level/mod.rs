//! Walls, doors and rooms: one model of a level, for the guards and for the player.
//!
//! Gather triangles in a [`Geometry`], build a [`Level`], and ask it for the [`Way`] that a sound
//! takes. `docs/levels.md` has the figures and the limits.
//!
//! ```
//! use footpace::World;
//! use footpace::level::{Block, Geometry, Level};
//!
//! let mut wall = Geometry::new();
//! wall.add_block(Block::new([0.0; 3], [0.2, 40.0, 40.0]), None);
//! let level = Level::new(World::METRIC, &wall)?;
//! let (gunshot, guard) = ([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]);
//! assert_eq!(level.way(gunshot, guard)?.loss_db(), 20.0);
//! assert!(level.hear_sound(gunshot, 200.0, guard)?.is_some());
//! # Ok::<(), footpace::level::LevelError>(())
//! ```

mod absorption;
mod air;
mod block;
mod bounds;
mod cell;
mod cube;
mod doors;
mod entrances;
mod error;
#[cfg(feature = "level-files")]
mod files;
mod finding;
mod geometry;
mod lattice;
mod loss;
mod model;
mod ray;
mod regions;
mod room;
mod search;
mod solids;
mod space;
mod survey;
mod taut;
mod tiles;
mod tree;
mod way;

pub use block::Block;
pub use error::LevelError;
pub use geometry::Geometry;
#[cfg(feature = "engine")]
pub(crate) use loss::ratio;
pub use model::Level;
pub use room::Room;
pub use tiles::Tile;
pub use way::Way;
