//! Cutting a name into words.

use super::vocabulary::{Meaning, meaning};

/// No run of words is longer, and the search for them is quadratic.
const MAX_JOINED_BYTES: usize = 40;

/// In lower case, split at punctuation, at digits and in camel case: `SFXSandL1` is `sfx sand l 1`.
pub(super) fn split(name: &str) -> Vec<String> {
    // macOS stores an accent as a character of its own.
    let in_word = |c: char| c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c);
    let mut words = Vec::new();
    for run in name.split(|c| !in_word(c)).filter(|run| !run.is_empty()) {
        let letters: Vec<char> = run.chars().collect();
        let starts_word = |index: usize| {
            let (before, here) = (letters[index - 1], letters[index]);
            let ends_capitals = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            before.is_numeric() != here.is_numeric()
                || (here.is_uppercase() && (before.is_lowercase() || ends_capitals))
        };
        let mut start = 0;
        for end in (1..letters.len()).filter(|&index| starts_word(index)).chain([letters.len()]) {
            words.push(letters[start..end].iter().flat_map(|c| c.to_lowercase()).collect());
            start = end;
        }
    }
    words
}

/// Joins what belongs together (`side walk`) and parts what does not (`metalstep`).
pub(super) fn regroup(mut words: &[String]) -> Vec<String> {
    let mut regrouped = Vec::new();
    while let Some(first) = words.first() {
        // Any number of pieces, since odd capitals cut `gRaVeL` into four.
        let mut joins =
            (2..=words.len().min(8)).rev().map(|count| (count, words[..count].concat()));
        // `Wood_Land` is a landing, and no woodland. A lone S is a take's letter, and no plural.
        let stands_alone =
            |last: &str| last == "s" || matches!(meaning(last), Some(Meaning::Kind(_)));
        let known = |(count, word): &(usize, String)| {
            meaning(word).is_some() && !stands_alone(&words[count - 1])
        };
        let (count, word) = joins.find(known).unwrap_or((1, first.clone()));
        regrouped.extend(part(&word).into_iter().map(str::to_owned));
        words = &words[count..];
    }
    regrouped
}

fn part(word: &str) -> Vec<&str> {
    if word.len() > MAX_JOINED_BYTES {
        return vec![word];
    }
    known_parts(word).or_else(|| around_step(word)).unwrap_or_else(|| vec![word])
}

/// The fewest known words that make up `word`. Short ones turn up by chance, so of those only a
/// foot's letter at the end counts.
fn known_parts(word: &str) -> Option<Vec<&str>> {
    if meaning(word).is_some() {
        return Some(vec![word]);
    }
    let mut parts_up_to: Vec<Option<Vec<&str>>> = vec![None; word.len() + 1];
    parts_up_to[0] = Some(Vec::new());
    for end in 1..=word.len() {
        let extend = |start: usize| {
            let (before, last) = (parts_up_to[start].as_ref()?, word.get(start..end)?);
            let counts = match meaning(last)? {
                Meaning::Foot(_) => last.len() >= 3 || (end == word.len() && start >= 3),
                Meaning::Step => true,
                _ => last.len() >= 3,
            };
            counts.then(|| [before.as_slice(), &[last]].concat())
        };
        parts_up_to[end] = (0..end).filter_map(extend).min_by_key(Vec::len);
    }
    parts_up_to.pop().flatten()
}

/// An unknown word joined to "step", as in `goostep`.
fn around_step(word: &str) -> Option<Vec<&str>> {
    ["footsteps", "footstep", "steps", "step"].into_iter().find_map(|step| {
        let (before, after) = word.split_once(step)?;
        let sides = [before, after].into_iter().filter(|side| !side.is_empty());
        // Leaves `steppe` whole.
        sides
            .clone()
            .all(|side| side.len() >= 3)
            .then(|| sides.flat_map(part).chain([step]).collect())
    })
}
