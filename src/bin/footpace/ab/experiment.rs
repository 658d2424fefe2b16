//! What a run compares: the names of its two sides, and an id for its clips.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use serde::Serialize;

use super::comparison::Comparison;

#[derive(Hash, Serialize)]
pub struct Names {
    /// Each names what it may differ in.
    pub sides: [String; 2],
    pub rules: [String; 2],
    sounds: [String; 2],
}

impl Names {
    pub fn new(rules: [&Path; 2], sounds: [&Path; 2], compares_sounds: bool) -> Self {
        let (rules, sounds) = (labels(rules), labels(sounds));
        let sides = match compares_sounds {
            false => rules.clone(),
            true if rules[0] == rules[1] => sounds.clone(),
            true => [0, 1].map(|side| format!("{} with {}", rules[side], sounds[side])),
        };
        Self { sides, rules, sounds }
    }

    /// The same for the same names and clips. Its prefix keeps it text in a spreadsheet.
    pub fn experiment_id(&self, comparisons: &[Comparison]) -> String {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        for Comparison { name, clips, .. } in comparisons {
            (name, &clips.fingerprint).hash(&mut hasher);
        }
        format!("ab-{:016x}", hasher.finish())
    }
}

/// The page gets shared, so it names folders only where the last parts are the same.
fn labels(paths: [&Path; 2]) -> [String; 2] {
    let needs_folders = paths[0] != paths[1] && paths[0].file_name() == paths[1].file_name();
    paths.map(|path| {
        let name = path.file_name().filter(|_| !needs_folders);
        name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    })
}
