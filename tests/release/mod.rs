//! What the releases wrote. Add to `fixtures`, and never change a file.
//!
//! A file with `634066d` in its name is from that commit. The others are from 7e90d3b, but for the
//! `natural` and `proposal` presets, which are from the commits that added them.
//!
//! A change that is meant to move one of the hashes may, with its reason in the commit.

mod enums;
mod files;
mod hashes;
mod presets;
#[cfg(all(feature = "offline", feature = "kira-0_12"))]
mod renders;
#[cfg(feature = "cli")]
mod reports;
mod saved;

use std::collections::BTreeSet;
use std::path::Path;

use footpace::Rules;
use serde_json::Value;

fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/fixtures");
    std::fs::read(folder.join(name)).unwrap()
}

fn fixture_text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

/// Without the rules that have since corrected `consistent`.
fn as_released(rules: Rules) -> Rules {
    rules.edit().pace_limit(false).trials_after_running(false).build().unwrap()
}

/// Each leaf's path, without array indices, and what `describe` says of it.
fn leaves(value: &Value, describe: fn(&Value) -> String) -> BTreeSet<String> {
    let under = |key: &str, value| -> Vec<String> {
        leaves(value, describe).iter().map(|leaf| format!("{key}{leaf}")).collect()
    };
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| under(&format!("/{key}"), field)).collect()
        }
        Value::Array(items) => items.iter().flat_map(|item| under("", item)).collect(),
        leaf => [format!(" {}", describe(leaf))].into(),
    }
}
