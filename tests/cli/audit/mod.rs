//! `footpace audit` and `footpace scenarios`, run as a user runs them.

mod command;
mod protections;
mod search;

use std::process::{Command, Output};

use serde_json::Value;

fn footpace(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_footpace")).args(args).output().unwrap()
}

fn stdout_of(args: &[&str]) -> String {
    let output = footpace(args);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// One part of the audit of these rules, which are TOML.
fn audit(rules: &str, part: &str, more: &[&str]) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, rules).unwrap();
    let args = ["audit", "--json", "--only", part, "--rules", file.path().to_str().unwrap()];
    serde_json::from_str::<Value>(&stdout_of(&[&args, more].concat())).unwrap()[part].take()
}

/// The pace would hide what each other protection does.
fn without_pace(rules: &str) -> String {
    format!("pace_limit = false\n{rules}")
}

fn rows(rules: &str, part: &str) -> Vec<Value> {
    let rows = audit(rules, part, &[]).as_array().unwrap().clone();
    assert!(!rows.is_empty(), "{part} has no rows");
    rows
}

fn fastest(rules: &str, family: &str) -> Value {
    audit(rules, "search", &["--family", family])["findings"][0].take()
}

fn fastest_share(rules: &str, family: &str) -> f64 {
    fastest(rules, family)["share_of_run_speed"].as_f64().unwrap()
}
