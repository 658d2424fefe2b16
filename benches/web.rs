//! One round of one contender, as WebAssembly. `web.mjs` interleaves them, across two builds.
#![allow(unsafe_code, reason = "foreign calls")]

mod contenders;

use std::cell::RefCell;
use std::time::Duration;

use contenders::oddio_mixer::OddioMixer;
use contenders::ours::{Footpace, Setting};
use contenders::score::{self, Contender};
use footpace::Engine;

// SAFETY: `web.mjs` gives this signature.
#[link(wasm_import_module = "node")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
}

const BLOCKS_PER_ROUND: usize = 200;

thread_local! {
    static FOOTPACE: RefCell<Footpace> =
        warmed(Footpace::new(Engine::builder().portable_mixing(true), Setting::Plain));
    static ODDIO: RefCell<OddioMixer> = warmed(OddioMixer::new(&score::takes()));
}

fn main() {}

// SAFETY: no other symbol has this name, nor that of the next.
#[unsafe(no_mangle)]
extern "C" fn footpace_round() -> f64 {
    FOOTPACE.with_borrow_mut(round)
}

#[unsafe(no_mangle)]
extern "C" fn oddio_round() -> f64 {
    ODDIO.with_borrow_mut(round)
}

fn now() -> Duration {
    Duration::from_secs_f64(now_ms() / 1000.0)
}

/// Until the voices are spread through their takes.
fn warmed<C: Contender>(mut contender: C) -> RefCell<C> {
    score::time_by(now, &mut contender, 3 * BLOCKS_PER_ROUND);
    RefCell::new(contender)
}

/// In ns for each voice and frame.
fn round(contender: &mut impl Contender) -> f64 {
    let timed = score::time_by(now, contender, BLOCKS_PER_ROUND);
    assert!(timed.kept_its_voices(), "a contender lacks voices");
    timed.callbacks.iter().sum::<Duration>().as_nanos() as f64 / timed.voice_frames as f64
}
