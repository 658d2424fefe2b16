//! `footpace ab`: each input under two rule sets or two sets of sounds, as clips, a reel and a page to compare them.

mod clips;
mod comparison;
mod differences;
mod experiment;
mod links;
mod page;
mod pair;
mod reel;
mod replay;
mod settings;
mod shown;
mod staging;
mod summary;
mod takes;
mod tally;
mod track;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::bail;
use comparison::{Comparison, Production};
use experiment::Names;
use footpace::sim::Scenario;
use footpace::{Preset, Rules, Surface};
use page::Page;
use reel::Reel;
use staging::Staging;

use crate::input::{Input, LevelArg, WorldArg, load_rules, seconds};
use crate::loudness::LoudnessArgs;
use crate::output;
use crate::renderer::{Renderer, SoundArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Trace files, scenarios' names or scenarios' .toml files [default: every built-in scenario]
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// The rules of side A: a preset or a TOML file [default: legacy, or B's where sounds are compared]
    #[arg(long, value_name = "RULES")]
    a: Option<OsString>,
    /// The rules of side B: a preset or a TOML file [default: consistent, or A's where sounds are compared]
    #[arg(long, value_name = "RULES")]
    b: Option<OsString>,
    /// The sounds of side A: a folder, or a built-in set such as builtin [default: as --sounds]
    #[arg(long, value_name = "DIR")]
    sounds_a: Option<PathBuf>,
    /// The sounds of side B [default: as --sounds]
    #[arg(long, value_name = "DIR")]
    sounds_b: Option<PathBuf>,
    /// Put each input on each of these floors, such as wood,gravel
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = Surface::new)]
    surfaces: Vec<Surface>,
    /// The characters that can be heard alone, such as 3,7 [default: those who differ most]
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',')]
    alone: Vec<u64>,
    /// Loudness is what is being compared, so the preference test must not match it
    #[arg(long)]
    compare_loudness: bool,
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
    #[command(flatten)]
    level: LevelArg,
    #[command(flatten)]
    loudness: LoudnessArgs,
}

impl Args {
    fn compares_sounds(&self) -> bool {
        self.sounds_a.is_some() || self.sounds_b.is_some()
    }

    fn rules(&self) -> [&Path; 2] {
        let (a, b) = (self.a.as_deref(), self.b.as_deref());
        let defaults = match self.compares_sounds() {
            true => [a.or(b).unwrap_or("consistent".as_ref()); 2],
            false => ["legacy", "consistent"].map(AsRef::as_ref),
        };
        [a.unwrap_or(defaults[0]), b.unwrap_or(defaults[1])].map(Path::new)
    }

