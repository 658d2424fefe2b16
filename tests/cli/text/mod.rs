//! The commands that print text, and the INPUT and RULES arguments that all commands share.

mod commands;
mod failures;

use super::folder::{Folder, text};

const VERSION_1: &str = include_str!("../../fixtures/trace-v1.csv");

/// A metric trace with a step in every row.
fn long_run(rows: u32) -> String {
    (0..rows).fold("time,vx\n".into(), |text: String, row| text + &format!("{row},5\n"))
}
