use std::io::{self, Write};

use serde::Serialize;

use super::analysis::{Contender, Spread};
use super::setup::{FRAMES_PER_S, MOST_LATE};
use super::sink::Description;

const FORMAT_VERSION: u32 = 1;
/// Contenders side by side, as many as fit a terminal.
const COLUMNS: usize = 3;
const MOST_BARS: usize = 14;
const BAR_WIDTH: usize = 20;

#[derive(Serialize)]
pub struct Report {
    version: u32,
    #[serde(flatten)]
    sink: Description,
    game_frames_per_s: u32,
    contenders: Vec<Contender>,
}

impl Report {
    pub fn new(sink: Description, contenders: Vec<Contender>) -> Self {
        Self { version: FORMAT_VERSION, sink, game_frames_per_s: FRAMES_PER_S, contenders }
    }

    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let Description { device, paced_thread_because, sample_rate_hz, block_frames } = &self.sink;
        if let Some(why) = paced_thread_because {
            writeln!(
                out,
                "No device, so this ran on a paced thread and has no device delay: {why}"
            )?;
        }
        let buffer_ms = 1e3 * f64::from(*block_frames) / f64::from(*sample_rate_hz);
        let sink = device.as_ref().map_or("Paced thread".into(), |name| format!("Device `{name}`"));
        let steps = self.contenders.first().map_or(0, |contender| contender.steps.len());
        writeln!(
            out,
            "{sink}: {sample_rate_hz} Hz, {block_frames}-frame buffers ({buffer_ms:.2} ms)"
        )?;
        writeln!(
            out,
            "Game: {FRAMES_PER_S} frames a second, sent up to {MOST_LATE:?} late; {steps} steps"
        )?;
        self.contenders.chunks(COLUMNS).try_for_each(|contenders| Columns { contenders }.write(out))
    }
}

struct Columns<'a> {
    contenders: &'a [Contender],
}

impl Columns<'_> {
    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out)?;
        self.write_row(out, "ms", |contender| format!("{:>21}", contender.name))?;
        self.write_row(out, "", |_| format!("{:>7}{:>7}{:>7}", "p50", "p99", "max"))?;
        let mut row = |label, pick: fn(&Contender) -> Spread| {
            self.write_row(out, label, |contender| {
                let Spread { p50, p99, max } = pick(contender);
                format!("{p50:7.2}{p99:7.2}{max:7.2}")
            })
        };
        row("send to onset", |contender| contender.send_to_onset_ms)?;
        row("  queue", |contender| contender.queue_ms)?;
        row("  scheduling", |contender| contender.scheduling_ms)?;
        row("  device", |contender| contender.device_ms)?;
        row("send to written", |contender| contender.send_to_written_ms)?;
        row("game time to written", |contender| contender.game_time_to_written_ms)?;
        row("rhythm jitter", |contender| contender.jitter_ms)?;
        self.write_histogram(out)
    }

    fn write_row(
        &self,
        out: &mut impl Write,
        label: &str,
        cell: impl Fn(&Contender) -> String,
    ) -> io::Result<()> {
        let cells: String =
            self.contenders.iter().map(|contender| format!("   {:<21}", cell(contender))).collect();
        writeln!(out, "{}", format!("{label:<20}{cells}").trim_end())
    }

    fn write_histogram(&self, out: &mut impl Write) -> io::Result<()> {
        let longest_ms = self
            .contenders
            .iter()
            .map(|contender| contender.send_to_onset_ms.max)
            .fold(0.0, f64::max);
        let bar_ms = (longest_ms as usize) / MOST_BARS + 1;
        writeln!(out, "\nsend to onset")?;
        for bar in 0..=longest_ms as usize / bar_ms {
            self.write_row(
                out,
                &format!("{:>5} to {} ms", bar * bar_ms, (bar + 1) * bar_ms),
                |contender| {
                    let count = contender
                        .steps
                        .iter()
                        .filter(|step| step.send_to_onset_ms as usize / bar_ms == bar)
                        .count();
                    "#".repeat((count * BAR_WIDTH).div_ceil(contender.steps.len().max(1)))
                },
            )?;
        }
        Ok(())
    }
}
