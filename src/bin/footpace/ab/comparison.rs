//! Everything that is made and said about one input. `web/data.js` has the page's view of it.

use footpace::{Preset, Rules, World};
use serde::Serialize;

use super::clock::Clock;
use super::differences::{Aspect, Differences};
use super::pair::Pair;
use super::reel::Reel;
use super::replay::Replay;
use super::shown::Shown;
use super::staging::Staging;
use super::tally::Tallies;
use super::{audio_script, subtitle};
use crate::input::Input;
use crate::level::{Level, LevelArgs};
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
    pub level: Level,
    reel_start_s: f64,
    waveform: Vec<u8>,
}

/// What the comparisons of one run share.
pub struct Production<'a> {
    pub renderers: &'a [Renderer; 2],
    pub level: LevelArgs,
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
        let pair = self.level.settle(&name, |gain_db| {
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
        let listen_for = match scenario.and_then(|it| subtitle::scripted(it, self.presets)) {
            Some(sentence) => sentence,
            None if waveforms.identical => subtitle::FOR_NOTHING,
            None if *audible == 0 => subtitle::FOR_SOUNDS,
            None => subtitle::FOR_STEPS,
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
            shown: Shown::record(&replay, &tallies)?,
            name,
        })
    }
}
