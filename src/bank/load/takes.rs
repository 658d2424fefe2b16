//! Opening the planned files, one at a time, so that a bad one costs only itself.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use super::assemble::Builders;
use super::plan::Planned;
use super::{LoadReport, LoadedFile};
use crate::bank::audio::{Content, Prepared, Processing, Recording};
use crate::bank::limits::{MAX_BANK_SAMPLES, MAX_TAKES_IN_SET};
use crate::bank::{BankError, Take, TakeLabel};
use crate::{EventKind, Surface};

enum Refusal {
    Redundant(String),
    Fault(String),
}

/// A step that sounds for longer than this, and this many times as long as the short ones on its
/// surface, is another sound, such as a plunge.
const LONG_S: f32 = 1.2;
const LONG_FACTOR: f32 = 3.0;

/// A file that has loaded.
struct Opened<'a> {
    planned: &'a Planned<'a>,
    fingerprint: u64,
    /// If it is one sound, and was searched for steps.
    audible_s: Option<f32>,
    takes: Vec<Prepared>,
}

pub(super) fn load<'a>(
    plan: &'a [Planned<'a>],
    processing: Processing,
    is_raw: bool,
    report: &mut LoadReport,
) -> Result<Builders<'a>, BankError> {
    let opened = open_all(plan, processing, is_raw, report)?;
    let short_s = short_steps_s(&opened);
    let mut builders = Builders::new();
    for Opened { planned, audible_s, takes, .. } in opened {
        let (name, label) = (&planned.source.name, planned.label);
        if let Some((audible_s, short_s)) = audible_s.zip(short_s.get(&label.surface))
            && audible_s > LONG_S.max(LONG_FACTOR * short_s)
            && planned.must_be_brief()
            && !is_raw
        {
            let others = format!("the steps on {} last {short_s:.1} s", label.surface);
            report.skip(
                name,
                format!("another sound, by its length: {audible_s:.1} s, where {others}"),
            );
            continue;
        }
        for Prepared { samples, levelling_db, cut_at_s } in takes {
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
    Ok(builders)
}

fn open_all<'a>(
    plan: &'a [Planned<'a>],
    processing: Processing,
    is_raw: bool,
    report: &mut LoadReport,
) -> Result<Vec<Opened<'a>>, BankError> {
    let (mut opened, mut groups) = (Vec::new(), HashMap::<_, Vec<usize>>::new());
    let mut sample_count = 0;
    for planned in plan {
        let (name, label) = (&planned.source.name, planned.label);
        let places = groups.entry((planned.layer, label)).or_default();
        let group: Vec<_> = places.iter().map(|&place| &opened[place]).collect();
        match load_one(planned, &group, processing, is_raw) {
            Ok(mut file) => {
                let room = room_in(&group);
                if file.takes.len() > room {
                    let (count, cause) = (file.takes.drain(room..).count(), full(label));
                    report.warnings.push(format!("{name}: {count} steps are left out: {cause}"));
                }
                sample_count += file.takes.iter().map(|take| take.samples.len()).sum::<usize>();
                if sample_count > MAX_BANK_SAMPLES {
                    return Err(BankError::TooLarge);
                }
                places.push(opened.len());
                opened.push(file);
            }
            Err(Refusal::Redundant(cause)) => report.skip(name, cause),
            Err(Refusal::Fault(cause)) => report.fault(name, cause),
        }
    }
    Ok(opened)
}

/// For each surface that has steps which are not long, their median length.
fn short_steps_s(opened: &[Opened]) -> HashMap<Surface, f32> {
    let mut lengths_s = HashMap::<_, Vec<f32>>::new();
    for Opened { planned, audible_s, .. } in opened {
        let is_step = planned.layer.is_none() && planned.label.kind == EventKind::Step;
        if let Some(audible_s) = audible_s.filter(|&audible_s| is_step && audible_s <= LONG_S) {
            lengths_s.entry(planned.label.surface).or_default().push(audible_s);
        }
    }
    let median = |(surface, mut lengths_s): (Surface, Vec<f32>)| {
        lengths_s.sort_by(f32::total_cmp);
        (surface, lengths_s[lengths_s.len() / 2])
    };
    lengths_s.into_iter().map(median).collect()
}

fn load_one<'a>(
    planned: &'a Planned<'a>,
    group: &[&Opened],
    processing: Processing,
    is_raw: bool,
) -> Result<Opened<'a>, Refusal> {
    let Planned { source, label, name_without_format, sequence, .. } = planned;
    let redundant = |relation: &str, kept: &Opened| {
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
    let (recordings, audible_s) =
        match (processing.cut_walks.then(|| recording.content()), sequence) {
            (Some(Content::Walk(steps)), _) if !steps.is_empty() => (steps, None),
            (_, Some(cause)) => {
                return Err(Refusal::Redundant(format!("{cause}, and no steps stand out")));
            }
            (Some(Content::RunTogether), _) if planned.must_be_brief() && !is_raw => {
                let cause = "it holds several steps, with no quiet between them to cut at";
                return Err(Refusal::Fault(cause.into()));
            }
            (Some(Content::Single(audible_s)), _) => (vec![recording], Some(audible_s)),
            _ => (vec![recording], None),
        };
    let gain_db = if is_raw { 0.0 } else { planned.gain_db };
    let takes = recordings.into_iter().map(|recording| recording.prepare(processing, gain_db));
    let takes = takes.collect::<Result<_, _>>().map_err(Refusal::Fault)?;
    Ok(Opened { planned, fingerprint, audible_s, takes })
}

fn room_in(group: &[&Opened]) -> usize {
    MAX_TAKES_IN_SET - group.iter().map(|kept| kept.takes.len()).sum::<usize>()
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
