//! The built-in names that can stand in for a file.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::anyhow;
use footpace::sim::Scenario;
use footpace::{Preset, Rules};

use crate::output;

pub(super) fn built_in_scenario(name: &Path) -> anyhow::Result<Scenario> {
    name.to_str().and_then(Scenario::named).ok_or_else(|| match name.is_dir() {
        true => anyhow!("{}: this is a directory, not a trace", name.display()),
        false => {
            let all = Scenario::all();
            unknown(name, "scenario (see `footpace scenarios`)", all.iter().map(Scenario::name))
        }
    })
}

/// RULES: a preset's name, or a TOML file.
pub fn load_rules(rules: &OsStr) -> anyhow::Result<Rules> {
    if let Some(preset) = rules.to_str().and_then(Preset::named) {
        return Ok(preset.into());
    }
    let path = Path::new(rules);
    if matches!(path.try_exists(), Ok(false)) {
        let names = Preset::ALL.iter().map(|preset| preset.name());
        let all = names.clone().collect::<Vec<_>>().join(", ");
        return Err(unknown(path, &format!("preset ({all})"), names));
    }
    let rules = Rules::from_file(path)?;
    for warning in rules.warnings() {
        output::warn_once(format_args!("{}: {warning}", path.display()));
    }
    Ok(rules)
}

fn unknown<'a>(path: &Path, what: &str, names: impl Iterator<Item = &'a str>) -> anyhow::Error {
    let word = path.to_string_lossy().to_lowercase();
    let nearest = names
        .map(|name| (strsim::jaro_winkler(&word, name), name))
        .filter(|&(likeness, _)| likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    let hint = nearest.map(|(_, name)| format!("; did you mean `{name}`?")).unwrap_or_default();
    anyhow!("{}: no such file or {what}{hint}", path.display())
}
