//! Which characters the page shows, and in how much detail.

use std::collections::BTreeSet;

use serde::{Serialize, Serializer};

use super::clips::Clips;
use super::differences::{Aspect, is_marked};
use super::replay::Replay;
use super::tally::{Part, Tallies};
use super::track::{Budget, Recorder, Track};

const USUAL_CHARACTERS: usize = 16;
/// The menu grows to this for characters who differ.
const MOST_CHARACTERS: usize = 64;
/// These two are for each side, and are shared among up to the usual number of characters.
const MOST_SAMPLES: usize = 16_000;
const MOST_MARKS: usize = 8_000;
const SHORTEST_SAMPLE_S: f64 = 1e-4;

#[derive(Serialize)]
pub struct Shown {
    pub characters: Vec<Character>,
    /// Sentences on what did not fit.
    left_out: Vec<String>,
}

#[derive(Serialize)]
pub struct Character {
    #[serde(serialize_with = "as_text")]
    pub number: u64,
    sounds: [u64; 2],
    differences: u64,
    aspects: BTreeSet<Aspect>,
    pub tracks: [Track; 2],
    pub alone: Option<Clips>,
}

/// JavaScript's numbers cannot hold them all.
fn as_text<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl Shown {
    /// The characters in `wanted` come first, and then those who differ most.
    pub fn record(replay: &Replay, tallies: &Tallies, wanted: &[u64]) -> anyhow::Result<Self> {
        let mut everyone = tallies.characters();
        everyone.sort_by_key(|(number, _)| !wanted.contains(number));
        let differing = everyone.iter().filter(|(_, part)| differs(part)).count();
        let room = differing.clamp(USUAL_CHARACTERS, MOST_CHARACTERS).max(wanted.len());
        let shown = &everyone[..everyone.len().min(room)];
        let shares = shown.len().clamp(1, USUAL_CHARACTERS);
        let both_sides = |(_, Part { stay_s, .. }): &(u64, &Part)| {
            let sample_s = (stay_s.end() - stay_s.start()) / (MOST_SAMPLES / shares) as f64;
            let budget =
                Budget { sample_s: sample_s.max(SHORTEST_SAMPLE_S), marks: MOST_MARKS / shares };
            [0, 1].map(|side| Recorder::new(side, budget))
        };
        let mut recorders: Vec<_> = shown.iter().map(both_sides).collect();
        let mut differences = vec![0; shown.len()];
        replay.run(|replayed| {
            if let Some(index) = shown.iter().position(|&(number, _)| number == replayed.character)
            {
                differences[index] += u64::from(replayed.is_in_clips() && is_marked(replayed));
                for (recorder, rules) in recorders[index].iter_mut().zip(replay.rules) {
                    recorder.record(replayed, rules, differences[index]);
                }
            }
        })?;
        let mut left_out = Vec::from_iter(who_is_left_out(everyone.len(), differing, shown.len()));
        left_out.extend(what_is_left_out(recorders.as_flattened()));
        let characters = shown.iter().zip(recorders).map(|((number, part), recorders)| Character {
            number: *number,
            sounds: part.sounds,
            differences: part.differences.marked,
            aspects: part.differences.aspects.clone(),
            tracks: recorders.map(|recorder| recorder.track),
            alone: None,
        });
        Ok(Self { characters: characters.collect(), left_out })
    }
}

fn differs(part: &Part) -> bool {
    !part.differences.aspects.is_empty()
}

fn who_is_left_out(characters: usize, differing: usize, shown: usize) -> Option<String> {
    let which = match differing {
        0 => format!("the first {shown}, since none differs"),
        _ if differing > shown => format!("the {shown} that differ most, of {differing}"),
        _ => format!("{shown}, with all that differ"),
    };
    (characters > shown).then(|| format!("Of {characters} characters, the menu has {which}."))
}

fn what_is_left_out(recorders: &[Recorder]) -> Vec<String> {
    let mut sentences = Vec::new();
    let merged = recorders.iter().filter(|recorder| recorder.merged_frames);
    if let Some(sample_s) = merged.map(|recorder| recorder.budget.sample_s).reduce(f64::max) {
        let sample_ms = (sample_s * 1e3).ceil();
        sentences.push(format!("The curves keep the fastest frame of up to {sample_ms} ms."));
    }
    let earliest_s =
        |end_s: fn(&Recorder) -> Option<f64>| recorders.iter().filter_map(end_s).reduce(f64::min);
    let ends_s = [
        ("are the same on both sides", earliest_s(|recorder| recorder.marks_end_s)),
        ("differ", earliest_s(|recorder| recorder.differences_end_s)),
    ];
    for (which, end_s) in ends_s {
        sentences.extend(end_s.map(|end_s| {
            format!(
                "Marks stop for decisions that {which}, the earliest at {end_s:.0} s; \
                 a later --from shows the rest."
            )
        }));
    }
    sentences
}
