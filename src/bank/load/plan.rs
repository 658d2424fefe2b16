//! Which files to open, in what order and as what: the names' guess, then `bank.toml`.

use std::collections::BTreeSet;

use super::LoadReport;
use super::manifest::{Manifest, TakesTable};
use super::pattern::matches;
use super::source::Source;
use crate::Surface;
use crate::bank::TakeLabel;
use crate::bank::naming::{self, Guess, natural_order, without_format};

pub(super) struct Planned<'a> {
    pub source: &'a Source<'a>,
    pub label: TakeLabel,
    pub gain_db: f32,
    /// The same for one take in several formats.
    pub name_without_format: String,
    /// Why to skip it unless it can be cut up, if it is named as a loop or a sequence.
    pub sequence: Option<String>,
}

pub(super) fn plan<'a>(
    sounds: &[&'a Source<'a>],
    pack_name: &str,
    manifest: &Manifest,
    report: &mut LoadReport,
) -> Vec<Planned<'a>> {
    let patterns = manifest.skip.iter().chain(manifest.takes.iter().flat_map(|table| &table.files));
    let unmatched = patterns.filter(|pattern| !sounds.iter().any(|s| matches(pattern, &s.name)));
    report.warnings.extend(unmatched.map(|p| format!("bank.toml: no sound file matches {p:?}")));

    let (unwanted, sounds): (Vec<&Source>, Vec<_>) =
        sounds.iter().partition(|source| matches_any(&manifest.skip, source));
    unwanted.iter().for_each(|source| report.skip(&source.name, "bank.toml skips it"));

    let names: Vec<_> = sounds.iter().map(|source| source.name.as_str()).collect();
    let guesses = naming::guess(&names, pack_name, &declared_names(manifest));
    let mut plan = Vec::new();
    for (source, guess) in sounds.into_iter().zip(guesses) {
        let Guess { mut labels, mut unrelated, mut sequence } = guess;
        let mut gain_db = 0.0;
        for table in manifest.takes.iter().filter(|table| matches_any(&table.files, source)) {
            labels.iter_mut().for_each(|label| *label = relabelled(*label, table));
            gain_db = table.gain_db.as_ref().map_or(gain_db, |gain_db| *gain_db.get_ref());
            // A broad pattern that only sets a gain should not let the door sounds in.
            if table.surface.is_some() || table.kind.is_some() {
                (unrelated, sequence) = (None, None);
            }
        }
        if let Some(cause) = unrelated {
            report.skip(&source.name, cause);
            continue;
        }
        labels.dedup();
        plan.extend(labels.into_iter().map(|label| Planned {
            source,
            label,
            gain_db: gain_db + manifest.surfaces.get(&label.surface).map_or(0.0, |t| t.gain_db),
            name_without_format: without_format(&source.name),
            sequence: sequence.clone(),
        }));
    }
    drop_spare_sequences(&mut plan, report);
    plan.sort_by_cached_key(|Planned { source, name_without_format, .. }| {
        (natural_order(name_without_format), source.format_rank(), source.name.clone())
    });
    plan
}

/// A loop is mostly made of the single takes beside it, so it is cut up only where there are none.
fn drop_spare_sequences(plan: &mut Vec<Planned>, report: &mut LoadReport) {
    let purpose = |planned: &Planned| (planned.label.surface, planned.label.kind);
    let covered: BTreeSet<_> = plan.iter().filter(|p| p.sequence.is_none()).map(purpose).collect();
    plan.retain(|planned| {
        let cause = planned.sequence.as_ref().filter(|_| covered.contains(&purpose(planned)));
        cause.inspect(|cause| report.skip(&planned.source.name, *cause)).is_none()
    });
}

fn matches_any(patterns: &[String], source: &Source) -> bool {
    patterns.iter().any(|pattern| matches(pattern, &source.name))
}

/// A surface's table claims its own name too, so that `[surfaces.stone]` parts stone from concrete.
/// The built-in names keep their usual ranks: `[surfaces.wood]` must not claim `ladder_wood`.
fn declared_names(manifest: &Manifest) -> Vec<(String, Surface)> {
    let mut declared = Vec::new();
    for (&surface, table) in &manifest.surfaces {
        let is_new = !Surface::BUILT_IN.contains(&surface) && surface.name() != "default";
        let own_name = is_new.then(|| surface.name().to_owned());
        declared
            .extend(own_name.into_iter().chain(table.names.clone()).map(|name| (name, surface)));
    }
    declared
}

fn relabelled(label: TakeLabel, table: &TakesTable) -> TakeLabel {
    TakeLabel {
        surface: table.surface.unwrap_or(label.surface),
        kind: table.kind.unwrap_or(label.kind),
        gait: table.gait.unwrap_or(label.gait),
        foot: table.foot.unwrap_or(label.foot),
    }
}
