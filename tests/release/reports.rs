//! A JSON report may gain fields. It loses none, and none changes its type.

use std::process::Command;

use serde_json::Value;

use super::{fixture_text, leaves};

fn assert_fields_kept(arguments: &str, fixture: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
    let output = command.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let fields = leaves(&serde_json::from_slice(&output.stdout).unwrap(), |leaf| {
        match leaf {
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Bool(_) => "boolean",
            _ => "null",
        }
        .to_owned()
    });
    let released = fixture_text(fixture);
    let lost: Vec<_> = released.lines().filter(|&field| !fields.contains(field)).collect();
    assert!(
        !released.is_empty() && lost.is_empty(),
        "lost {lost:?}; the fields are now {fields:#?}"
    );
}

#[test]
fn audit_keeps_its_fields() {
    let arguments = "audit --json --rules legacy --family hold --mover crouch_factor=0.7";
    assert_fields_kept(arguments, "audit-fields.v1.txt");
}

/// With a device it would play aloud.
#[cfg(not(feature = "device"))]
#[test]
fn latency_keeps_its_fields() {
    assert_fields_kept("latency --json --seconds 1", "latency-fields.v1.txt");
}
