//! A bank's takes and its layers', each with a name to show.

use std::collections::BTreeMap;
use std::fmt;

use super::report::{LoadReport, LoadedFile};
use crate::accessors::getters;
use crate::bank::{Bank, TakeLabel};
use crate::file::one_line;

/// One of [`LoadReport::takes`]. It displays as its file's name, with its place if it was cut from a walk.
#[derive(Clone, Debug)]
pub struct ListedTake<'a> {
    pub(super) label: TakeLabel,
    pub(super) layer: Option<&'a str>,
    /// Its file's, or else a number.
    pub(super) name: String,
    pub(super) length_s: f32,
    pub(super) file: Option<&'a LoadedFile>,
}

impl LoadReport {
    /// The takes of the bank that this loaded, and then those of each layer. With an empty report,
    /// as for a built-in bank, they are numbered.
    pub fn takes<'a>(&'a self, bank: &'a Bank) -> Vec<ListedTake<'a>> {
        let layers = bank.layers().iter().map(|layer| (Some(layer.name()), layer.takes()));
        let (mut files, mut listed) = (self.loaded.iter(), Vec::new());
        for (layer, takes) in std::iter::once((None, bank.clone())).chain(layers) {
            let mut counts = BTreeMap::<TakeLabel, usize>::new();
            for (label, samples, rate_hz) in takes.takes() {
                let (file, count) = (files.next(), counts.entry(label).or_default());
                *count += 1;
                let name =
                    file.map_or(format!("{} {count}", label.kind.name()), |it| one_line(&it.name));
                let length_s = samples.len() as f32 / rate_hz as f32;
                listed.push(ListedTake { label, layer, name, length_s, file });
            }
        }
        listed
    }
}

impl<'a> ListedTake<'a> {
    getters! {
        /// What it is played for.
        label -> TakeLabel = label;
        /// The layer that it is in, if any.
        layer -> Option<&'a str> = layer;
    }

    /// See [`LoadedFile::never_plays`].
    pub fn never_plays(&self) -> bool {
        self.file.is_some_and(LoadedFile::never_plays)
    }

    /// Its layer and label for people, such as `wood run` or `layer gear, wood run`.
    pub fn purpose(&self) -> String {
        let layer = self.layer.map(|layer| format!("layer {}, ", one_line(layer)));
        format!("{}{}", layer.unwrap_or_default(), self.label)
    }

    pub(super) fn cut_at_s(&self) -> Option<f32> {
        self.file?.cut_at_s
    }
}

impl fmt::Display for ListedTake<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.cut_at_s().map_or(Ok(()), |at_s| write!(f, " at {at_s:.2} s"))
    }
}
