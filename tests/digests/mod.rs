//! All that must be the same on every platform. It is also built for the web, so it uses no file,
//! clock or thread. Its inputs use no `sin` or the like from std, and no random `usize`.
//!
//! No hash is stored: CI compares each target's with those of x86-64. To hold another render, add a
//! line to `RENDERS`.
#![cfg(all(feature = "builtin-sounds", feature = "offline"))]

mod events;
mod levels;
mod renders;

use crate::support::hash;

/// A line for each: `digest NAME HASH`.
pub fn digests() -> Vec<String> {
    let line = |(name, bytes): (String, Vec<u8>)| format!("digest {name} {}", hash(bytes));
    events::all().chain(levels::all()).chain(renders::all()).map(line).collect()
}

/// `.ci/platforms` compares what this prints with x86-64's, which serves as the second run elsewhere.
#[test]
fn a_second_run_gives_the_same_digests() {
    let digests = digests();
    assert!(!cfg!(target_arch = "x86_64") || digests == self::digests());
    digests.iter().for_each(|line| println!("{line}"));
}
