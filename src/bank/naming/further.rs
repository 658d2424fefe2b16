//! A take with a further word, beside plain ones, is another sound: `wood_run_release` and `wood_run`.

use std::collections::BTreeMap;

use super::name::Name;
use super::vocabulary::Meaning;
use crate::Surface;
use crate::bank::label::UNNAMED_SURFACE;

/// These mean little by themselves, and are never a floor.
const TURNS: [&str; 7] = ["in", "out", "up", "down", "start", "stop", "end"];

/// Gives the cause for which a name is left out, among these takes with their surfaces.
pub(super) fn judge<'a>(
    takes: impl Iterator<Item = (&'a Name<'a>, Surface)>,
) -> impl Fn(&'a Name<'a>) -> Option<String> {
    let place = |it: &'a Name| (it.folder_path, it.known_surface(), it.file.kind(), it.file.gait());
    let floors: BTreeMap<_, _> = takes.map(|(it, floor)| ((place(it), words(it)), floor)).collect();
    move |name| {
        let (words, file) = (words(name), &name.file);
        // Beside takes with no floor, the word may be one.
        let may_be_a_floor = file.is_numbered || file.has(Meaning::Step);
        let (_, word) = words.iter().enumerate().find(|&(count, word)| {
            floors.get(&(place(name), words[..count].to_vec())).is_some_and(|&floor| {
                let is_further = file.further_words().any(|it| it == *word)
                    && !(floor == UNNAMED_SURFACE && may_be_a_floor);
                (is_further || TURNS.contains(word)) && file.prefix.as_deref() != Some(word)
            })
        })?;
        (name.known_surface().is_some() || file.is_about_feet())
            .then(|| format!("another sound than the takes without `{word}` beside it"))
    }
}

fn words<'a>(name: &'a Name) -> Vec<&'a str> {
    let unknown = name.file.unknown_words.len();
    let all = name.file.all_words().enumerate();
    all.filter(|(index, word)| *index < unknown || TURNS.contains(word))
        .map(|(_, word)| word)
        .collect()
}
