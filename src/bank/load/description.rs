//! What went where, and what was skipped and why.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use super::listing::ListedTake;
use super::report::{LoadReport, SkippedFile};
use crate::bank::{Bank, Condition};
use crate::file::one_line;
use crate::{Event, EventKind, Surface};

/// Of files that share a cause, how many are named in brief; and of those that share a label.
const NAMES_FOR_A_CAUSE: usize = 10;
const NAMES_FOR_A_LABEL: usize = 3;

/// The takes of one label, in the bank itself or in one layer.
type Group<'a> = &'a [&'a ListedTake<'a>];

impl LoadReport {
    /// What `footpace sounds` prints about the bank that this loaded, or with `None` only what was
    /// skipped. `in_full` names every file, as `--all` does. The wording may change between releases.
    pub fn describe<'a>(&'a self, bank: Option<&'a Bank>, in_full: bool) -> impl fmt::Display + 'a {
        fmt::from_fn(move |out| {
            if let Some(bank) = bank {
                write_takes(out, bank, &self.takes(bank), in_full)?;
                if !self.skipped.is_empty() {
                    writeln!(out)?;
                }
            }
            write_skipped(out, self, in_full)
        })
    }
}

fn write_takes(out: &mut impl Write, bank: &Bank, takes: &[ListedTake], all: bool) -> fmt::Result {
    let mut sorted: Vec<_> = takes.iter().collect();
    sorted.sort_by_key(|take| (take.layer, take.label));
    let groups: Vec<Group> =
        sorted.chunk_by(|a, b| (a.layer, a.label) == (b.layer, b.label)).collect();
    let own = &groups[..groups.partition_point(|group| group[0].layer.is_none())];
    let size_mib = bank.size_bytes() as f64 / f64::from(1 << 20);
    if own.is_empty() {
        writeln!(out, "In memory: {size_mib:.1} MiB. It holds only layers.")?;
    } else {
        write_surfaces(out, own)?;
        let default = bank.default_surface();
        writeln!(out, "\nIn memory: {size_mib:.1} MiB. Other surfaces play: {default}.")?;
    }
    write_section(out, "Also serving", served(bank, takes))?;
    write_section(out, "Layers", layers(bank))?;
    let line = |group: &Group| {
        let mut seen = BTreeSet::new();
        let mut names: Vec<_> =
            group.iter().map(|it| &*it.name).filter(|it| seen.insert(*it)).collect();
        if !all && names.len() > NAMES_FOR_A_LABEL {
            names.splice(NAMES_FOR_A_LABEL.., ["..."]);
        }
        format!("{}: {}", group[0].purpose(), names.join(", "))
    };
    // Takes with one label are chosen together, so they play or fail to as one.
    let (unheard, heard): (Vec<Group>, Vec<_>) = groups.iter().partition(|g| g[0].never_plays());
    write_section(out, "Loaded", heard.iter().map(line))?;
    write_section(
        out,
        "Cut into takes (`cut_walks = false` under [processing] stops it)",
        cuts(takes),
    )?;
    write_section(
        out,
        "Loaded, but never plays (every event finds other takes first)",
        unheard.iter().map(line),
    )?;
    if all { write_lengths(out, &sorted) } else { Ok(()) }
}

fn write_section(
    out: &mut impl Write,
    title: &str,
    lines: impl Iterator<Item = String>,
) -> fmt::Result {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{title}:")?;
    }
    lines.try_for_each(|line| writeln!(out, "  {}", one_line(&line)))
}

fn write_surfaces(out: &mut impl Write, groups: &[Group]) -> fmt::Result {
    let surface_of = |group: &Group| group[0].label.surface();
    let widths = groups.iter().map(|group| surface_of(group).name().chars().count());
    let width = widths.fold("surface".len(), usize::max);
    writeln!(out, "{:width$}  takes  of which", "surface")?;
    for own in groups.chunk_by(|a, b| surface_of(a) == surface_of(b)) {
        let surface = surface_of(&own[0]);
        let takes: usize = own.iter().map(|group| group.len()).sum();
        let parts = own.iter().map(|group| {
            format!("{}{}", group.len(), group[0].label.to_string().replacen(surface.name(), "", 1))
        });
        writeln!(out, "{surface:width$}  {takes:5}  {}", parts.collect::<Vec<_>>().join(", "))?;
    }
    Ok(())
}

