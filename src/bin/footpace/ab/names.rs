//! What the clips of each input are called.

use std::collections::HashSet;

/// Leaves room for a number and an extension within the usual 255.
const LONGEST_STEM_BYTES: usize = 200;

/// Hands out names that differ even on a file system that ignores case.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
}

impl Names {
    /// `wanted`, or else `wanted-2`, `wanted-3` and so on.
    pub fn claim(&mut self, wanted: &str) -> String {
        let stem = wanted.replace(|c: char| c.is_control() || c == '/' || c == '\\', "_");
        let stem = &stem[..stem.floor_char_boundary(LONGEST_STEM_BYTES)];
        let mut name = stem.to_owned();
        let mut number = 1;
        while !self.taken.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
