//! Prints digests of events and portable renders, which `.ci/platforms/run` compares between targets.
#![cfg(all(feature = "builtin-sounds", feature = "offline"))]

mod list;

#[test]
fn a_second_run_gives_the_same_digests() {
    let digests = list::digests();
    assert_eq!(digests, list::digests());
    digests.iter().for_each(|line| println!("{line}"));
}
