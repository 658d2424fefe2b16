//! Makes the rustle: fibres catching and slipping in swells, and now and then a buckle.

use std::f32::consts::TAU;

use crate::bank::Take;

const RATE_HZ: u32 = 48_000;
pub(super) const LOOP_SAMPLES: usize = 3 * RATE_HZ as usize;
/// The start is repeated after the end, so that a chunk can run over the seam.
pub(super) const OVERLAP_SAMPLES: usize = 4096;
/// Some 7 dB under a running step of the built-in bank.
const LEVEL_RMS: f32 = 0.002;
const BUCKLES: usize = 9;

pub(super) fn cloth_loop() -> Take {
    let mut random = fastrand::Rng::with_seed(0x636C_6F74);
    let mut samples = fibres(&mut random);
    for _ in 0..BUCKLES {
        add_buckle(&mut samples, &mut random);
    }
    let rms =
        (samples.iter().map(|sample| sample * sample).sum::<f32>() / LOOP_SAMPLES as f32).sqrt();
    let looped = (0..LOOP_SAMPLES + OVERLAP_SAMPLES).map(|index| samples[index % LOOP_SAMPLES]);
    Take::new(looped.map(|sample| sample * LEVEL_RMS / rms), RATE_HZ)
}

fn fibres(random: &mut fastrand::Rng) -> Vec<f32> {
    // Whole numbers of swells in the loop, so that it has no seam.
    let swells = [(7.0, 0.2), (11.0, 0.15), (23.0, 0.1)]
        .map(|(count, depth)| (count, depth, TAU * random.f32()));
    let slips: Vec<f32> = (0..LOOP_SAMPLES)
        .map(|index| {
            let turn = TAU * index as f32 / LOOP_SAMPLES as f32;
            let pressure = 1.0
                + swells
                    .iter()
                    .map(|(count, depth, phase)| depth * libm::sinf(count * turn + phase))
                    .sum::<f32>();
            let slips_now = random.f32() < 0.3 * pressure;
            if slips_now { pressure * (random.f32() - 0.5) } else { 0.0 }
        })
        .collect();

    // A band from about 600 Hz to 4 kHz, run in on the loop's end.
    let coefficient = |hz: f32| 1.0 - libm::expf(-TAU * hz / RATE_HZ as f32);
    let (top, bottom) = (coefficient(4000.0), coefficient(600.0));
    let [mut once, mut twice, mut lows] = [0.0; 3];
    let filtered = slips[LOOP_SAMPLES - OVERLAP_SAMPLES..].iter().chain(&slips).map(|slip| {
        once += top * (slip - once);
        twice += top * (once - twice);
        lows += bottom * (twice - lows);
        twice - lows
    });
    let mut samples: Vec<f32> = filtered.collect();
    samples.drain(..OVERLAP_SAMPLES);
    samples
}

fn add_buckle(samples: &mut [f32], random: &mut fastrand::Rng) {
    let start = random.u32(..LOOP_SAMPLES as u32) as usize;
    let (lowest_hz, size) = (2200.0 + 1200.0 * random.f32(), 0.02 + 0.03 * random.f32());
    for index in 0..RATE_HZ as usize / 12 {
        let time_s = index as f32 / RATE_HZ as f32;
        let envelope = libm::expf(-time_s / 0.012) - libm::expf(-time_s / 0.001);
        let modes: f32 = [1.0, 1.47, 2.09]
            .iter()
            .map(|ratio| libm::sinf(TAU * lowest_hz * ratio * time_s) / ratio)
            .sum();
        samples[(start + index) % LOOP_SAMPLES] += size * envelope * modes;
    }
}
