//! An order for files that is the same on every file system.

use super::vocabulary::{Meaning, meaning};
use super::words::{regroup, split};

/// A sort key that ignores letter case and puts `step_2` before `step_10`.
pub(in crate::bank) fn natural_order(path: &str) -> Vec<Vec<(usize, String)>> {
    let key = |word: String| match word.starts_with(|c: char| c.is_ascii_digit()) {
        true => (word.trim_start_matches('0').len(), word.trim_start_matches('0').to_owned()),
        false => (usize::MAX, word),
    };
    path.split('/').map(|part| split(&part.to_lowercase()).into_iter().map(key).collect()).collect()
}

/// What `wav/Wood1.wav` and `Ogg 44kHz/Wood1.ogg` have in common.
pub(in crate::bank) fn without_format(path: &str) -> String {
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let is_format = |word: &String| meaning(word) == Some(Meaning::Format);
    let folders = folders.split('/').map(|folder| {
        let mut words = regroup(&split(folder));
        if words.iter().any(is_format) {
            drop_format_words(&mut words, is_format);
        }
        words.join(" ")
    });
    folders
        .filter(|folder| !folder.is_empty())
        .chain([stem.to_owned()])
        .collect::<Vec<_>>()
        .join("/")
}

/// Takes out the format's words and the numbers next to them, as in `24 bit` and `mp 3`.
fn drop_format_words(words: &mut Vec<String>, is_format: impl Fn(&String) -> bool) {
    let is_figure = |word: &String| word.starts_with(char::is_numeric) || word == "k";
    let runs = words.chunk_by(|a, b| [a, b].iter().all(|word| is_format(word) || is_figure(word)));
    *words = runs.filter(|run| !run.iter().any(&is_format)).flatten().cloned().collect();
}
