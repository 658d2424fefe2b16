//! Which surface stands in for which: as `bank.toml` declares, and as the names imply.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::manifest::Manifest;
use super::{LoadReport, LoadedFile};
use crate::bank::fallback::{Parents, lineage};
use crate::bank::naming::material_of;
use crate::movement::material::synonyms;
use crate::{EventKind, Surface};

pub(super) fn parents(manifest: &Manifest, files: &[LoadedFile]) -> Parents {
    let mut steps = BTreeMap::<Surface, usize>::new();
    for LoadedFile { label, .. } in files {
        *steps.entry(label.surface).or_default() += usize::from(label.kind == EventKind::Step);
    }
    let tables = manifest.surfaces.iter();
    let mut parents: Parents = tables.filter_map(|(&s, table)| Some((s, table.parent?))).collect();

    // `metalbar` serves a game's `metal`. Of several, the one with the most steps does.
    let mut sorts: Vec<_> = steps.iter().filter(|(_, count)| **count > 0).collect();
    sorts.sort_by_key(|(_, count)| Reverse(**count));
    let mut served = Vec::new();
    for (&sort, _) in sorts {
        if let Some(material) = material_of(sort).filter(|m| steps.get(m).is_none_or(|&n| n == 0)) {
            imply(&mut parents, material, sort);
            served.push(material);
        }
    }
    // `stone` files load as concrete, so a game's `stone` plays those.
    for (synonym, surface) in synonyms() {
        if !steps.contains_key(&synonym)
            && (steps.contains_key(&surface) || served.contains(&surface))
        {
            imply(&mut parents, synonym, surface);
        }
    }
    parents
}

/// A link that the user never wrote must neither replace one nor close a loop.
fn imply(parents: &mut Parents, surface: Surface, parent: Surface) {
    if !lineage(parents, parent).any(|ancestor| ancestor == surface) {
        parents.entry(surface).or_insert(parent);
    }
}

pub(super) fn warn_of_silent_tables(
    manifest: &Manifest,
    parents: &Parents,
    report: &mut LoadReport,
) {
    for (&surface, table) in &manifest.surfaces {
        let start = table.parent.unwrap_or(surface);
        let sounds = |s| report.loaded.iter().any(|file| file.label.surface == s);
        if !lineage(parents, start).any(sounds) {
            report.warnings.push(format!("bank.toml: surfaces.{surface}: {start} has no takes"));
        }
    }
}
