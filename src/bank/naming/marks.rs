//! Where a pack marks its footsteps, by a folder or in their names, the rest need a reason to stay.
//!
//! A file is marked if its name, or a folder's, has a word for a step or a gait. With no marks, or
//! one `footsteps` folder around everything, all stay. Outside such a folder, only plain names for
//! what feet do stay, such as `land1`. Among marked names, an unknown word with no take number goes
//! (`gasp`), and so does a name unlike the steps'. If the pack also has two or more other sounds,
//! unknown surfaces go too (`armor1`), and known ones if marked files beside them name two or more.
//!
//! An unmarked `jump` or `fall` that names no surface is taken for a grunt, if its folder also
//! holds sounds that are no footsteps.

use std::collections::{BTreeMap, BTreeSet};

use super::clues::Clues;
use super::name::Name;
use super::vocabulary::Meaning;
use crate::{EventKind, Surface};

/// With this many other sounds, a folder is a game's and no pack of footsteps with one stray.
const CROWD: usize = 2;
/// A word that stands beside this many surfaces is a vendor's.
const SURFACES_OF_A_VENDOR: usize = 3;

type Words<'a> = BTreeSet<&'a str>;

pub(super) struct Marks<'a> {
    /// The outer folders that hold every file, and so tell none apart.
    shared_depth: usize,
    /// A folder that is called nothing but "footsteps".
    step_folder: Option<&'a str>,
    /// The folders with files that are marked in their own names.
    marked_folders: Words<'a>,
    /// Whether the steps of several surfaces say "step", so that the maker has a habit of it.
    is_consistent: bool,
    /// Unknown words that the footsteps use too.
    familiar: Words<'a>,
    /// The words of each sound that is plainly something else, by folder.
    strays: BTreeMap<&'a str, BTreeSet<Words<'a>>>,
}

