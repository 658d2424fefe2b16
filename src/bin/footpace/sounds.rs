//! `footpace sounds`: what went where, and what was skipped and why.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use footpace::bank::{Bank, BankError, LoadOptions, LoadReport, SkippedFile, TakeLabel};

use crate::output;

/// Of files that share a label or a cause, how many are named without `--all`.
const NAMES_FOR_A_LABEL: usize = 3;
const NAMES_FOR_A_CAUSE: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of WAV, FLAC, Ogg Vorbis or MP3 files, with or without a bank.toml
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Name every file, however many are alike
    #[arg(long)]
    all: bool,
}

type Groups<'a> = BTreeMap<TakeLabel, Vec<&'a str>>;

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = output::stdout();
    let (bank, report) = match Bank::load_dir(&args.folder, &LoadOptions::default()) {
        Ok(loaded) => loaded,
        Err(error) => {
            if let BankError::NothingUsable(report) = &error {
                // The failure to load is the one to report, even if the pipe has closed.
                let _ = write_skipped(&mut out, report, args.all).and_then(|()| out.flush());
            }
            return Err(error.into());
        }
    };
    report.warnings().iter().for_each(output::warn);
    let mut groups = Groups::new();
    for file in report.loaded() {
        groups.entry(file.label()).or_default().push(file.name());
    }
    write_surfaces(&mut out, &groups)?;
    let size_mib = bank.size_bytes() as f64 / f64::from(1 << 20);
    writeln!(
        out,
        "\nIn memory: {size_mib:.1} MiB. Other surfaces play: {}.",
        bank.default_surface()
    )?;
    write_files(&mut out, &groups, args.all)?;
    if !report.skipped().is_empty() {
        writeln!(out)?;
    }
    write_skipped(&mut out, &report, args.all)?;
    Ok(out.flush()?)
}

fn write_surfaces(out: &mut impl Write, groups: &Groups) -> io::Result<()> {
    let widths = groups.keys().map(|label| label.surface().name().chars().count());
    let width = widths.fold("surface".len(), usize::max);
    writeln!(out, "{:width$}  takes  of which", "surface")?;
    let groups: Vec<_> = groups.iter().collect();
    for own in groups.chunk_by(|a, b| a.0.surface() == b.0.surface()) {
        let surface = own[0].0.surface();
        let takes: usize = own.iter().map(|(_, names)| names.len()).sum();
        let parts = own.iter().map(|(label, names)| {
            format!("{}{}", names.len(), label.to_string().replacen(surface.name(), "", 1))
        });
        writeln!(out, "{surface:width$}  {takes:5}  {}", parts.collect::<Vec<_>>().join(", "))?;
    }
    Ok(())
}

fn write_files(out: &mut impl Write, groups: &Groups, all: bool) -> io::Result<()> {
    writeln!(out, "\nLoaded:")?;
    for (label, names) in groups {
        let shown = if all { names.len() } else { names.len().min(NAMES_FOR_A_LABEL) };
        let more = if shown < names.len() { ", ..." } else { "" };
        let names = output::one_line(&names[..shown].join(", "));
        writeln!(out, "  {label}: {names}{more}")?;
    }
    Ok(())
}

fn write_skipped(out: &mut impl Write, report: &LoadReport, all: bool) -> io::Result<()> {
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
