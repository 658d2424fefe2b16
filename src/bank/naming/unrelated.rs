//! Telling footsteps from the other sounds that packs and games keep beside them.

use std::collections::BTreeSet;

use super::Name;
use super::clues::Clues;
use super::vocabulary::Meaning;
use crate::EventKind;

/// Why the file seems to be no footstep.
///
/// `among_steps`: others in its folder are named as steps. `step_prefixes`: their vendor's words.
pub(super) fn cause(
    name: &Name,
    among_steps: bool,
    step_prefixes: &BTreeSet<&str>,
) -> Option<String> {
    // `Music` is a folder of music, but `Acme Music Footsteps` is a title.
    let is_plain = |folder: &&Clues| folder.unknown_words.is_empty() && !folder.has(Meaning::Pack);
    let folders = || name.folders.iter().filter(is_plain);
    let folder_no_take = folders().find_map(|folder| folder.word_for(Meaning::NoTake));
    // Asset stores keep a pack's real sounds under `Demo`.
    let folder_no_take = folder_no_take.filter(|word| !word.starts_with("demo"));
    if let Some(word) = name.file.word_for(Meaning::NoTake).or(folder_no_take) {
        return Some(format!("not a single step, by its name (`{word}`)"));
    }
    let other_sound = std::iter::once(&name.file)
        .chain(folders())
        .take_while(|part| !part.has(Meaning::Step))
        .find_map(|part| part.word_for(Meaning::OtherSound));
    if let Some(word) = other_sound {
        return Some(format!("not a footstep, by its name (`{word}`)"));
    }
    (among_steps && !name.file.is_about_feet() && !could_be_a_step(name, step_prefixes))
        .then(|| "not named as a footstep, unlike others in its folder".into())
}

/// `Acme_Gravel_01` and `goo1` could be. `metalPot1` and `impactWood_heavy_000` are not.
fn could_be_a_step(name: &Name, step_prefixes: &BTreeSet<&str>) -> bool {
    let file = &name.file;
    let strange_words: Vec<_> = file
        .unknown_words
        .iter()
        .filter(|(word, _)| !step_prefixes.contains(word.as_str()))
        .collect();
    if file.kind() == Some(EventKind::Impact) {
        return strange_words.is_empty() && !file.has(Meaning::Description);
    }
    match strange_words[..] {
        [] => true,
        [(_, follows_surface)] => !follows_surface && (file.is_numbered || file.surface.is_some()),
        _ => false,
    }
}
