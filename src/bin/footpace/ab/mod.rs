//! `footpace ab`: each input under two rule sets, as clips, a reel and a page to compare them.

mod audio_script;
mod comparison;
mod links;
mod names;
mod page;
mod pair;
mod reel;
mod replay;
mod shown;
mod staging;
mod summary;
mod tally;
mod track;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use footpace::sim::Scenario;

use crate::input::{Input, WorldArg, load_rules, seconds};
use crate::output;
use crate::renderer::SoundArgs;
use comparison::Production;
use names::Names;
use reel::Reel;
use staging::Staging;

#[derive(clap::Args)]
pub struct Args {
    /// Trace files, scenarios' names or scenarios' .toml files [default: every built-in scenario]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The rules of side A: a preset or a TOML file
    #[arg(long, value_name = "RULES", default_value = "legacy")]
    a: OsString,
    /// The rules of side B: a preset or a TOML file
    #[arg(long, value_name = "RULES", default_value = "consistent")]
    b: OsString,
    /// Where the clips, reel.wav and index.html go
    #[arg(short, long, value_name = "DIR", default_value = "clips")]
    output: PathBuf,
    /// The game time at which the clips begin
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0)]
    #[arg(value_parser = seconds, allow_negative_numbers = true)]
    from: f64,
    #[command(flatten)]
    world: WorldArg,
    #[command(flatten)]
    sound: SoundArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = [load_rules(&args.a)?, load_rules(&args.b)?];
    let rule_paths = [&args.a, &args.b].map(Path::new);
    let inputs = open_inputs(&args)?;
    let renderer = args.sound.prepare()?.starting_at(args.from);
    let lengths_s = inputs
        .iter()
        .map(|input| renderer.length_s(input, &rules[0]))
        .collect::<anyhow::Result<Vec<_>>>()?;

    let input_paths = inputs.iter().filter_map(Input::path).chain(rule_paths);
    let mut staging = Staging::new(&args.output, input_paths)?;
    let mut reel = Reel::new(staging.create(reel::FILE_NAME)?, &lengths_s, args.sound.rate)?;
    let mut production = Production {
        renderer: &renderer,
        rules: &rules,
        from_s: args.from,
        staging: &mut staging,
        reel: &mut reel,
    };
    let mut names = Names::default();
    let comparisons = inputs
        .iter()
        .map(|input| production.compare(input, names.claim(input.name())))
        .collect::<anyhow::Result<Vec<_>>>()?;
    reel.finish()?;
    let labels = labels(rule_paths);
    let html = page::html(&labels, &comparisons)?;
    staging.create(page::FILE_NAME)?.write_all(html.as_bytes())?;
    staging.commit()?;

    for cut in comparisons.iter().filter(|comparison| comparison.misses_steps && args.from == 0.0) {
        output::warn(format!("{}: steps lie before time 0; a negative --from has them", cut.name));
    }
    Ok(summary::print(&mut output::stdout(), &labels, &comparisons, &args.output)?)
}

fn open_inputs(args: &Args) -> anyhow::Result<Vec<Input>> {
    if args.inputs.is_empty() {
        return Ok(Scenario::all().into_iter().map(Input::from).collect());
    }
    let open = |name: &OsString| {
        let input = Input::open(name, args.world.get())?;
        if !input.is_rereadable() {
            bail!(
                "{}: ab reads its input several times, so save the pipe to a file",
                name.display()
            );
        }
        Ok(input)
    };
    args.inputs.iter().map(open).collect()
}

/// The page gets shared, so it names folders only where the rules' file names are the same.
fn labels(paths: [&Path; 2]) -> [String; 2] {
    let needs_folders = paths[0] != paths[1] && paths[0].file_name() == paths[1].file_name();
    paths.map(|path| {
        let name = path.file_name().filter(|_| !needs_folders);
        name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    })
}
