//! Everything that is made and said about one input. `web/data.js` has the page's view of it.

use std::io::{BufWriter, Read, Seek, Write};
use std::sync::LazyLock;

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use footpace::sim::Scenario;
use footpace::{Preset, Rules, World};
use serde::Serialize;

use super::differences::{Aspect, Differences};
use super::pair::Pair;
use super::reel::Reel;
use super::replay::{Replay, Replayed};
use super::shown::Shown;
use super::staging::Staging;
use super::tally::Tallies;
use crate::input::Input;
use crate::loudness::{Loudness, LoudnessArgs};
use crate::output::rounded;
use crate::renderer::Renderer;

const TORSO_SCENARIO: &str = "torso";

#[derive(Serialize)]
pub struct Comparison {
    pub name: String,
    listen_for: String,
    pub difference: String,
    identical: bool,
    /// Tells these clips from those of another run, for the results that a browser keeps.
    fingerprint: String,
    #[serde(skip)]
    pub misses_steps: bool,
    length_s: f64,
    pub clock: Clock,
    sample_rate_hz: u32,
    speed_unit: &'static str,
    shows_torso: bool,
    audio_script: Option<String>,
    pub clips: [Clip; 2],
    #[serde(flatten)]
    pub shown: Shown,
}

#[derive(Serialize)]
pub struct Clip {
    pub file: String,
    sounds: u64,
    tally: String,
    #[serde(skip)]
    pub brief_tally: String,
    #[serde(skip)]
    pub level: Loudness,
    reel_start_s: f64,
    waveform: Vec<u8>,
}

/// What the comparisons of one run share.
pub struct Production<'a> {
    pub renderers: &'a [Renderer; 2],
    pub loudness: LoudnessArgs,
    pub rules: &'a [Rules; 2],
    /// The preset that each side is called, if any.
    pub presets: [Option<Preset>; 2],
    pub from_s: f64,
    pub staging: &'a mut Staging,
    pub reel: &'a mut Reel,
}

impl Production<'_> {
    /// Writes the input's files, adds it to the reel, and describes it.
    pub fn compare(&mut self, input: &Input, name: String) -> anyhow::Result<Comparison> {
        let file_names = ["a", "b"].map(|side| format!("{name}.{side}.wav"));
        let files = [self.staging.create(&file_names[0])?, self.staging.create(&file_names[1])?];
        let pair = self.loudness.settle(&name, |gain_db| {
            let pair = Pair::render(self.renderers, input, self.rules, gain_db, &files)?;
            let louder = pair.levels.iter().filter_map(|level| level.lufs).reduce(f64::max);
            Ok((pair, louder))
        })?;
        let reel_starts_s = self.reel.append(&pair)?;
        let waveforms = pair.waveforms()?;
        let replay = Replay { input, rules: self.rules, from_s: self.from_s };
        let (mut tallies, mut clock) = (Tallies::default(), Clock::new(self.from_s));
        replay.run(|replayed| {
            tallies.add(replayed);
            clock.follow(replayed);
        })?;
        let Differences { audible, aspects, .. } = &tallies.differences();
        let [a, b] = self.renderers.each_ref().map(|renderer| &renderer.sounds.name);
        let only_sounds_differ = a != b && *audible == 0 && !waveforms.identical;
        // A scenario's sentence tells of the whole of it.
        let scenario = input.scenario().filter(|_| !only_sounds_differ && self.from_s <= 0.0);
        let listen_for = match scenario.and_then(|it| scripted(it, self.presets)) {
            Some(sentence) => sentence,
            None if waveforms.identical => FOR_NOTHING,
            None if *audible == 0 => FOR_SOUNDS,
            None => FOR_STEPS,
        };
        Ok(Comparison {
            listen_for: listen_for.into(),
            difference: match only_sounds_differ {
                true => "Same steps, other sounds".into(),
                false => tallies.difference(waveforms.identical),
            },
            identical: waveforms.identical,
            fingerprint: format!("{:016x}", waveforms.hash),
            misses_steps: pair.misses_steps,
            length_s: pair.length_s(),
            clock,
            sample_rate_hz: pair.spec.sample_rate,
            speed_unit: if input.world() == World::SOURCE { "u/s" } else { "m/s" },
            shows_torso: input.name() == TORSO_SCENARIO || aspects.first() == Some(&Aspect::Torso),
            audio_script: write_audio_script(&name, &pair, self.staging)?,
            clips: [0, 1].map(|side| Clip {
                file: file_names[side].clone(),
                sounds: tallies.sides[side].sounds(),
                tally: tallies.sides[side].in_full(),
                brief_tally: tallies.sides[side].brief(),
                level: pair.levels[side],
                reel_start_s: rounded(reel_starts_s[side], 6),
                waveform: waveforms.peaks[side].clone(),
            }),
            shown: Shown::record(&replay, &tallies)?,
            name,
        })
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

const AUDIO_DIRECTORY: &str = "page-audio";
/// A minute of 16-bit stereo at 48 kHz. The browser holds both clips in memory, several times over.
const LARGEST_CLIP_BYTES: u64 = 12_000_000;

/// A pair of clips as a script, which is the only way for a page on disk to get at their samples. With
/// those it switches between A and B on the same one; without, it streams the WAV files.
///
/// Gives the script's path from the page, unless the clips are too long for one.
fn write_audio_script(
    name: &str,
    pair: &Pair,
    staging: &mut Staging,
) -> anyhow::Result<Option<String>> {
    if pair.files[0].metadata()?.len() > LARGEST_CLIP_BYTES {
        return Ok(None);
    }
    let path = format!("{AUDIO_DIRECTORY}/{name}.js");
    let mut out = BufWriter::new(staging.create(&path)?);
    writeln!(out, "document.currentScript.dispatchEvent(new CustomEvent('clips', {{ detail: [")?;
    for mut file in &pair.files {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        writeln!(out, "'{}',", Base64Display::new(&bytes, &STANDARD))?;
    }
    writeln!(out, "] }}));")?;
    out.flush()?;
    Ok(Some(path))
}
