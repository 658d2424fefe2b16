//! Traces: as written, as people save them, and as they go wrong.

mod as_saved;
mod doubts;
mod feet;
mod refusals;
mod round_trip;

use footpace::trace::TraceReader;
use footpace::{FileError, Frame, World};

const VERSION_1: &str = include_str!("../fixtures/trace-v1.csv");

fn read(bytes: impl AsRef<[u8]>) -> Result<(World, Vec<(u64, Frame)>), FileError> {
    let reader = TraceReader::new(bytes.as_ref(), None)?;
    Ok((reader.world(), reader.collect::<Result<_, _>>()?))
}
