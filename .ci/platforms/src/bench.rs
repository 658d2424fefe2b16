//! One round of one contender. `bench.js` interleaves them, across two builds.

#[path = "../../../benches/peers/ours.rs"]
#[allow(dead_code)]
mod ours;

use std::cell::RefCell;
use std::time::Duration;

use footpace::Engine;
use ours::{Footpace, Setting};

use crate::node;
use crate::support::oddio_mixer::OddioMixer;
use crate::support::score::{self, Contender};

const BLOCKS_PER_ROUND: usize = 200;

thread_local! {
    static FOOTPACE: RefCell<Footpace> =
        warmed(Footpace::new(Engine::builder().portable_mixing(true), Setting::Plain));
    static ODDIO: RefCell<OddioMixer> = warmed(OddioMixer::new(&score::takes()));
}

#[unsafe(no_mangle)]
extern "C" fn footpace_round() -> f64 {
    FOOTPACE.with_borrow_mut(round)
}

#[unsafe(no_mangle)]
extern "C" fn oddio_round() -> f64 {
    ODDIO.with_borrow_mut(round)
}

/// Until the voices are spread through their takes.
fn warmed<C: Contender>(mut contender: C) -> RefCell<C> {
    score::time_by(node::now, &mut contender, 3 * BLOCKS_PER_ROUND);
    RefCell::new(contender)
}

/// In ns for each voice and frame.
fn round(contender: &mut impl Contender) -> f64 {
    let timed = score::time_by(node::now, contender, BLOCKS_PER_ROUND);
    assert!(timed.kept_its_voices(), "a contender lacks voices");
    timed.callbacks.iter().sum::<Duration>().as_nanos() as f64 / timed.voice_frames as f64
}
