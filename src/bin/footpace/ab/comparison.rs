//! Everything that is made and said about one input. `web/data.js` has the page's view of it.

use std::sync::LazyLock;

use footpace::sim::Scenario;
use footpace::{Preset, Rules, World};
use serde::Serialize;

use super::clips::{self, AUDIO_DIRECTORY, Clips};
use super::differences::{Aspect, Differences};
use super::pair::Pair;
use super::reel::Reel;
use super::replay::{Replay, Replayed};
use super::shown::Shown;
use super::staging::Staging;
use super::takes::Takes;
use super::tally::Tallies;
use crate::loudness::LoudnessArgs;
use crate::output::rounded;
use crate::renderer::{Finish, Job, Renderer};

const TORSO_SCENARIO: &str = "torso";
/// Unless they are named, so many characters of an input get clips of their own, and at least one.
const MOST_ALONE: usize = 16;
const MOST_ALONE_IN_ALL_S: f64 = 180.0;

#[derive(Serialize)]
pub struct Comparison {
    pub name: String,
    listen_for: String,
    pub difference: String,
    /// If so, a preference test must leave the levels as they are.
    compares_loudness: bool,
    #[serde(skip)]
    pub misses_steps: bool,
    pub clock: Clock,
    speed_unit: &'static str,
    shows_torso: bool,
    pub clips: Clips,
    pub counts: [Counts; 2],
    reel_starts_s: [f64; 2],
    #[serde(flatten)]
    pub shown: Shown,
}

/// What one side plays.
#[derive(Serialize)]
pub struct Counts {
    sounds: u64,
    in_full: String,
    #[serde(skip)]
    pub brief: String,
    stand_ins: Vec<String>,
}

/// What the comparisons of one run share.
pub struct Production<'a> {
    pub renderers: &'a [Renderer; 2],
    pub loudness: LoudnessArgs,
    pub rules: &'a [Rules; 2],
    /// The preset that each side is called, if any.
    pub presets: [Option<Preset>; 2],
    pub from_s: f64,
    /// The characters that were asked for alone.
    pub alone: &'a [u64],
    pub staging: &'a mut Staging,
    pub reel: &'a mut Reel,
}

impl Production<'_> {
    /// Writes the input's files, adds it to the reel, and describes it.
    pub fn compare(&mut self, jobs: &[Job; 2], name: String) -> anyhow::Result<Comparison> {
        let input = jobs[0].input;
        let files = self.create_files(&name)?;
        let (pair, gain_db) = self.loudness.settle(&name, |gain_db| {
            let finish = Finish { gain_db, ..Finish::default() };
            let pair = Pair::render(jobs, finish, &files)?;
            let louder = pair.levels.iter().filter_map(|level| level.lufs).reduce(f64::max);
            Ok(((pair, gain_db), louder))
        })?;
        let reel_starts_s = self.reel.append(&pair)?.map(|start_s| rounded(start_s, 6));
        let clips = Clips::of(&pair, &name, format!("{AUDIO_DIRECTORY}/{name}.js"), self.staging)?;
        let takes = Takes::new([self.renderers[0].cast(input)?, self.renderers[1].cast(input)?]);
        let replay = Replay { input, rules: self.rules, takes: &takes, from_s: self.from_s };
        let (mut tallies, mut clock) = (Tallies::default(), Clock::new(self.from_s));
        replay.run(|replayed| {
            tallies.add(replayed);
            clock.follow(replayed);
        })?;
        let mut shown = Shown::record(&replay, &tallies, self.alone)?;
        let finish = Finish { gain_db, at_least_s: pair.length_s(), alone: None };
        self.render_alone(jobs, &name, finish, &mut shown)?;

        let Differences { audible, aspects, .. } = &tallies.differences();
        let [a, b] = self.renderers.each_ref().map(|renderer| &renderer.sounds.name);
        let identical = clips.first_difference_s.is_none();
        let only_sounds_differ = a != b && *audible == 0 && !identical;
        // A scenario's sentence tells of the whole of it, as it was written.
        let is_whole = self.from_s <= 0.0 && input.has_its_own_floors();
        let scenario = input.scenario().filter(|_| !only_sounds_differ && is_whole);
        let listen_for = match scenario.and_then(|it| scripted(it, self.presets)) {
            Some(sentence) => sentence,
            None if identical => FOR_NOTHING,
            None if *audible == 0 => FOR_SOUNDS,
            None => FOR_STEPS,
        };
        Ok(Comparison {
            listen_for: listen_for.into(),
            difference: match (only_sounds_differ, clips.loudness_gap()) {
                (true, Some(gap)) => format!("Same steps, other sounds; {gap}"),
                (true, None) => "Same steps, other sounds".into(),
                (false, _) => tallies.difference(identical),
            },
            compares_loudness: tallies.differ_in_volume_only() && !aspects.contains(&Aspect::Takes),
            misses_steps: pair.misses_steps,
            clock,
            speed_unit: if input.world() == World::SOURCE { "u/s" } else { "m/s" },
            shows_torso: input.name() == TORSO_SCENARIO || aspects.first() == Some(&Aspect::Torso),
            counts: tallies.sides.each_ref().map(|tally| Counts {
                sounds: tally.sounds(),
                in_full: tally.in_full(),
                brief: tally.brief(),
                stand_ins: tally.stand_ins(),
            }),
            clips,
            reel_starts_s,
            shown,
            name,
        })
    }

    fn create_files(&mut self, stem: &str) -> anyhow::Result<[std::fs::File; 2]> {
        let [a, b] = clips::file_names(stem);
        Ok([self.staging.create(&a)?, self.staging.create(&b)?])
    }

    /// Gives the first of several characters their own clips.
    fn render_alone(
        &mut self,
        jobs: &[Job; 2],
        name: &str,
        finish: Finish,
        Shown { characters, .. }: &mut Shown,
    ) -> anyhow::Result<()> {
        let count = match characters.iter().filter(|it| self.alone.contains(&it.number)).count() {
            _ if characters.len() < 2 => 0,
            0 => ((MOST_ALONE_IN_ALL_S / finish.at_least_s) as usize).clamp(1, MOST_ALONE),
            named => named,
        };
        for character in characters.iter_mut().take(count) {
            let stem = format!("{AUDIO_DIRECTORY}/alone/{name}.{}", character.number);
            let finish = Finish { alone: Some(character.number), ..finish };
            let files = self.create_files(&stem)?;
            let pair = Pair::render(jobs, finish, &files)?;
            character.alone = Some(Clips::of(&pair, &stem, format!("{stem}.js"), self.staging)?);
        }
        Ok(())
    }
}

