//! Which files to open, in what order and as what: the names' guess, then `bank.toml`.

use std::collections::BTreeSet;

use super::LoadReport;
use super::manifest::{Manifest, TakesTable};
use super::source::Source;
use crate::bank::TakeLabel;
use crate::bank::label::UNNAMED_SURFACE;
use crate::bank::naming::{self, Guess, natural_order, without_format};
use crate::{EventKind, Surface};

pub(super) struct Planned<'a> {
    pub source: &'a Source<'a>,
    pub layer: Option<&'a str>,
    pub label: TakeLabel,
    pub gain_db: f32,
    /// The same for one take in several formats.
    pub name_without_format: String,
    /// Why to skip it unless it can be cut up, if it is named as a loop or a sequence.
    pub sequence: Option<String>,
    /// Its name says outright that it is a footstep.
    pub is_marked: bool,
    /// `bank.toml` says what it is.
    pub is_declared: bool,
}

impl Planned<'_> {
    /// Whether it is only guessed to be a step or a take-off. A landing or a scuff may take its time.
    pub fn must_be_brief(&self) -> bool {
        let is_brief = matches!(self.label.kind, EventKind::Step | EventKind::Jump);
        is_brief && self.layer.is_none() && !self.is_declared
    }
}

/// The bank's own files, and then each layer's.
pub(super) fn plan<'a>(
    sounds: &[&'a Source<'a>],
    pack_name: &str,
    manifest: &'a Manifest,
    report: &mut LoadReport,
) -> Vec<Planned<'a>> {
    let of_layers = || manifest.layers.values().flat_map(|table| &table.files);
    let patterns = manifest.skip.iter().map(String::as_str).chain(manifest.wanted());
    let unmatched =
        patterns.filter(|pattern| !sounds.iter().any(|s| manifest.names(pattern, &s.name)));
    report.warnings.extend(unmatched.map(|p| format!("bank.toml: no sound file matches {p:?}")));

    let (unwanted, sounds): (Vec<&Source>, Vec<_>) =
        sounds.iter().partition(|source| manifest.names_any(&manifest.skip, &source.name));
    unwanted.iter().for_each(|source| report.skip(&source.name, "bank.toml skips it"));

    let (layered, own): (Vec<&Source>, Vec<_>) = sounds
        .iter()
        .partition(|source| of_layers().any(|pattern| manifest.names(pattern, &source.name)));
    let declared = declared_names(manifest);
    let guesses = naming::guess(&names(&own), pack_name, &declared);
    let mut plan = corrected(own.into_iter().zip(guesses), None, manifest, report);
    drop_spare_sequences(&mut plan, report);

    let surfaces = plan.iter().map(|planned| planned.label.surface).collect();
    for (name, table) in &manifest.layers {
        let files: Vec<_> =
            layered.iter().copied().filter(|s| manifest.names_any(&table.files, &s.name)).collect();
        let guesses =
            naming::guess_in_layer(&names(&files), table.condition(), &declared, &surfaces);
        plan.extend(corrected(files.into_iter().zip(guesses), Some(name), manifest, report));
    }
    plan.sort_by_cached_key(|Planned { source, layer, name_without_format, .. }| {
        (*layer, natural_order(name_without_format), source.format_rank(), source.name.clone())
    });
    plan
}

fn corrected<'a>(
    guesses: impl Iterator<Item = (&'a Source<'a>, Guess)>,
    layer: Option<&'a str>,
    manifest: &Manifest,
    report: &mut LoadReport,
) -> Vec<Planned<'a>> {
    let mut plan = Vec::new();
    for (source, Guess { mut labels, mut unrelated, mut sequence, is_marked }) in guesses {
        let (mut gain_db, mut is_declared) = (0.0, false);
        for table in
            manifest.takes.iter().filter(|table| manifest.names_any(&table.files, &source.name))
        {
            labels.iter_mut().for_each(|label| *label = relabelled(*label, table));
            gain_db = table.gain_db.as_ref().map_or(gain_db, |gain_db| *gain_db.get_ref());
            // A broad pattern that only sets a gain should not let the door sounds in.
            if table.surface.is_some() || table.kind.is_some() {
                (unrelated, sequence, is_declared) = (None, None, true);
            }
        }
        if let Some(cause) = unrelated {
            report.skip(&source.name, cause);
            continue;
        }
        labels.dedup();
        for label in labels {
            // In a layer, `default` means every surface and not that one.
            let table = manifest.surfaces.get(&label.surface);
            let table = table.filter(|_| layer.is_none() || label.surface != UNNAMED_SURFACE);
            plan.push(Planned {
                source,
                layer,
                label,
                gain_db: gain_db + table.map_or(0.0, |table| table.gain_db),
                name_without_format: without_format(&source.name),
                sequence: sequence.clone(),
                is_marked,
                is_declared,
            });
        }
    }
    plan
}

pub(super) fn marked_surfaces(plan: &[Planned]) -> BTreeSet<Surface> {
    let marked = plan.iter().filter(|planned| planned.is_marked && planned.layer.is_none());
    marked.map(|planned| planned.label.surface).collect()
}

fn names<'a>(sources: &[&'a Source]) -> Vec<&'a str> {
    sources.iter().map(|source| source.name.as_str()).collect()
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
