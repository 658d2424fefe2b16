//! A bank's takes and its layers', each with a name to show.

use std::collections::BTreeMap;

use footpace::bank::{Bank, LoadReport, LoadedFile, TakeLabel};

use crate::output;

pub struct Listed<'a> {
    pub label: TakeLabel,
    pub layer: Option<&'a str>,
    /// Its file's, or a number in a built-in set.
    pub name: String,
    pub length_s: f32,
    pub file: Option<&'a LoadedFile>,
}

/// In the order of the bank's takes, and then of each layer's.
pub fn takes<'a>(bank: &'a Bank, report: &'a LoadReport) -> Vec<Listed<'a>> {
    let layers = bank.layers().iter().map(|layer| (Some(layer.name()), layer.takes()));
    let (mut files, mut listed) = (report.loaded().iter(), Vec::new());
    for (layer, takes) in std::iter::once((None, bank.clone())).chain(layers) {
        let mut counts = BTreeMap::<TakeLabel, usize>::new();
        for (label, samples, rate_hz) in takes.takes() {
            let (file, count) = (files.next(), counts.entry(label).or_default());
            *count += 1;
            let name = file
                .map_or(format!("{} {count}", label.kind().name()), |f| output::one_line(f.name()));
            let length_s = samples.len() as f32 / rate_hz as f32;
            listed.push(Listed { label, layer, name, length_s, file });
        }
    }
    listed
}

impl Listed<'_> {
    pub fn cut_at_s(&self) -> Option<f32> {
        self.file?.cut_at_s()
    }

    pub fn never_plays(&self) -> bool {
        self.file.is_some_and(LoadedFile::never_plays)
    }

    /// With its place in a walk, which tells it from the other steps of that file.
    pub fn full_name(&self) -> String {
        self.cut_at_s().map_or(self.name.clone(), |at_s| format!("{} at {at_s:.2} s", self.name))
    }

    /// `wood run`, or `layer gear, wood run`.
    pub fn purpose(&self) -> String {
        let layer = self.layer.map(|layer| format!("layer {}, ", output::one_line(layer)));
        format!("{}{}", layer.unwrap_or_default(), self.label)
    }
}

/// Each name once, and only the first few unless `all` are wanted.
pub fn joined<'a>(names: impl Iterator<Item = &'a str>, all: bool) -> String {
    const SHOWN: usize = 3;
    let mut seen = std::collections::BTreeSet::new();
    let mut names: Vec<_> = names.filter(|name| seen.insert(*name)).collect();
    if !all && names.len() > SHOWN {
        names.splice(SHOWN.., ["..."]);
    }
    names.join(", ")
}
