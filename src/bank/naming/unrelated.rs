//! Telling footsteps from the other sounds that packs and games keep beside them.

use std::collections::{BTreeMap, BTreeSet};

use super::clues::Clues;
use super::marks::Marks;
use super::name::{Name, words_beside_surfaces};
use super::vocabulary::Meaning;
use crate::EventKind;

/// For each file, why it seems to be no footstep, if it does.
pub(super) fn causes(names: &[Name], pack: &Clues) -> Vec<Option<String>> {
    let vendor_words = words_beside_surfaces(names.iter().filter(|name| name.file.is_about_feet()));
    // Each folder that has files named as steps, and the prefixes of those that name a surface too.
    let mut step_prefixes = BTreeMap::<&str, BTreeSet<&str>>::new();
    for Name { folder_path, file, .. } in names.iter().filter(|name| name.file.has(Meaning::Step)) {
        let prefix = file.prefix.as_deref().filter(|_| file.surface.is_some());
        step_prefixes.entry(folder_path).or_default().extend(prefix);
    }
    let others = names.iter().filter(|name| dragging_word(name).is_none());
    let step_words = others.filter(|name| by_its_own_words(name).is_none());
    let step_words: BTreeSet<_> = step_words.flat_map(Name::unknown_words).collect();
    let cause = |name: &Name| {
        by_its_own_words(name).or_else(|| {
            if let Some(word) = dragging_word(name) {
                // The chair of `chair_drag`, and the crate of `wood_crate_scrape`.
                let thing = name.file.further_words().find(|word| !step_words.contains(word));
                return thing
                    .map(|thing| format!("not a footstep, by its name (`{thing}`, `{word}`)"));
            }
            let prefixes = step_prefixes.get(name.folder_path)?;
            (!fits_among_steps(&name.file, prefixes, &vendor_words))
                .then(|| "not named as a footstep, unlike others in its folder".into())
        })
    };
    let causes: Vec<_> = names.iter().map(cause).collect();
    let Some(marks) = Marks::find(names, &causes, pack) else { return causes };
    names.iter().zip(causes).map(|(name, cause)| cause.or_else(|| marks.cause(name))).collect()
}

/// A word for a scuff or a stroke, in a name that does not say what made it.
fn dragging_word<'a>(name: &'a Name) -> Option<&'a str> {
    let word = |kind| name.file.word_for(Meaning::Kind(kind));
    let is_marked = name.file.is_about_feet() || name.plain_folders().any(Clues::is_mark);
    word(EventKind::Scuff).or(word(EventKind::Stroke)).filter(|_| !is_marked)
}

pub(super) fn no_single_step(word: &str) -> String {
    format!("not a single step, by its name (`{word}`)")
}

fn by_its_own_words(name: &Name) -> Option<String> {
    let folder_no_take = name.plain_folders().find_map(|folder| folder.word_for(Meaning::NoTake));
    // Asset stores keep a pack's real sounds under `Demo`.
    let folder_no_take = folder_no_take.filter(|word| !word.starts_with("demo"));
    // A loop of steps can be cut up, but a loop of water is a river.
    let sequence = name.sequence_word().filter(|_| !name.parts().any(Clues::is_mark));
    if let Some(word) = name.file.word_for(Meaning::NoTake).or(folder_no_take).or(sequence) {
        return Some(no_single_step(word));
    }
    std::iter::once(&name.file)
        .chain(name.plain_folders())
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
    let is_strange = |word: &str| !vendor_words.contains(word);
    let strange = file.unknown_words.iter().filter(|(word, _)| is_strange(word)).count();
    match file.kind() {
        Some(EventKind::Impact) => strange == 0 && !file.has(Meaning::Description),
        _ if file.prefix.as_deref().is_some_and(|prefix| step_prefixes.contains(prefix)) => false,
        _ if file.surface.is_some() => strange <= 1 && !file.further_words().any(is_strange),
        _ => strange <= file.is_numbered.into(),
    }
}
