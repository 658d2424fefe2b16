//! Opening the planned files, one at a time, so that a bad one costs only itself.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use super::assemble::Builders;
use super::plan::Planned;
use super::{LoadReport, LoadedFile};
use crate::bank::audio::{Prepared, Processing, Recording};
use crate::bank::limits::{MAX_BANK_SAMPLES, MAX_TAKES_IN_SET};
use crate::bank::{BankError, Take, TakeLabel};

enum Refusal {
    Redundant(String),
    Fault(String),
}

/// A file that has loaded, as far as later ones are compared with it.
struct Kept<'a> {
    planned: &'a Planned<'a>,
    fingerprint: u64,
    takes: usize,
}

pub(super) fn load<'a>(
    plan: &[Planned<'a>],
    processing: Processing,
    is_raw: bool,
    report: &mut LoadReport,
) -> Result<Builders<'a>, BankError> {
    let mut builders = Builders::new();
    let mut groups = HashMap::<_, Vec<Kept>>::new();
    let mut sample_count = 0;
    for planned in plan {
        let (name, label) = (&planned.source.name, planned.label);
        let group = groups.entry((planned.layer, label)).or_default();
        match load_one(planned, group, processing, is_raw) {
            Ok((mut takes, fingerprint)) => {
                let room = room_in(group);
                if takes.len() > room {
                    let count = takes.drain(room..).count();
                    let cause = full(label);
                    report.warnings.push(format!("{name}: {count} steps are left out: {cause}"));
                }
                group.push(Kept { planned, fingerprint, takes: takes.len() });
                for Prepared { samples, levelling_db, cut_at_s } in takes {
                    sample_count += samples.len();
                    if sample_count > MAX_BANK_SAMPLES {
                        return Err(BankError::TooLarge);
                    }
                    report.loaded.push(LoadedFile {
                        name: name.clone(),
                        layer: planned.layer.map(str::to_owned),
                        label,
                        length_s: samples.len() as f32 / processing.rate_hz as f32,
                        levelling_db,
                        cut_at_s,
                        never_plays: false,
                    });
                    let take = Take::new(samples.into_iter(), processing.rate_hz);
                    builders.entry(planned.layer).or_default().push(label, take);
                }
            }
            Err(Refusal::Redundant(cause)) => report.skip(name, cause),
            Err(Refusal::Fault(cause)) => report.fault(name, cause),
        }
    }
    Ok(builders)
}

fn load_one(
    planned: &Planned,
    group: &[Kept],
    processing: Processing,
    is_raw: bool,
) -> Result<(Vec<Prepared>, u64), Refusal> {
    let Planned { source, label, name_without_format, sequence, .. } = planned;
    let redundant = |relation: &str, kept: &Kept| {
        Err(Refusal::Redundant(format!("{relation} {}", kept.planned.source.name)))
    };
    if let Some(twin) = group.iter().find(|k| k.planned.name_without_format == *name_without_format)
    {
        return redundant("another format of", twin);
    }
    if room_in(group) == 0 {
        return Err(Refusal::Redundant(full(*label)));
    }
    if let Some(cause) = sequence.as_ref().filter(|_| !processing.cut_walks) {
        return Err(Refusal::Redundant(cause.clone()));
    }
    let bytes = source.read().map_err(Refusal::Fault)?;
    let recording = Recording::decode(&bytes, processing).map_err(Refusal::Fault)?;
    let fingerprint = fingerprint(&recording);
    if !is_raw {
        if recording.is_silent() {
            return Err(Refusal::Fault("it is silent".into()));
        }
        // To the ear, a copy straight after its original is a repeat.
        if let Some(original) = group.iter().find(|kept| kept.fingerprint == fingerprint) {
            return redundant("a duplicate of", original);
        }
    }
    let steps = if processing.cut_walks { recording.steps() } else { Vec::new() };
    let recordings = match sequence {
        _ if !steps.is_empty() => steps,
        Some(cause) => return Err(Refusal::Redundant(format!("{cause}, and no steps stand out"))),
        None => vec![recording],
    };
    let gain_db = if is_raw { 0.0 } else { planned.gain_db };
    let takes = recordings.into_iter().map(|recording| recording.prepare(processing, gain_db));
    Ok((takes.collect::<Result<_, _>>().map_err(Refusal::Fault)?, fingerprint))
}

fn room_in(group: &[Kept]) -> usize {
    MAX_TAKES_IN_SET - group.iter().map(|kept| kept.takes).sum::<usize>()
}

fn full(label: TakeLabel) -> String {
    format!("{label} already has the limit of {MAX_TAKES_IN_SET} takes")
}

fn fingerprint(recording: &Recording) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write_u32(recording.rate_hz);
    hasher.write(bytemuck::cast_slice(&recording.samples));
    hasher.finish()
}
