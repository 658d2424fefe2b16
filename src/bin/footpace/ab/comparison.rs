//! Everything that is made and said about one input. `web/data.js` has the page's view of it.

use footpace::{Rules, World};
use serde::Serialize;

use super::audio_script;
use super::pair::Pair;
use super::reel::Reel;
use super::replay::Replay;
use super::shown::Shown;
use super::staging::Staging;
use super::tally::Tallies;
use crate::input::Input;
use crate::level::{Level, LevelArgs};
use crate::output::rounded;
use crate::renderer::Renderer;

const TORSO_SCENARIO: &str = "torso";
const LISTEN_FOR_ANYTHING: &str =
    "Listen for steps that only one side plays, and for changes of volume or rhythm.";
const LISTEN_FOR_SOUNDS: &str =
    "Both sides take the same steps, so listen to the sounds themselves.";

#[derive(Serialize)]
pub struct Comparison {
    pub name: String,
    listen_for: String,
    pub difference: String,
    identical: bool,
    #[serde(skip)]
    pub misses_steps: bool,
    length_s: f64,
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
    pub level: Level,
    reel_start_s: f64,
    waveform: Vec<u8>,
}

/// What the comparisons of one run share.
pub struct Production<'a> {
    pub renderers: &'a [Renderer; 2],
    pub level: LevelArgs,
    pub rules: &'a [Rules; 2],
    pub from_s: f64,
    pub staging: &'a mut Staging,
    pub reel: &'a mut Reel,
}

impl Production<'_> {
    /// Writes the input's files, adds it to the reel, and describes it.
    pub fn compare(&mut self, input: &Input, name: String) -> anyhow::Result<Comparison> {
        let file_names = ["a", "b"].map(|side| format!("{name}.{side}.wav"));
        let files = [self.staging.create(&file_names[0])?, self.staging.create(&file_names[1])?];
        let pair = self.level.settle(&name, |gain_db| {
            let pair = Pair::render(self.renderers, input, self.rules, gain_db, &files)?;
            let louder = pair.levels.iter().filter_map(|level| level.lufs).reduce(f64::max);
            Ok((pair, louder))
        })?;
        let reel_starts_s = self.reel.append(&pair)?;
        let waveforms = pair.waveforms()?;
        let replay = Replay { input, rules: self.rules, from_s: self.from_s };
        let tallies = Tallies::count(&replay)?;
        let scenario = input.scenario();
        let listen_for = scenario.map(|scenario| scenario.listen_for());
        let [a, b] = self.renderers.each_ref().map(|renderer| &renderer.sounds.name);
        let only_sounds_differ = a != b && self.rules[0] == self.rules[1] && !waveforms.identical;
        let listen_for = if only_sounds_differ { Some(LISTEN_FOR_SOUNDS) } else { listen_for };
        Ok(Comparison {
            listen_for: listen_for
                .filter(|text| !text.is_empty())
                .unwrap_or(LISTEN_FOR_ANYTHING)
                .into(),
            difference: match only_sounds_differ {
                true => "Same steps, other sounds".into(),
                false => tallies.difference(waveforms.identical),
            },
            identical: waveforms.identical,
            misses_steps: pair.misses_steps,
            length_s: pair.length_s(),
            sample_rate_hz: pair.spec.sample_rate,
            speed_unit: if input.world() == World::SOURCE { "u/s" } else { "m/s" },
            shows_torso: input.name() == TORSO_SCENARIO,
            audio_script: audio_script::write(&name, &pair, self.staging)?,
            clips: [0, 1].map(|side| Clip {
                file: file_names[side].clone(),
                sounds: tallies.sides[side].sounds(),
                tally: tallies.sides[side].in_full(),
                brief_tally: tallies.sides[side].brief(),
                level: pair.levels[side],
                reel_start_s: rounded(reel_starts_s[side], 6),
                waveform: waveforms.peaks[side].clone(),
            }),
            shown: Shown::record(&replay, &tallies, pair.length_s())?,
            name,
        })
    }
}