/// The game time at each point of the clips.
#[derive(Serialize)]
pub struct Clock {
    /// A time in the clip and the game time there: for the start, and wherever time goes back.
    stretches: Vec<[f64; 2]>,
    /// The game time of the input's last frame.
    pub last_frame_s: Option<f64>,
}

impl Clock {
    fn new(from_s: f64) -> Self {
        Self { stretches: vec![[0.0, from_s]], last_frame_s: None }
    }

    fn follow(&mut self, replayed: &Replayed) {
        let (side, game_time_s) = (&replayed.sides[1], replayed.frame.get_time_s());
        if side.splices >= self.stretches.len() as u64 {
            self.stretches.push([side.clip_time_s, game_time_s].map(|time_s| rounded(time_s, 6)));
        }
        self.last_frame_s = Some(game_time_s);
    }
}

const FOR_SOUNDS: &str = "Both sides take the same steps, so listen to the sounds themselves.";
const FOR_STEPS: &str =
    "Listen for steps that only one side plays, and for changes of volume or rhythm.";
const FOR_NOTHING: &str = "The two clips are identical, sample for sample.";

static BUILT_IN: LazyLock<Vec<Scenario>> = LazyLock::new(Scenario::all);

/// A scenario's own sentence, unless it is about other rules. A side is a preset only by that name.
fn scripted(scenario: &Scenario, sides: [Option<Preset>; 2]) -> Option<&str> {
    let sentence = scenario.listen_for();
    let is_a_side = |preset: Preset| sides.contains(&Some(preset));
    let lower_case = sentence.to_lowercase();
    let names = |preset: Preset| lower_case.contains(&format!("under {preset}"));
    let names_others = Preset::ALL.iter().any(|&preset| names(preset) && !is_a_side(preset));
    // The built-in sentences give times and volumes, which hold for one pair of presets.
    let is_built_in = BUILT_IN.iter().any(|known| known.listen_for() == sentence);
    let rival = if names(Preset::Natural) { Preset::Natural } else { Preset::Legacy };
    let holds = !is_built_in || is_a_side(Preset::Consistent) && is_a_side(rival);
    (holds && !names_others && !sentence.is_empty()).then_some(sentence)
}
