//! The reverb beside kira's, each fed without a break.

use footpace::bank::{Bank, TakeLabel};
use footpace::level::Room;
use footpace::{Engine, Event, EventKind, Surface};
use kira::effect::EffectBuilder;
use kira::effect::reverb::ReverbBuilder;
use kira::info::MockInfoBuilder;

use crate::{medians, seconds};

const RATE_HZ: u32 = 48_000;
const BLOCK: usize = 128;
const BLOCKS: usize = 150;

pub fn report(rounds: usize) {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<_> = (0..BLOCK * BLOCKS).map(|_| 0.2 * (random.f32() - 0.5)).collect();
    let bank = Bank::builder()
        .samples(TakeLabel::new(Surface::CONCRETE), &noise, RATE_HZ)
        .build()
        .unwrap();
    let builder = Engine::builder().bank(bank).room(Room::new(1.5, 0.5)).time_callbacks(false);
    let (mut engine, mut processor) = builder.build().unwrap();
    let (who, mut time_s) = (engine.add_character().unwrap(), 0.0);
    let (mut kiras, info) = (ReverbBuilder::new().build().0, MockInfoBuilder::new().build());
    kiras.init(RATE_HZ, BLOCK);

    let [ours_s, kiras_s] = medians(rounds, || {
        engine.play(who, Event::new(time_s, EventKind::Step)).unwrap();
        time_s += noise.len() as f64 / f64::from(RATE_HZ);
        let mut ours = vec![[0.0; 2]; noise.len()];
        let mut theirs: Vec<_> =
            noise.iter().map(|&sample| kira::Frame::from_mono(sample)).collect();
        let ours_s =
            seconds(|| ours.chunks_mut(BLOCK).for_each(|block| processor.fill(block, RATE_HZ)));
        let kiras_s = seconds(|| {
            for block in theirs.chunks_mut(BLOCK) {
                kiras.on_start_processing();
                kiras.process(block, f64::from(RATE_HZ).recip(), &info);
            }
        });
        assert!(ours.iter().any(|[left, right]| left != right), "there is no ring");
        [ours_s, kiras_s]
    });
    let [ours_ns, kiras_ns] = [ours_s, kiras_s].map(|it| 1e9 * it / noise.len() as f64);
    println!(
        "reverb: {ours_ns:.1} ns a frame with one voice and the whole callback, against {kiras_ns:.1} for kira's Reverb alone: {:.2} times",
        ours_ns / kiras_ns
    );
}
