//! The built-in head against its measurements, and SOFA files. The ignored tests need Debian's `libmysofa1`.
#![cfg(feature = "sofa")]

mod localisation;
mod sofa;

use footpace::bank::{Bank, TakeLabel, Variation};
use footpace::{Engine, EngineBuilder, Frame, Listener, Spatial, Surface, Timing};

const KEMAR: &str = "/usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa";

fn clicks(rate: u32) -> EngineBuilder {
    let bank = Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &[1.0], rate);
    let bank = bank.build().unwrap().with_variation(Variation::NONE);
    Engine::builder()
        .bank(bank)
        .timing(Timing::Immediate)
        .max_characters(1)
        .spatial(Spatial::Binaural)
}

/// Each ear's response to a click from the right, ahead and above by this much.
fn heard(builder: EngineBuilder, [right, ahead, up]: [f32; 3], rate: u32) -> [Vec<f32>; 2] {
    let (mut engine, mut processor) = builder.build().unwrap();
    engine.set_listener(Listener::at([0.0; 3])).unwrap();
    let who = engine.add_character().unwrap();
    engine
        .send(who, Frame::new(0.0).velocity([5.0, 0.0, 0.0]).position([right, up, -ahead]))
        .unwrap();
    let [mut left, mut right] = [(); 2].map(|()| vec![0.0; rate as usize / 200]);
    processor.fill_planar(&mut left, &mut right, rate);
    [left, right]
}
