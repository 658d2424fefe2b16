//! What the tests of several parts use.

pub mod feed;
mod hash;
#[cfg(feature = "level")]
pub mod house;
/// The `latency` command's own, which is no part of the library.
#[cfg(feature = "kira-0_12")]
#[path = "../../src/bin/footpace/latency/kira_backend.rs"]
#[allow(dead_code)]
pub mod kira_backend;
#[cfg(feature = "builtin-sounds")]
pub mod lanes;
pub mod random_play;
pub mod stride;

use std::path::{Path, PathBuf};

pub use hash::hash;

/// Reference data, which lies beside the repository. A test that reads it is `#[ignore]`d.
pub fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}

/// `f64::max` passes over a NaN, and a fold from zero over an empty list, so a bound on either holds
/// for output that is broken. This fails on both.
#[track_caller]
pub fn largest<T: Copy + Into<f64>>(values: impl IntoIterator<Item = T>) -> T {
    let numbers = values.into_iter().inspect(|&value| assert!(!value.into().is_nan(), "a NaN"));
    numbers.max_by(|&a, &b| a.into().total_cmp(&b.into())).expect("no values")
}

#[test]
fn a_check_with_nothing_to_check_fails() {
    let checks: [fn(); 3] = [
        || _ = largest([0.0, f32::NAN, 0.0]),
        || _ = largest([0.0; 0]),
        || feed::for_all([0; 0], |_| Ok(())),
    ];
    assert!(checks.into_iter().all(|check| std::panic::catch_unwind(check).is_err()));
}
