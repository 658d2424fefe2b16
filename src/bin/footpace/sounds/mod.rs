//! `footpace sounds`: what went where, what was skipped and why, and how it all sounds.

mod audition;
mod programme;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use footpace::bank::{Bank, BankError, LoadOptions, LoadReport};

use crate::{output, sound_set};
use audition::Audition;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of WAV, FLAC, Ogg Vorbis or MP3 files, with or without a bank.toml; or builtin,
    /// barefoot or hooves
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Name every file, with each take's length and levelling gain
    #[arg(long)]
    all: bool,
    /// Render every surface, gait, kind and take, with a cue list in FILE.cues.txt
    #[arg(long, value_name = "FILE.wav")]
    audition: Option<PathBuf>,
    /// Print only a bank.toml that loads just as the folder did, to correct the guesses in
    #[arg(long, conflicts_with_all = ["all", "audition"])]
    manifest: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = output::stdout();
    let (bank, report) = load(&args, &mut out)?;
    report.warnings().iter().for_each(output::warn);
    if args.manifest {
        ensure!(
            !report.loaded().is_empty(),
            "--manifest needs a folder; a built-in set has no files"
        );
        out.write_all(report.manifest().as_bytes())?;
        return Ok(out.flush()?);
    }
    // Before any printing, so that a closed pipe does not cost the files.
    let audition = args.audition.as_deref().map(|path| {
        let loaded = report.loaded().iter().map(|file| file.name());
        let names = loaded.chain(report.skipped().iter().map(|file| file.name()));
        let inputs: Vec<_> = names.map(|name| args.folder.join(name)).collect();
        Audition::save(path, &inputs, programme::of(&bank, &report.takes(&bank))?)
    });
    let audition = audition.transpose()?;
    write!(out, "{}", report.describe(Some(&bank), args.all))?;
    audition.map_or(Ok(()), |audition| audition.write_cues(&mut out, args.all))?;
    Ok(out.flush()?)
}

fn load(args: &Args, out: &mut impl Write) -> anyhow::Result<(Bank, LoadReport)> {
    if let Some(bank) = sound_set::built_in(&args.folder, Path::new("")) {
        return Ok((bank, LoadReport::default()));
    }
    let loaded = Bank::load_dir(&args.folder, &LoadOptions::default());
    if let Err(BankError::NothingUsable(report)) = &loaded
        && !args.manifest
    {
        // The failure to load is the one to report, even if the pipe has closed.
        let _ = write!(out, "{}", report.describe(None, args.all)).and_then(|()| out.flush());
    }
    Ok(loaded?)
}