    fn renderer(&self, sounds: &Option<PathBuf>) -> anyhow::Result<Renderer> {
        let mut args = self.sound.clone();
        args.sounds = sounds.clone().or(args.sounds);
        Ok(args.prepare()?.starting_at(self.from).for_comparison())
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rule_paths = args.rules();
    let rules = [load_rules(rule_paths[0].as_os_str())?, load_rules(rule_paths[1].as_os_str())?];
    let mut inputs = open_inputs(&args)?;
    args.level.place(&mut inputs)?;
    let a = args.renderer(&args.sounds_a)?;
    let b = if args.compares_sounds() { args.renderer(&args.sounds_b)? } else { a.clone() };
    let renderers = [a, b];
    let jobs = inputs
        .iter()
        .map(|input| Ok([renderers[0].job(input, &rules[0])?, renderers[1].job(input, &rules[1])?]))
        .collect::<anyhow::Result<Vec<_>>>()?;
    let lengths_s: Vec<_> = jobs.iter().filter_map(|[a, _]| a.length_s).collect();

    let input_paths =
        inputs.iter().flat_map(Input::paths).chain(rule_paths).chain(args.sound.hrtf.as_deref());
    let mut staging = Staging::new(&args.output, input_paths)?;
    let stamp = page::stamp_file(&mut staging)?;
    let mut reel = Reel::new(staging.create(reel::FILE_NAME)?, &lengths_s, args.sound.rate)?;
    let mut production = Production {
        renderers: &renderers,
        loudness: args.loudness,
        rules: &rules,
        presets: [0, 1].map(|side| preset(rule_paths[side], &rules[side])),
        from_s: args.from,
        alone: &args.alone,
        staging: &mut staging,
        reel: &mut reel,
    };
    let mut stems = Stems::default();
    let comparisons = jobs
        .iter()
        .map(|jobs| production.compare(jobs, stems.claim(jobs[0].input.name())))
        .collect::<anyhow::Result<Vec<_>>>()?;
    reel.finish()?;
    check_alone(&args.alone, &comparisons)?;
    let sounds = renderers.each_ref().map(|renderer| Path::new(&renderer.sounds.name));
    let names = Names::new(rule_paths, sounds, args.compares_sounds());
    let page = Page {
        names: &names,
        settings: &settings::differing(&rules),
        matches_loudness: !args.compare_loudness,
        comparisons: &comparisons,
    };
    page::write(&page, stamp, &mut staging)?;
    staging.commit()?;

    comparisons.iter().for_each(|comparison| warn_of_what_is_cut(comparison, args.from));
    // For every built-in scenario, the levels would push the table off the screen.
    let all_levels = args.loudness.is_set() || !args.inputs.is_empty();
    Ok(summary::print(&mut output::stdout(), &names, &comparisons, all_levels, &args.output)?)
}

/// A file can have a preset's name and other settings.
fn preset(name: &Path, rules: &Rules) -> Option<Preset> {
    Preset::named(name.to_str()?).filter(|&preset| *rules == Rules::preset(preset))
}

fn check_alone(wanted: &[u64], comparisons: &[Comparison]) -> anyhow::Result<()> {
    let shown = || comparisons.iter().flat_map(|comparison| &comparison.shown.characters);
    match wanted.iter().find(|&&number| shown().all(|character| character.number != number)) {
        Some(number) => bail!("there is no character {number} for --alone"),
        None => Ok(()),
    }
}

fn warn_of_what_is_cut(comparison: &Comparison, from_s: f64) {
    let Comparison { name, clock, shown, .. } = comparison;
    if comparison.misses_steps && from_s == 0.0 {
        output::warn(format!("{name}: steps lie before time 0; a negative --from has them"));
    } else if let Some(end_s) = clock.last_frame_s.filter(|_| shown.characters.is_empty()) {
        output::warn(format!(
            "{name}: the input ends at {end_s} s, before --from {from_s}, so its clips are empty"
        ));
    }
}

fn open_inputs(args: &Args) -> anyhow::Result<Vec<Input>> {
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
    let open_all = || match args.inputs.is_empty() {
        true => Ok(Scenario::all().into_iter().map(Input::from).collect()),
        false => args.inputs.iter().map(open).collect::<anyhow::Result<Vec<_>>>(),
    };
    let mut inputs = if args.surfaces.is_empty() { open_all()? } else { Vec::new() };
    for &surface in &args.surfaces {
        inputs.extend(open_all()?.into_iter().map(|input| input.on(surface)));
    }
    Ok(inputs)
}

/// Leaves room for numbers and an extension within the usual 255.
const LONGEST_STEM_BYTES: usize = 200;

/// Hands out names that differ even on a file system that ignores case.
#[derive(Default)]
struct Stems {
    taken: HashSet<String>,
}

impl Stems {
    /// `wanted`, or else `wanted-2`, `wanted-3` and so on.
    fn claim(&mut self, wanted: &str) -> String {
        let stem = wanted.replace(|c: char| c.is_control() || c == '/' || c == '\\', "_");
        let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM_BYTES)];
        let mut name = stem.to_owned();
        let mut number = 1;
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