/// The usual surfaces whose steps are neither their own nor the default surface's.
fn served(bank: &Bank, takes: &[ListedTake]) -> impl Iterator<Item = String> {
    Surface::BUILT_IN.iter().filter_map(|&surface| {
        let step = Event::new(0.0, EventKind::Step).with_surface(surface);
        let played = takes[bank.choices(&step).next()?].label.surface();
        (played != surface && bank.stand_in_for(surface).is_none())
            .then(|| format!("{surface} plays {played}"))
    })
}

fn layers(bank: &Bank) -> impl Iterator<Item = String> {
    bank.layers().iter().map(|layer| {
        let (gain_db, delay_ms) = (tenths(layer.gain_db()), tenths(layer.delay_ms()));
        let when = match layer.condition() {
            Condition::Wet => {
                format!("when wet and for {} steps after water", layer.steps_after_water())
            }
            Condition::Foliage => "in foliage".into(),
            condition => condition.name().into(),
        };
        let kinds = EventKind::ALL.iter().filter(|&&kind| layer.plays_with(kind));
        let kinds: Vec<_> = kinds.map(|kind| kind.name()).collect();
        let kinds = if kinds.len() == EventKind::ALL.len() {
            "every kind".into()
        } else {
            kinds.join(", ")
        };
        format!("{}: {gain_db} dB, after {delay_ms} ms, {when}, with {kinds}", layer.name())
    })
}

fn cuts(takes: &[ListedTake]) -> impl Iterator<Item = String> {
    let files = takes.chunk_by(|a, b| a.name == b.name && a.cut_at_s() < b.cut_at_s());
    files.filter_map(|steps| {
        let (first_s, last_s) = (steps[0].cut_at_s()?, steps.last()?.cut_at_s()?);
        Some(format!(
            "{}: {} takes, from {first_s:.2} to {last_s:.2} s",
            steps[0].name,
            steps.len()
        ))
    })
}

fn write_lengths(out: &mut impl Write, takes: &[&ListedTake]) -> fmt::Result {
    writeln!(out, "\n  length  levelling  take")?;
    for take in takes {
        let gain_db = tenths(take.file.map_or(0.0, |file| file.levelling_db));
        let purpose = take.purpose();
        let remark = if take.never_plays() { " (never plays)" } else { "" };
        writeln!(
            out,
            "{:5.0} ms  {gain_db:+6.1} dB  {purpose}: {take}{remark}",
            1e3 * take.length_s
        )?;
    }
    Ok(())
}

fn write_skipped(out: &mut impl Write, report: &LoadReport, all: bool) -> fmt::Result {
    let (faults, others): (Vec<_>, Vec<_>) = report.skipped().iter().partition(|f| f.is_fault());
    let mut by_cause = BTreeMap::<&str, Vec<&SkippedFile>>::new();
    others.into_iter().for_each(|file| by_cause.entry(file.cause()).or_default().push(file));
    if !report.skipped().is_empty() {
        writeln!(out, "Skipped:")?;
    }
    for file in faults {
        writeln!(out, "  {file}")?;
    }
    for files in by_cause.values() {
        let shown = if all { files.len() } else { files.len().min(NAMES_FOR_A_CAUSE) };
        files[..shown].iter().try_for_each(|file| writeln!(out, "  {file}"))?;
        if shown < files.len() {
            writeln!(out, "  and {} more like it (--all names them)", files.len() - shown)?;
        }
    }
    Ok(())
}

/// Adding zero turns -0 into 0.
fn tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0 + 0.0
}
