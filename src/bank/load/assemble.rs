//! From loaded takes to a bank with its layers.

use std::collections::BTreeMap;

use super::manifest::Manifest;
use super::parents::{parents, warn_of_silent_tables};
use super::{LoadReport, LoadedFile};
use crate::bank::reach::reached_takes;
use crate::bank::{Bank, BankBuilder, BankError, Variation};
use crate::{FileError, Surface};

/// The bank's own takes, under `None`, and each layer's.
pub(super) type Builders<'a> = BTreeMap<Option<&'a str>, BankBuilder>;

/// `in_manifest` gives an error its file.
pub(super) fn assemble<'a>(
    mut builders: Builders<'a>,
    manifest: &'a Manifest,
    variation: Variation,
    in_manifest: impl Fn(FileError) -> BankError,
    report: &mut LoadReport,
) -> Result<Bank, BankError> {
    let explain = |error| {
        let key = match &error {
            BankError::ParentLoop(surface) => format!("surfaces.{surface}.parent"),
            BankError::SilentDefault(_) | BankError::Empty => "default_surface".into(),
            BankError::SilentLayer(name) => format!("layers.{name}.kinds"),
            _ => return error,
        };
        in_manifest(manifest.error_at(&key, error))
    };
    let (of_own, of_all) =
        (parents(manifest, report.own_takes()), parents(manifest, &report.loaded));
    warn_of_silent_tables(manifest, &of_all, report);

    let mut builder = builders.remove(&None).unwrap_or_default();
    builder =
        of_own.iter().fold(builder, |builder, (&surface, &parent)| builder.parent(surface, parent));
    builder.is_for_any_surface = of_own.is_empty() && names_no_floor(report.own_takes(), manifest);
    builder = manifest.default_surface.into_iter().fold(builder, BankBuilder::default_surface);
    for (name, table) in &manifest.layers {
        let Some(takes) = builders.remove(&Some(name.as_str())) else {
            report
                .warnings
                .push(format!("bank.toml: layers.{name} has no takes, so it is left out"));
            continue;
        };
        let takes =
            of_all.iter().fold(takes, |takes, (&surface, &parent)| takes.parent(surface, parent));
        builder = builder.layer(table.layer(name, takes.build().map_err(explain)?)?);
    }
    let bank = builder.build().map_err(explain)?.with_variation(variation);
    for (file, is_reached) in report.loaded.iter_mut().zip(reached_takes(&bank, of_all.into_keys()))
    {
        file.never_plays = !is_reached;
    }
    Ok(bank)
}

/// One unknown word for every take, as in `hoof1.wav`, is more likely the foot than the floor.
pub(super) fn names_no_floor(files: &[LoadedFile], manifest: &Manifest) -> bool {
    files.first().map(|file| file.label.surface).is_some_and(|surface| {
        files.iter().all(|file| file.label.surface == surface)
            && !Surface::BUILT_IN.contains(&surface)
            && !manifest.surfaces.contains_key(&surface)
            && manifest.takes.iter().all(|table| table.surface != Some(surface))
    })
}
