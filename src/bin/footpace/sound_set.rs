//! SOUNDS: a folder of sound files, or the name of a built-in set.

use std::path::Path;

use anyhow::bail;
use footpace::bank::{Bank, LoadOptions, Variation};

use crate::output;

type BuiltIn = (&'static str, fn() -> Bank);

const DEFAULT: &str = "builtin";
const BUILT_IN: [BuiltIn; 3] =
    [(DEFAULT, Bank::builtin), ("barefoot", Bank::barefoot), ("hooves", Bank::hooves)];

/// A bank, and what messages call it.
#[derive(Clone)]
pub struct SoundSet {
    pub name: String,
    pub bank: Bank,
}

/// The built-in set of this name, unless a folder in `base` has the name too.
pub fn built_in(name: &Path, base: &Path) -> Option<Bank> {
    let is_named = |(known, _): &&BuiltIn| name.as_os_str().eq_ignore_ascii_case(known);
    BUILT_IN.iter().find(is_named).filter(|_| !base.join(name).is_dir()).map(|(_, bank)| bank())
}

/// What to do to every set of a run.
#[derive(Clone, Copy)]
pub struct Loader {
    pub dry: bool,
    pub rate_hz: u32,
}

impl Loader {
    /// `None` is the default set. A folder is looked for under `base`.
    pub fn load(self, name: Option<&Path>, base: &Path) -> anyhow::Result<SoundSet> {
        let (name, bank) = match name.map(|name| (name, built_in(name, base))) {
            None => (Path::new(DEFAULT).to_owned(), Bank::builtin()),
            Some((name, Some(bank))) => (name.into(), bank),
            Some((name, None)) => (base.join(name), self.load_folder(&base.join(name))?),
        };
        let name = name.display().to_string();
        let bank = match self.dry {
            true if bank.takes().len() == 0 => {
                bail!("{name} holds only layers, which --dry leaves out")
            }
            true => bank.without_layers().with_variation(Variation::NONE),
            false => bank,
        };
        Ok(SoundSet { name, bank })
    }

    fn load_folder(self, folder: &Path) -> anyhow::Result<Bank> {
        if matches!(folder.try_exists(), Ok(false)) {
            let names = BUILT_IN.map(|(name, _)| name).join(", ");
            bail!("{}: no such folder or built-in set ({names})", folder.display());
        }
        let options = if self.dry { LoadOptions::raw() } else { LoadOptions::default() };
        // Below this the mixer resamples, as the loader will not.
        let (bank, report) =
            Bank::load_dir(folder, &options.sample_rate_hz(self.rate_hz.max(1000)))?;
        for file in report.skipped().iter().filter(|file| file.is_fault()) {
            let path = folder.join(file.name());
            output::warn_once(format!("{}: skipped: {}", path.display(), file.cause()));
        }
        report.warnings().iter().for_each(output::warn_once);
        Ok(bank)
    }
}
