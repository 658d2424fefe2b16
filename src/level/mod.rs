//! Walls, doors and rooms: one model of a level, for the guards and for the player.

mod absorption;
mod air;
mod block;
mod bounds;
mod cell;
mod cube;
mod doors;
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
