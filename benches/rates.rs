//! What a second of sound costs at each output rate, beside 48 kHz in the same interleaved run.

mod contenders;

use std::time::{Duration, Instant};

use contenders::crowd::Crowd;
use footpace::bank::Bank;
use footpace::{Engine, Preset, Spatial};

const RUNNERS: usize = 100;
const TAKES_HZ: [u32; 5] = [48_000, 44_100, 64_000, 88_200, 96_000];
/// The last goes round the others, a quarter of a second at each.
const OUTPUTS_HZ: [&[u32]; 9] = [
    &[48_000],
    &[44_100],
    &[43_000],
    &[40_000],
    &[32_000],
    &[24_000],
    &[22_050],
    &[16_000],
    &[16_000, 48_000, 32_000, 44_100],
];
const ROUNDS: usize = 21;

/// The built-in takes, as long as they are. The nearest sample will do, since only time is measured.
fn bank_at(rate_hz: u32) -> Bank {
    let add = |builder: footpace::bank::BankBuilder,
               (label, samples, from_hz): (_, &[f32], u32)| {
        let step = f64::from(from_hz) / f64::from(rate_hz);
        let stretched = (0..).map_while(|index| samples.get((f64::from(index) * step) as usize));
        builder.samples(label, &stretched.copied().collect::<Vec<_>>(), rate_hz)
    };
    Bank::builtin().takes().fold(Bank::builder(), add).build().unwrap()
}

/// The time in the callbacks, of which there is one for each of the game's frames.
fn one_second(crowd: &mut Crowd, rates_hz: &[u32]) -> Duration {
    let mut callback = |tick: usize| {
        let rate_hz = rates_hz[tick / 15 % rates_hz.len()];
        let frames = |ticks: usize| ticks * rate_hz as usize / 60;
        let out = &mut [[0.0; 2]; 800][..frames(tick + 1) - frames(tick)];
        crowd.tick();
        let start = Instant::now();
        crowd.processor.fill(out, rate_hz);
        let time = start.elapsed();
        assert!(tick < 59 || out.iter().any(|frame| frame[0].abs() > 1e-4), "it is silent");
        time
    };
    (0..60).map(&mut callback).sum()
}

fn main() {
    let rounds = if std::env::args().any(|argument| argument == "--bench") { ROUNDS } else { 1 };
    let banks = TAKES_HZ.map(bank_at);
    println!("{RUNNERS} runners; the cost of a second over that with takes and output at 48 kHz");
    for (name, portable, spatial) in [
        ("stereo", false, Spatial::Stereo),
        ("stereo, portable code only", true, Spatial::Stereo),
        ("binaural", false, Spatial::Binaural),
    ] {
        let crowd = |bank: &Bank| {
            let builder = Engine::builder().bank(bank.clone()).spatial(spatial);
            Crowd::new(builder.portable_mixing(portable), RUNNERS, Preset::Consistent)
        };
        let mut reference = crowd(&banks[0]);
        let cost = (0..5).map(|_| one_second(&mut reference, OUTPUTS_HZ[0])).last();
        println!("\n{name}: {:.2?} a second at 48 kHz", cost.unwrap());
        let heading = |rates_hz: &[u32]| match rates_hz {
            [rate_hz] => format!("{rate_hz:>9}"),
            _ => " changing".into(),
        };
        println!("    takes{}", OUTPUTS_HZ.map(heading).concat());
        for (takes_hz, bank) in TAKES_HZ.iter().zip(&banks) {
            let cells = OUTPUTS_HZ.map(|rates_hz| {
                let mut crowd = crowd(bank);
                let mut ratio = |_| {
                    let cost = one_second(&mut crowd, rates_hz);
                    cost.div_duration_f64(one_second(&mut reference, OUTPUTS_HZ[0]))
                };
                let mut ratios: Vec<f64> = (0..rounds).map(&mut ratio).collect();
                ratios.sort_by(f64::total_cmp);
                format!("{:>9.2}", ratios[rounds / 2])
            });
            println!("{takes_hz:>9}{}", cells.concat());
        }
    }
}
