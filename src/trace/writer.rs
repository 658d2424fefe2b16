use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use super::cell::{self, PLANTS, SUPPORTS, WATERS};
use super::column::Column;
use super::first_line::FirstLine;
use crate::movement::{Frame, World};

/// Writes a trace that reads back to exactly the same world and frames.
///
/// It buffers. Dropping it flushes too, but only [`TraceWriter::flush`] can report a failure.
pub struct TraceWriter<W: Write> {
    sink: BufWriter<W>,
}

impl<W: Write> TraceWriter<W> {
    /// Writes the first line and the header.
    pub fn new(sink: W, world: World) -> io::Result<Self> {
        let mut sink = BufWriter::new(sink);
        let names: Vec<&str> = Column::ALL.iter().map(|column| column.name()).collect();
        writeln!(sink, "{}\n{}", FirstLine::text_for(world), names.join(","))?;
        Ok(Self { sink })
    }

    /// Writes one frame of the character with this number.
    ///
    /// A frame that fails [`Frame::validate`] is left out, as the rules ignore it.
    pub fn write(&mut self, character: u64, frame: &Frame) -> io::Result<()> {
        if frame.validate().is_err() {
            return Ok(());
        }
        // In the order of `Column::ALL`.
        write!(self.sink, "{},{character}", frame.time_s)?;
        for vector in [frame.position, frame.velocity, Some(frame.ground_velocity)] {
            (0..3).try_for_each(|axis| self.cell(vector.map(|vector| vector[axis])))?;
        }
        self.cell(Some(frame.yaw_degrees))?;
        self.cell(Some(cell::name_of(frame.support, &SUPPORTS)))?;
        self.cell(Some(cell::name_of(frame.water, &WATERS)))?;
        self.cell(frame.surface.as_ref().map(cell::surface_text).map(quoted_if_needed))?;
        let plain_flags = [frame.walk, frame.aim, frame.sprint, frame.jump, frame.teleport];
        for flag in [frame.crouch, frame.crouched].into_iter().chain(plain_flags.map(Some)) {
            self.cell(flag.map(u8::from))?;
        }
        self.cell(frame.plant.map(|foot| cell::name_of(Some(foot), &PLANTS)))?;
        self.cell(frame.run_speed)?;
        self.cell(frame.base_speed)?;
        self.sink.write_all(b"\n")
    }

    /// Hands everything written so far to the sink, and flushes that.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }

    fn cell(&mut self, value: Option<impl Display>) -> io::Result<()> {
        self.sink.write_all(b",")?;
        value.map_or(Ok(()), |value| write!(self.sink, "{value}"))
    }
}

/// Semicolons too, as a spreadsheet in many locales splits at them.
fn quoted_if_needed(text: String) -> String {
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

impl<W: Write> fmt::Debug for TraceWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceWriter").finish_non_exhaustive()
    }
}
