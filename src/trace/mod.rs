//! Reading and writing traces: CSV files with a row for each [`Frame`](crate::Frame).
//!
//! Only `time`, and a position or a velocity, are required. The reader also takes a trace as a
//! spreadsheet or an editor saves it, and refuses what is ambiguous. `docs/traces.md` has the
//! whole format.
//!
//! ```
//! use footpace::trace::{TraceReader, TraceWriter};
//! use footpace::{Frame, World};
//!
//! let frame = Frame::new(0.5).velocity([170.0, 0.0, 0.0]).walk(true);
//! let mut bytes = Vec::new();
//! let mut writer = TraceWriter::new(&mut bytes, World::SOURCE)?;
//! writer.write(7, &frame)?;
//! writer.flush()?;
//! drop(writer);
//!
//! let mut reader = TraceReader::new(bytes.as_slice(), None)?;
//! assert_eq!(reader.world(), World::SOURCE);
//! assert_eq!(reader.next().transpose()?, Some((7, frame)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod column;
mod first_line;
mod header;
mod heading;
mod lines;
mod number;
mod reader;
mod row;
mod shape;
mod speed_check;
mod writer;

pub use reader::TraceReader;
pub use writer::TraceWriter;
