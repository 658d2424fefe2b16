//! The `footpace` command line: a file for each command, on the library's public API only.

mod ab;
mod audit;
mod blend;
mod cast;
mod devices;
mod events;
mod hearing;
mod input;
mod latency;
mod loudness;
mod map;
mod output;
mod play;
mod render;
mod renderer;
mod rules;
mod scenarios;
mod sound_set;
mod sounds;

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};

/// Footsteps for games: list, render, compare and audit them.
#[derive(Parser)]
#[command(name = "footpace", version)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the events of a trace or scenario as CSV
    Events(events::Args),
    /// Render a trace or scenario to a WAV file
    Render(render::Args),
    /// Render clips under two rule sets or two sets of sounds, with a page to compare them by ear
    Ab(ab::Args),
    /// Draw a level's floor plan, and where a step is heard in it
    Map(map::Args),
    /// List the built-in scenarios
    Scenarios(scenarios::Args),
    /// Print a rule set as commented TOML to start from
    Rules(rules::Args),
    /// Search a rule set for leaked steps and silent exploits
    Audit(audit::Args),
    /// Print the torso's animation weights as CSV
    Blend(blend::Args),
    /// Show how a folder of sounds loads
    Sounds(sounds::Args),
    /// Play a trace or scenario on an audio device, in real time
    Play(play::Args),
    /// List the audio devices
    Devices(devices::Args),
    /// Measure the delay and rhythm of steps, beside three ways of playing them with kira
    Latency(latency::Args),
}

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let command = match CommandLine::try_parse() {
        Ok(line) => line.command,
        Err(error)
            if !error.use_stderr()
                || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand =>
        {
            error.exit()
        }
        Err(error) => return fail(&usage_in_one_line(&error), BAD_USAGE),
    };
    match run(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => fail(&format!("{error:#}"), BAD_INPUT),
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Events(args) => events::run(args),
        Command::Render(args) => render::run(args),
        Command::Ab(args) => ab::run(args),
        Command::Map(args) => map::run(args),
        Command::Scenarios(args) => scenarios::run(args),
        Command::Rules(args) => rules::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Blend(args) => blend::run(args),
        Command::Sounds(args) => sounds::run(args),
        Command::Play(args) => play::run(args),
        Command::Devices(args) => devices::run(args),
        Command::Latency(args) => latency::run(args),
    }
}

fn fail(message: &str, status: u8) -> ExitCode {
    // With standard error closed, the status is all that is left to say it with.
    let _ = writeln!(std::io::stderr(), "footpace: {}", output::one_line(message));
    ExitCode::from(status)
}

fn usage_in_one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text
        .lines()
        .map(str::trim)
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let cause = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
    format!("{} (see --help)", cause.trim_start_matches("error: "))
}

/// A reader such as `head` has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<std::io::Error>())
        .any(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe)
}