impl<'a> Marks<'a> {
    /// `None` if the pack marks nothing, or everything. `causes` are those found so far.
    pub fn find(names: &'a [Name<'a>], causes: &[Option<String>], pack: &Clues) -> Option<Self> {
        let shared_depth = shared_depth(names);
        let kept = || names.iter().zip(causes).filter(|(_, c)| c.is_none()).map(|(name, _)| name);
        let marked: Vec<_> =
            kept().filter(|name| own_parts(name, shared_depth).any(Clues::is_mark)).collect();
        let step_folder = marked.iter().find_map(|name| {
            let folders = own_parts(name, shared_depth).skip(1);
            let found = folders.zip(name.folder_path.rsplit('/')).find(|(f, _)| only_says_step(f));
            found.map(|(_, folder)| folder)
        });
        let mut shared = marked.first()?.folders.iter().rev().take(shared_depth).chain([pack]);
        if step_folder.is_none() && shared.any(only_says_step) {
            return None;
        }
        let named = marked.iter().filter(|name| name.file.is_mark());
        let mut familiar = vendor_words(kept());
        familiar.extend(marked.iter().flat_map(|name| name.unknown_words()));
        let marked_folders = named.map(|name| name.folder_path).collect();
        let spelt_out = marked.iter().filter(|name| name.file.has(Meaning::Step));
        let surfaces: BTreeSet<_> = spelt_out.filter_map(|name| name.known_surface()).collect();
        let (is_consistent, strays) = (surfaces.len() > 1, BTreeMap::new());
        let mut marks =
            Self { shared_depth, step_folder, marked_folders, is_consistent, familiar, strays };
        marks.find_strays(names, causes, &marked);
        Some(marks)
    }

    /// Why the file is taken for something else, if it is.
    pub fn cause(&self, name: &Name) -> Option<String> {
        let folder = self.step_folder.filter(|_| !self.marked_folders.contains(name.folder_path));
        (!self.is_marked(name) && !self.stays(name, folder.is_some())).then(|| match folder {
            Some(folder) => format!("not named as a footstep, and outside the folder `{folder}`"),
            None => "not named as a footstep, unlike others in the pack".into(),
        })
    }

    fn stays(&self, name: &Name, is_outside: bool) -> bool {
        let is_among_steps = self.marked_folders.contains(name.folder_path);
        let neighbours = self.strays.get(name.folder_path);
        let is_crowded = match is_among_steps {
            true => neighbours.map_or(0, BTreeSet::len) >= CROWD,
            false => self.strays.values().map(BTreeSet::len).sum::<usize>() >= CROWD,
        };
        let is_plain = self.strange_words(name).next().is_none();
        let kind = name.parts().find_map(Clues::kind);
        match (self.names_surface(name), kind) {
            (true, None) if is_outside => is_plain && neighbours.is_none(),
            (_, Some(EventKind::Impact)) if is_outside => false,
            (true, _) if is_outside => is_plain,
            (true, None) if is_among_steps && is_crowded && self.is_consistent => false,
            // `water_through` is water, but `world/water` and `env_water` are someone else's.
            (true, _) => {
                is_among_steps || !is_crowded || self.strange_words(name).all(|(_, after)| *after)
            }
            // With no surface to its name, a jump or a fall is as likely to be a grunt.
            (false, Some(EventKind::Jump | EventKind::Impact)) => {
                let has_own_folder = name.folders.first().is_some_and(|f| f.kind() == kind);
                neighbours.is_none()
                    && (is_plain || !is_crowded)
                    && (!is_outside || (is_plain && has_own_folder))
            }
            (false, _) if is_plain => {
                kind.is_some() || (!is_outside && (name.file.is_numbered || !is_crowded))
            }
            (false, _) => {
                !is_outside && !is_crowded && !neighbours.is_some_and(|n| n.contains(&words(name)))
            }
        }
    }

    /// Footsteps come as numbered takes of a surface. `gasp.wav` is neither.
    fn find_strays(&mut self, names: &'a [Name<'a>], causes: &[Option<String>], marked: &[&Name]) {
        let mut takes = BTreeMap::<_, usize>::new();
        names.iter().for_each(|name| *takes.entry(name.unknown_words()).or_default() += 1);
        // Beside `step1` and `step2`, a lone `gasp1` is no second surface.
        let is_bare =
            |name: &&Name| name.file.unknown_words.is_empty() && name.known_surface().is_none();
        let has_one_surface = marked.len() > 1 && marked.iter().all(is_bare);
        for (name, cause) in names.iter().zip(causes) {
            let is_alone = has_one_surface && takes[&name.unknown_words()] == 1;
            let is_odd = (is_alone || !name.file.is_numbered)
                && name.known_surface().is_none()
                && name.file.kind().is_none()
                && name.file.unknown_words.iter().any(|(word, _)| !self.familiar.contains(&**word));
            let is_preview = name.parts().any(|part| part.has(Meaning::NoTake));
            if (cause.is_some() || is_odd) && !is_preview && !self.is_marked(name) {
                self.strays.entry(name.folder_path).or_default().insert(words(name));
            }
        }
    }

    fn is_marked(&self, name: &Name) -> bool {
        own_parts(name, self.shared_depth).any(Clues::is_mark)
    }

    /// A familiar word is a surface, as in `goo_jump`, unless other sounds have it, as `hero_taunt`.
    fn names_surface(&self, name: &Name) -> bool {
        let mut strays = self.strays.get(name.folder_path).into_iter().flatten();
        let mut own = own_parts(name, self.shared_depth).flat_map(|part| &part.unknown_words);
        name.known_surface().is_some()
            || (self.strange_words(name).next().is_none()
                && own.next().is_some_and(|(word, _)| !strays.any(|s| s.contains(&**word))))
    }

    fn strange_words<'b>(&'b self, name: &'b Name) -> impl Iterator<Item = &'b (String, bool)> {
        let words = own_parts(name, self.shared_depth).flat_map(|part| &part.unknown_words);
        words.filter(|(word, _)| !self.familiar.contains(word.as_str()))
    }
}

fn own_parts<'a>(name: &'a Name, shared_depth: usize) -> impl Iterator<Item = &'a Clues> {
    name.parts().take(1 + name.folders.len() - shared_depth)
}

fn shared_depth(names: &[Name]) -> usize {
    let Some(first) = names.first() else { return 0 };
    let shared = |name: &Name| {
        let pairs = name.folder_path.split('/').zip(first.folder_path.split('/'));
        pairs.take_while(|(a, b)| a == b).count()
    };
    names.iter().map(shared).min().unwrap_or(0)
}

fn only_says_step(folder: &Clues) -> bool {
    folder.has(Meaning::Step)
        && folder.surface.is_none()
        && folder.unknown_words.is_empty()
        && !folder.has(Meaning::Pack)
}

/// What the takes of one sound have in common.
fn words<'a>(name: &'a Name) -> Words<'a> {
    let mut words = name.unknown_words();
    words.extend(name.file.word_for(Meaning::OtherSound));
    words
}

fn vendor_words<'a>(names: impl Iterator<Item = &'a Name<'a>>) -> Words<'a> {
    let mut beside = BTreeMap::<&str, BTreeSet<Surface>>::new();
    for name in names {
        for word in name.unknown_words() {
            beside.entry(word).or_default().extend(name.known_surface());
        }
    }
    beside.retain(|_, surfaces| surfaces.len() >= SURFACES_OF_A_VENDOR);
    beside.into_keys().collect()
}
