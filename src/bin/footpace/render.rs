//! `footpace render`: a trace or scenario as a WAV file.

use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;

use crate::input::{InputArgs, LevelArg, RulesArg, seconds};
use crate::loudness::{Loudness, LoudnessArgs};
use crate::output::{self, OutputFile};
use crate::renderer::{Finish, SoundArgs};

#[derive(clap::Args)]
pub struct Args {
    /// The WAV file to write
    #[arg(short, long, value_name = "FILE.wav")]
    output: PathBuf,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    loudness: LoudnessArgs,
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
    #[command(flatten)]
    pub level: LevelArg,
}

pub fn run(Args { output: path, scene: args, loudness }: Args) -> anyhow::Result<()> {
    let (input, rules) = (args.level.open(&args.input)?, args.rules.load()?);
    if loudness.needs_passes() && !input.is_rereadable() {
        bail!("--lufs reads its input several times, so save the pipe to a file or use --gain-db");
    }
    let renderer = args.sound.prepare()?.starting_at(args.from.unwrap_or(0.0));
    let inputs = input.paths().chain([args.rules.path()]).chain(args.sound.hrtf.as_deref());
    let mut file = OutputFile::create(&path, inputs)?;
    let job = renderer.job(&input, &rules)?;
    let (clip, measured) = loudness.settle(&input.label(), |gain_db| {
        file.clear()?;
        let clip = job.render(Finish { gain_db, ..Finish::default() }, &mut file)?;
        let measured = Loudness::measure(&mut file, gain_db, clip.stats())?;
        Ok(((clip, measured), measured.lufs))
    })?;
    let mut out = file.report_stream();
    file.commit()?;

    output::warn_unless_named_wav(&path);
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
    let name = output::one_line(&path.display().to_string());
    writeln!(out, "{name}: {:.2} s, {measured}", clip.length_s())?;
    Ok(out.flush()?)
}
