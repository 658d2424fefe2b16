//! A `bank.toml` that says in full what the loader guessed, for a user to correct.

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;

use super::LoadReport;
use super::assemble::names_no_floor;
use super::manifest::Manifest;
use super::source::Source;
use crate::bank::TakeLabel;
use crate::file::one_line;
use crate::{Foot, Gait, Surface};

/// Keeps all that `manifest` says, but for its comments.
pub(super) fn draft(
    manifest: &Manifest,
    sounds: &[&Source],
    default_surface: Surface,
    report: &LoadReport,
) -> String {
    let mut kept: toml::Table = manifest.text.parse().unwrap_or_default();
    let earlier_takes = kept.remove("takes");
    kept.retain(|key, _| !["version", "skip"].contains(&key));
    let mut text = "# Move a file to another [[takes]] table, or to or from `skip`. `=` begins one file's path.\n\
        version = 1\n".to_owned();
    if manifest.default_surface.is_none() {
        text += &format!("# default_surface = {}\n", Value::from(default_surface.name()));
    }
    text += &format!("\nskip = [\n{}]\n", skipped(manifest, sounds, report).concat());
    if !kept.is_empty() {
        text += &format!("\n{kept}");
    }
    text + &earlier_tables(earlier_takes.as_ref()) + &guessed_tables(manifest, report)
}

fn pattern_for(name: &str, manifest: &Manifest) -> String {
    format!("={}", name.strip_prefix(&manifest.folder).unwrap_or(name))
}

/// A line for each pattern. A file that is only corrupt stays in, so that it is still reported.
fn skipped(manifest: &Manifest, sounds: &[&Source], report: &LoadReport) -> Vec<String> {
    let mut unused: BTreeSet<_> = sounds.iter().map(|source| source.name.as_str()).collect();
    report.loaded.iter().for_each(|file| _ = unused.remove(file.name()));
    let guessed = report.skipped.iter().filter(|file| {
        !file.is_fault()
            && unused.remove(file.name())
            && !manifest.names_any(&manifest.skip, file.name())
    });
    let guessed = guessed.map(|file| {
        let cause = one_line(file.cause());
        format!("    {}, # {cause}\n", Value::from(pattern_for(file.name(), manifest)))
    });
    manifest
        .skip
        .iter()
        .map(|it| format!("    {},\n", Value::from(it.as_str())))
        .chain(guessed)
        .collect()
}

fn earlier_tables(takes: Option<&Value>) -> String {
    let tables = takes.and_then(Value::as_array).into_iter().flatten();
    tables.filter_map(Value::as_table).map(|table| format!("\n[[takes]]\n{table}")).collect()
}

fn guessed_tables(manifest: &Manifest, report: &LoadReport) -> String {
    let own = report.own_takes();
    let mut labels = BTreeMap::<&str, BTreeSet<TakeLabel>>::new();
    own.iter().for_each(|file| _ = labels.entry(file.name()).or_default().insert(file.label));
    let spelt_out = manifest.takes.iter().filter(|table| table.kind.is_some());
    let spelt_out: BTreeSet<_> = spelt_out.flat_map(|table| &table.files).collect();
    // To name such a surface would keep the takes from every other.
    let surface_mark = if names_no_floor(own, manifest) { "# " } else { "" };

    let mut files = BTreeMap::<BTreeSet<TakeLabel>, String>::new();
    for file in own {
        let pattern = pattern_for(file.name(), manifest);
        if let Some(labels) = labels.remove(file.name()).filter(|_| !spelt_out.contains(&pattern)) {
            *files.entry(labels).or_default() += &format!("    {},\n", Value::from(pattern));
        }
    }
    let table = |(labels, files): (&BTreeSet<TakeLabel>, &String)| {
        let TakeLabel { surface, kind, gait, foot } = *labels.first()?;
        let foot = match labels.len() {
            1 => format!("foot = \"{}\"", foot.map_or("any", Foot::name)),
            _ => "# Their names give these to a pair of feet.".into(),
        };
        Some(format!(
            "\n[[takes]]\n{surface_mark}surface = {}\nkind = \"{}\"\ngait = \"{}\"\n{foot}\nfiles = [\n{files}]\n",
            Value::from(surface.name()),
            kind.name(),
            gait.map_or("any", Gait::name),
        ))
    };
    files.iter().filter_map(table).collect()
}
