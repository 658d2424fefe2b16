use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use super::cell::surface_text;
use super::column::Column::{self, *};
use super::first_line::FirstLine;
use crate::movement::{Foot, Frame, Surroundings, World};

/// Writes a trace that reads back to exactly the same world and frames.
///
/// It buffers. Dropping it flushes too, but only [`TraceWriter::flush`] can report a failure.
///
/// ```
/// use footpace::{Frame, World, trace::TraceWriter};
///
/// let mut writer = TraceWriter::new(Vec::new(), World::METRIC)?; // or a file
/// writer.write(0, &Frame::new(0.0).position([1.0, 0.0, 2.0]))?;
/// writer.flush()?;
/// assert!(writer.get_ref().starts_with(b"# footpace trace"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
        // No `..`, so that a new field has to be dealt with.
        #[rustfmt::skip]
        let Frame {
            time_s, position, velocity, ground_velocity, yaw_degrees, support, water, surface,
            crouch, crouched, walk, aim, sprint, jump, teleport, plant, run_speed, base_speed, up,
            restart, feet, repeats_surface: _, surroundings: Surroundings { second_surface, wetness, foliage },
        } = *frame;
        for &column in Column::ALL {
            let part = |vector: Option<[f32; 3]>, axes: [Column; 3]| {
                Some(vector?[axes.iter().position(|&axis| axis == column)?])
            };
            match column {
                Time => write!(self.sink, "{time_s}"),
                Character => self.cell(Some(character)),
                X | Y | Z => self.cell(part(position, Column::POSITION)),
                Vx | Vy | Vz => self.cell(part(velocity, Column::VELOCITY)),
                Gvx | Gvy | Gvz => self.cell(part(Some(ground_velocity), Column::GROUND_VELOCITY)),
                Yaw => self.cell(Some(yaw_degrees)),
                Support => self.cell(Some(support.name())),
                Water => self.cell(Some(water.name())),
                Surface => self.cell(surface.as_ref().map(surface_text).map(quoted_if_needed)),
                Crouch => self.cell(crouch.map(u8::from)),
                Crouched => self.cell(crouched.map(u8::from)),
                Walk => self.cell(Some(u8::from(walk))),
                Aim => self.cell(Some(u8::from(aim))),
                Sprint => self.cell(Some(u8::from(sprint))),
                Jump => self.cell(Some(u8::from(jump))),
                Teleport => self.cell(Some(u8::from(teleport))),
                Plant => self.cell(plant.map(Foot::name)),
                RunSpeed => self.cell(run_speed),
                BaseSpeed => self.cell(base_speed),
                UpX | UpY | UpZ => {
                    self.cell(part(Some(up).filter(|up| *up != [0.0; 3]), Column::UP))
                }
                SecondSurface => {
                    self.cell(second_surface.map(|(it, _)| quoted_if_needed(surface_text(&it))))
                }
                SecondWeight => self.cell(second_surface.map(|(_, weight)| weight)),
                WetLayer => self.cell(Some(wetness).filter(|&share| share != 0.0)),
                FoliageLayer => self.cell(Some(foliage).filter(|&share| share != 0.0)),
                FreshStart => self.cell(restart.then_some(1)),
                _ => match feet.as_ref().zip(column.of_foot()) {
                    Some((feet, (foot, Some(axis)))) => {
                        self.cell(feet.place_of(foot).map(|it| it[axis]))
                    }
                    Some((feet, (foot, None))) => self.cell(
                        feet.surface_under(foot).map(|it| quoted_if_needed(surface_text(&it))),
                    ),
                    None => self.sink.write_all(b","),
                },
            }?;
        }
        self.sink.write_all(b"\n")
    }

    /// Hands everything written so far to the sink, and flushes that.
    pub fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }

    /// The sink, as of the last [`TraceWriter::flush`] at least.
    pub fn get_ref(&self) -> &W {
        self.sink.get_ref()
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
