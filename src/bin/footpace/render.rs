//! `footpace render`: a trace or scenario as a WAV file.

use std::path::PathBuf;

use crate::input::{InputArgs, RulesArg, seconds};
use crate::output::{self, OutputFile};
use crate::renderer::SoundArgs;

#[derive(clap::Args)]
pub struct Args {
    /// The WAV file to write
    #[arg(short, long, value_name = "FILE.wav")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArgs,
}

/// What to play and how, which `play` takes too.
#[derive(clap::Args)]
pub struct SceneArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub rules: RulesArg,
    /// The game time at which to begin
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true, value_parser = seconds)]
    pub from: Option<f64>,
    #[command(flatten)]
    pub sound: SoundArgs,
}

pub fn run(Args { output: path, scene: args }: Args) -> anyhow::Result<()> {
    let (input, rules) = (args.input.open()?, args.rules.load()?);
    let renderer = args.sound.prepare()?.starting_at(args.from.unwrap_or(0.0));
    let mut file = OutputFile::create(&path, input.path().into_iter().chain([args.rules.path()]))?;
    let clip = renderer.render(&input, &rules, 0.0, &mut file)?;
    file.commit()?;

    if args.from.is_none() && clip.events_before_start() > 0 {
        output::warn(format!(
            "{} events lie before time 0; a negative --from includes them",
            clip.events_before_start()
        ));
    } else if args.from.is_some() && clip.length_s() == 0.0 {
        output::warn("the input ends before --from, so the clip is empty");
    }
    if clip.splices() > 0 && input.scenario().is_none() {
        output::warn(
            "time goes back in this trace, as at a level restart; the clip carries on from where it was",
        );
    }
    Ok(())
}
