//! Steady work, for `.ci/instructions` to count under callgrind.
//!
//! It uses only what 634066d has too, so that an older checkout can be counted.

mod contenders;

use std::hint::black_box;

use contenders::ours::{Footpace, Setting};
use contenders::score::{BLOCK, Block, Contender, VOICES};
use footpace::bank::Bank;
use footpace::{Engine, Spatial};

const CASES: [(&str, Spatial, Setting); 4] = [
    ("plain", Spatial::Stereo, Setting::Plain),
    ("hard", Spatial::Stereo, Setting::Hard),
    ("binaural", Spatial::Binaural, Setting::Plain),
    ("16k", Spatial::Stereo, Setting::Headset),
];
/// The first voices start together, and are not counted.
const BLOCKS: std::ops::Range<usize> = 4..124;

/// callgrind counts only in here.
#[inline(never)]
fn counted_callback(footpace: &mut Footpace, out: &mut Block) {
    footpace.callback(out);
    black_box(out);
}

/// callgrind writes its counts after this.
#[inline(never)]
fn end_of_case(name: &str, portable: bool, voice_frames: usize) {
    println!("{name}{} {voice_frames}", if portable { "-portable" } else { "" });
}

fn main() {
    let bank = Bank::builtin();
    for portable in [false, true] {
        for (name, spatial, setting) in CASES {
            let builder = Engine::builder().bank(bank.clone()).spatial(spatial);
            let mut footpace = Footpace::new(builder.portable_mixing(portable), setting);
            let (mut out, mut voices) = ([[0.0; 2]; BLOCK], 0);
            for block in 0..BLOCKS.end {
                let ringing = footpace.prepare();
                if BLOCKS.contains(&block) {
                    counted_callback(&mut footpace, &mut out);
                    voices += ringing;
                } else {
                    footpace.callback(&mut out);
                }
            }
            assert!(voices * 100 >= 95 * VOICES * BLOCKS.len(), "{name} lacks voices");
            assert!(out.iter().any(|frame| frame[0].abs() > 0.01), "{name} is silent");
            end_of_case(name, portable, voices * BLOCK);
        }
    }
}
