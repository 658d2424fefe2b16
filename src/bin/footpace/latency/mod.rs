//! `footpace latency`: from a send to its sound, beside game-thread timers that call kira's `play`.
//!
//! All contenders share one game loop and one audio callback, so they meet the same hitches.
//!
//! The interval's error is on the sample clock, so it does not show a device's underruns. The
//! device's share of the onset comes from cpal's timestamps, and is not checked against a
//! recording.

mod analysis;
mod contender;
mod game;
mod kira_backend;
mod report;
mod rig;
mod setup;
mod sink;

use std::io::Write;

use setup::CONTENDERS;
use sink::Sink;

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Frames in each buffer
    #[arg(long, value_name = "FRAMES", default_value_t = 128, value_parser = clap::value_parser!(u32).range(1..=96_000))]
    block: u32,
    /// How long to measure: 20 steps a second, each a quiet click
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=600))]
    seconds: u32,
    /// An output from `footpace devices` [default: the system's, or else a paced thread]
    #[arg(long, value_name = "NAME")]
    device: Option<String>,
    /// Print JSON, with every step
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (sink, mut game, rig) = Sink::start(args.device.as_deref(), args.block, args.seconds)?;
    let sent = game.run(args.seconds, || sink.check())?;
    let description = sink.finish(|| rig.has_heard(sent.len()))?;
    let logs = rig.into_logs();
    let contenders = (0..CONTENDERS.len())
        .map(|index| analysis::analyse(index, &sent, &logs[index], description.sample_rate_hz));
    let contenders = contenders.collect::<anyhow::Result<_>>()?;
    let report = report::Report::new(description, contenders);

    let mut out = output::stdout();
    match args.json {
        true => writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?,
        false => report.write_text(&mut out)?,
    }
    Ok(out.flush()?)
}
