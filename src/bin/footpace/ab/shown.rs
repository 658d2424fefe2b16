//! Which characters the page shows, and in how much detail.

use serde::Serialize;

use super::replay::Replay;
use super::tally::Tallies;
use super::track::{Budget, Recorder, Track};

const MOST_CHARACTERS: usize = 16;
/// These two are for each side, and are shared among the characters.
const MOST_SAMPLES: usize = 16_000;
const MOST_MARKS: usize = 8_000;

#[derive(Serialize)]
pub struct Shown {
    pub characters: Vec<Character>,
    /// Sentences on what did not fit.
    left_out: Vec<String>,
}

#[derive(Serialize)]
pub struct Character {
    /// As text, since JavaScript's numbers cannot hold them all.
    number: String,
    sounds: [u64; 2],
    pub tracks: [Track; 2],
}

impl Shown {
    pub fn record(replay: &Replay, tallies: &Tallies, length_s: f64) -> anyhow::Result<Self> {
        let everyone = tallies.characters();
        let shown = &everyone[..everyone.len().min(MOST_CHARACTERS)];
        let shares = shown.len().max(1);
        let budget = Budget {
            sample_s: length_s / (MOST_SAMPLES / shares) as f64,
            marks: MOST_MARKS / shares,
        };
        let both_sides = |_| [(); 2].map(|()| Recorder::new(budget));
        let mut recorders: Vec<_> = shown.iter().map(both_sides).collect();
        replay.run(|replayed| {
            if let Some(index) = shown.iter().position(|&(number, _)| number == replayed.character)
            {
                recorders[index][replayed.side].record(replayed, &replay.rules[replayed.side]);
            }
        })?;
        let left_out = what_is_left_out(everyone.len(), recorders.as_flattened(), budget);
        let characters = shown.iter().zip(recorders).map(|(&(number, sounds), recorders)| {
            let tracks = recorders.map(|recorder| recorder.track);
            Character { number: number.to_string(), sounds, tracks }
        });
        Ok(Self { characters: characters.collect(), left_out })
    }
}

fn what_is_left_out(characters: usize, recorders: &[Recorder], budget: Budget) -> Vec<String> {
    let mut sentences = Vec::new();
    if characters > MOST_CHARACTERS {
        sentences.push(format!(
            "Of {characters} characters, the menu has the {MOST_CHARACTERS} whose counts differ most."
        ));
    }
    if characters > 1 {
        sentences.push("The curves and marks are one character's; the sound is everyone's.".into());
    }
    if recorders.iter().any(|recorder| recorder.merged_frames) {
        let sample_ms = (budget.sample_s * 1e3).ceil();
        sentences.push(format!("The curves keep the fastest frame of every {sample_ms} ms."));
    }
    let ends_s = recorders.iter().filter_map(|recorder| recorder.marks_end_s);
    if let Some(end_s) = ends_s.min_by(f64::total_cmp) {
        sentences.push(format!(
            "Marks stop after {} decisions a character, the earliest at {end_s:.0} s; \
             “footpace events --explain” lists them all.",
            budget.marks
        ));
    }
    sentences
}
