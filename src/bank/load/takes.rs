//! Opening the planned files, one at a time, so that a bad one costs only itself.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use super::plan::Planned;
use super::{LoadReport, LoadedFile};
use crate::bank::audio::{Processing, Recording};
use crate::bank::limits::{MAX_BANK_SAMPLES, MAX_TAKES_IN_SET};
use crate::bank::{BankBuilder, BankError, Take, TakeLabel};

enum Refusal {
    Redundant(String),
    Fault(String),
}

/// A take that has loaded, as far as later ones are compared with it.
struct Kept<'a> {
    planned: &'a Planned<'a>,
    fingerprint: u64,
}

pub(super) fn load(
    plan: &[Planned],
    processing: Processing,
    is_raw: bool,
    report: &mut LoadReport,
) -> Result<BankBuilder, BankError> {
    let mut builder = BankBuilder::default();
    let mut groups = HashMap::<TakeLabel, Vec<Kept>>::new();
    let mut sample_count = 0;
    for planned in plan {
        let (name, label) = (&planned.source.name, planned.label);
        let group = groups.entry(label).or_default();
        match load_one(planned, group, processing, is_raw) {
            Ok((samples, fingerprint)) => {
                sample_count += samples.len();
                if sample_count > MAX_BANK_SAMPLES {
                    return Err(BankError::TooLarge);
                }
                builder.push(label, Take::new(samples, processing.rate_hz));
                group.push(Kept { planned, fingerprint });
                report.loaded.push(LoadedFile { name: name.clone(), label });
            }
            Err(Refusal::Redundant(cause)) => report.skip(name, cause),
            Err(Refusal::Fault(cause)) => report.fault(name, cause),
        }
    }
    Ok(builder)
}

fn load_one(
    planned: &Planned,
    group: &[Kept],
    processing: Processing,
    is_raw: bool,
) -> Result<(Vec<f32>, u64), Refusal> {
    let Planned { source, label, name_without_format, .. } = planned;
    let redundant = |relation: &str, kept: &Kept| {
        Err(Refusal::Redundant(format!("{relation} {}", kept.planned.source.name)))
    };
    if let Some(twin) = group.iter().find(|k| k.planned.name_without_format == *name_without_format)
    {
        return redundant("another format of", twin);
    }
    if group.len() == MAX_TAKES_IN_SET {
        let cause = format!("{label} already has the limit of {MAX_TAKES_IN_SET} takes");
        return Err(Refusal::Redundant(cause));
    }
    let bytes = source.read().map_err(Refusal::Fault)?;
    let recording = Recording::decode(&bytes, processing.fix_phase).map_err(Refusal::Fault)?;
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
    let gain_db = if is_raw { 0.0 } else { planned.gain_db };
    Ok((recording.prepare(processing, gain_db).map_err(Refusal::Fault)?, fingerprint))
}

fn fingerprint(recording: &Recording) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write_u32(recording.rate_hz);
    hasher.write(bytemuck::cast_slice(&recording.samples));
    hasher.finish()
}
