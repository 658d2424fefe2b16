//! Loads the conformance traces, and compares events with those expected.

use std::path::{Path, PathBuf};

use footpace::trace::TraceReader;
use footpace::{Event, Frame, Preset, Rules, World};
use serde::Deserialize;
use serde::de::DeserializeOwned;

const TIME_TOLERANCE_S: f64 = 1e-4;
const VOLUME_TOLERANCE: f32 = 1e-4;

/// A trace under one preset.
pub struct Case {
    pub rules: Rules,
    pub world: World,
    /// With their characters' numbers.
    pub frames: Vec<(u64, Frame)>,
    expected: PathBuf,
}

#[derive(Debug, Deserialize)]
struct ExpectedEvent {
    time: f64,
    character: u64,
    kind: String,
    surface: String,
    foot: String,
    volume: f32,
}

/// Every simulated trace, under each shooter preset.
pub fn simulated() -> impl Iterator<Item = Case> {
    csv_files("traces").into_iter().flat_map(|trace| {
        [Preset::Consistent, Preset::Legacy, Preset::Classic, Preset::Proposal].map(|preset| {
            let expected = root().join("expected").join(preset.name());
            Case::load(&trace, preset, expected.join(trace.file_name().unwrap()))
        })
    })
}

/// The traces whose events came from the game's own footstep code.
pub fn from_the_game() -> impl Iterator<Item = Case> {
    pairs_in("engine", |name| Preset::named(name.split('-').next().unwrap()).unwrap())
}

/// Repeated taps and chords.
pub fn tapping() -> impl Iterator<Item = Case> {
    pairs_in("tapping", |_| Preset::Consistent)
}

fn pairs_in(folder: &str, preset_of: fn(&str) -> Preset) -> impl Iterator<Item = Case> + use<> {
    csv_files(folder).into_iter().filter_map(move |trace| {
        let name = trace.file_stem()?.to_str().filter(|name| !name.ends_with(".expected"))?;
        Some(Case::load(&trace, preset_of(name), trace.with_extension("expected.csv")))
    })
}

/// Fails with the first wrong row of every case for which `run` gives other events than expected.
pub fn check(cases: impl Iterator<Item = Case>, mut run: impl FnMut(&Case) -> Vec<(u64, Event)>) {
    let results: Vec<_> = cases.map(|case| case.first_difference(&run(&case))).collect();
    let failures: Vec<_> = results.iter().flatten().map(String::as_str).collect();
    assert!(!results.is_empty(), "no cases");
    println!("{} of {} cases match", results.len() - failures.len(), results.len());
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

impl Case {
    pub fn load(trace: &Path, preset: Preset, expected: PathBuf) -> Self {
        let reader = TraceReader::open(trace, None).unwrap().checking_speeds();
        let world = reader.world();
        let frames = reader.collect::<Result<_, _>>().unwrap();
        Self { rules: preset.into(), world, frames, expected }
    }

    pub fn expected_rows<T: DeserializeOwned>(&self) -> Vec<T> {
        let mut reader = csv::Reader::from_path(&self.expected)
            .unwrap_or_else(|error| panic!("{}: {error}", self.expected.display()));
        reader.deserialize().collect::<Result<_, _>>().unwrap()
    }

    fn first_difference(&self, events: &[(u64, Event)]) -> Option<String> {
        let expected: Vec<ExpectedEvent> = self.expected_rows();
        let differs = |&index: &usize| match (expected.get(index), events.get(index)) {
            (Some(expected), Some((character, event))) => !expected.matches(*character, event),
            _ => true,
        };
        let index = (0..expected.len().max(events.len())).find(differs)?;
        let (path, line) = (self.expected.display(), index + 2);
        Some(format!("{path}:{line}: {:?}, but got {:?}", expected.get(index), events.get(index)))
    }
}

impl ExpectedEvent {
    fn matches(&self, character: u64, event: &Event) -> bool {
        self.character == character
            && self.kind == event.kind().name()
            && self.surface == event.surface().name()
            && self.foot == event.foot().name()
            && (self.time - event.time_s()).abs() <= TIME_TOLERANCE_S
            && (self.volume - event.volume()).abs() <= VOLUME_TOLERANCE
    }
}

pub fn root() -> PathBuf {
    crate::support::shared("conformance")
}

/// Sorted, and never empty.
pub fn csv_files(folder: &str) -> Vec<PathBuf> {
    let folder = root().join(folder);
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "csv"));
    files.sort();
    assert!(!files.is_empty(), "{} holds no traces", folder.display());
    files
}
