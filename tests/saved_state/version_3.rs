//! States with a pace. Never write these files again.

use footpace::{Frame, Reason, Rules, Walker};

/// Each last saw a frame at 3 s: one is ahead, and the other is slowing from a run.
fn open() -> [Walker; 2] {
    let from_json = serde_json::from_str(include_str!("fixtures/walkers.v3.json")).unwrap();
    assert_eq!(
        postcard::from_bytes(include_bytes!("fixtures/walkers.v3.postcard")),
        Ok(Clone::clone(&from_json))
    );
    from_json
}

#[test]
fn each_walker_carries_on_as_it_did() {
    let sneaking = Frame::new(3.25).velocity([3.0, 0.0, 0.0]).walk(true);
    let reasons = open().map(|mut walker| {
        walker.advance(&Rules::default(), &sneaking).decisions().last().unwrap().reason()
    });
    assert_eq!(reasons, [Reason::Ahead, Reason::Owed]);
}
