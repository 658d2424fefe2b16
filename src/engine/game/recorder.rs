//! Writes accepted frames to a trace, on a thread of its own so that a slow disk stalls nobody.

use std::io::{self, Write};
use std::thread::JoinHandle;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender};

use crate::movement::{Frame, World};
use crate::trace::TraceWriter;
use crate::web;

/// Frames that may wait for the disk: some 500 MB. Beyond that the recording ends, with an error.
const MOST_WAITING_FRAMES: usize = 1 << 20;
/// The writer polls, so that a send never has to wake it, and flushes this often in case the game crashes.
const FLUSH_EVERY: Duration = Duration::from_millis(20);

pub(super) struct Recorder {
    /// `None` once the writer has failed or fallen behind: a trace with a hole would not replay.
    frames: Option<Sender<(u64, Frame)>>,
    writer: JoinHandle<io::Result<()>>,
}

impl Recorder {
    pub fn start(trace: Box<dyn Write + Send>, world: World) -> io::Result<Self> {
        web::refuse("threads", "write the frames with a `TraceWriter`")?;
        let trace = TraceWriter::new(trace, world)?;
        let (sender, receiver) = crossbeam_channel::unbounded();
        let writer = std::thread::Builder::new()
            .name("footpace-recorder".into())
            .spawn(|| write_all(trace, receiver))?;
        Ok(Self { frames: Some(sender), writer })
    }

    pub fn record(&mut self, number: u64, frame: &Frame, restart: bool) {
        let frame = frame.restart(restart);
        self.frames.take_if(|frames| {
            frames.len() >= MOST_WAITING_FRAMES || frames.send((number, frame)).is_err()
        });
    }

    pub fn finish(self) -> io::Result<()> {
        let complete = self.frames.is_some();
        drop(self.frames);
        self.writer.join().map_err(|_| io::Error::other("the trace's writer panicked"))??;
        match complete {
            true => Ok(()),
            false => Err(io::Error::other(
                "the trace ends early, because writing fell a million frames behind",
            )),
        }
    }
}

fn write_all(
    mut trace: TraceWriter<Box<dyn Write + Send>>,
    frames: Receiver<(u64, Frame)>,
) -> io::Result<()> {
    loop {
        match frames.try_recv() {
            Ok((number, frame)) => trace.write(number, &frame)?,
            Err(error) if error.is_disconnected() => return trace.flush(),
            Err(_) => {
                trace.flush()?;
                std::thread::sleep(FLUSH_EVERY);
            }
        }
    }
}
