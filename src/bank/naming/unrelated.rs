//! Telling footsteps from the other sounds that packs and games keep beside them.

use std::collections::{BTreeMap, BTreeSet};

use super::clues::Clues;
use super::name::{Name, words_beside_surfaces};
use super::vocabulary::Meaning;
use crate::EventKind;

/// For each file, why it seems to be no footstep, if it does.
pub(super) fn causes(names: &[Name]) -> Vec<Option<String>> {
    let vendor_words = words_beside_surfaces(names.iter().filter(|name| name.file.is_about_feet()));
    // Each folder that has files named as steps, and the prefixes of those that name a surface too.
    let mut step_prefixes = BTreeMap::<&str, BTreeSet<&str>>::new();
    for Name { folder_path, file, .. } in names.iter().filter(|name| name.file.has(Meaning::Step)) {
        let prefix = file.prefix.as_deref().filter(|_| file.surface.is_some());
        step_prefixes.entry(folder_path).or_default().extend(prefix);
    }
    let cause = |name: &Name| {
        by_its_own_words(name).or_else(|| {
            let prefixes = step_prefixes.get(name.folder_path)?;
            (!fits_among_steps(&name.file, prefixes, &vendor_words))
                .then(|| "not named as a footstep, unlike others in its folder".into())
        })
    };
    names.iter().map(cause).collect()
}

fn by_its_own_words(name: &Name) -> Option<String> {
    // `Music` is a folder of music, but `Acme Music Footsteps` is a title.
    let is_plain = |folder: &&Clues| folder.unknown_words.is_empty() && !folder.has(Meaning::Pack);
    let folders = || name.folders.iter().filter(is_plain);
    let folder_no_take = folders().find_map(|folder| folder.word_for(Meaning::NoTake));
    // Asset stores keep a pack's real sounds under `Demo`.
    let folder_no_take = folder_no_take.filter(|word| !word.starts_with("demo"));
    if let Some(word) = name.file.word_for(Meaning::NoTake).or(folder_no_take) {
        return Some(format!("not a single step, by its name (`{word}`)"));
    }
    std::iter::once(&name.file)
        .chain(folders())
        .take_while(|part| !part.has(Meaning::Step))
        .find_map(|part| part.word_for(Meaning::OtherSound))
        .map(|word| format!("not a footstep, by its name (`{word}`)"))
}

/// `Acme_Gravel_01` and `goo1` do. `metalPot1` and `impactWood_heavy_000` do not, nor does
/// `game_flow_water` beside `game_water_footstep`: that maker says so when it is a step.
fn fits_among_steps(
    file: &Clues,
    step_prefixes: &BTreeSet<&str>,
    vendor_words: &BTreeSet<&str>,
) -> bool {
    if file.is_about_feet() {
        return true;
    }
    let strange_words: Vec<_> = file
        .unknown_words
        .iter()
        .filter(|(word, _)| !vendor_words.contains(word.as_str()))
        .collect();
    if file.kind() == Some(EventKind::Impact) {
        return strange_words.is_empty() && !file.has(Meaning::Description);
    }
    match strange_words[..] {
        _ if file.prefix.as_deref().is_some_and(|prefix| step_prefixes.contains(prefix)) => false,
        [] => true,
        [(_, follows_surface)] => !follows_surface && (file.is_numbered || file.surface.is_some()),
        _ => false,
    }
}
