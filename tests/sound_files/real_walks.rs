//! Walks put together from other people's recordings. `--nocapture` prints the figures.
//!
//! Each has nine steps from one of 21 sets, with uneven timing, levels within ±4 dB and noise at
//! −90, −55 or −40 dB. It is right if it gives nine takes, each within 60 ms of its step.

use std::collections::BTreeMap;

use footpace::bank::{Bank, LoadOptions};

use super::support::*;

/// The levelled step takes of each pack, surface and gait.
fn sets() -> BTreeMap<String, Vec<Vec<f32>>> {
    let (bank, report) = Bank::load_dir(shared("recordings"), &LoadOptions::default()).unwrap();
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for ((label, samples, _), file) in bank.takes().zip(report.loaded()) {
        assert!(file.cut_at_s().is_none(), "{}", file.name());
        let pack = file.name().split('/').next().unwrap();
        sets.entry(format!("{pack} {label}")).or_default().push(samples.to_vec());
    }
    sets
}

#[test]
#[ignore = "reads ../shared"]
fn walks_are_cut_at_their_steps_at_any_pace_level_and_noise() {
    let (sets, mut random) = (sets(), fastrand::Rng::with_seed(1));
    for (interval_s, least_share) in
        [(0.3, 0.5), (0.4, 0.8), (0.55, 0.93), (0.75, 0.95), (1.3, 0.95)]
    {
        let (mut walks, mut right, mut uncut, mut errors_ms) = (0, 0, 0, Vec::new());
        for (name, takes) in &sets {
            for (noise_db, level_db) in [(-90.0, 20.0), (-55.0, -20.0), (-40.0, 0.0)] {
                let mut within = |most: f32| most * (2.0 * random.f32() - 1.0);
                let times_s: Vec<_> =
                    (1..=9).map(|step| interval_s * (step as f32 + within(0.06))).collect();
                let steps = times_s.iter().zip(takes.iter().cycle());
                let steps = steps.map(|(&at_s, take)| (at_s, level_db + within(4.0), take));
                let cuts_s = cuts_s(&mix(steps, noise_db));
                walks += 1;
                uncut += usize::from(cuts_s.is_empty());
                if cuts_s.len() == 9 && largest_difference(&cuts_s, &times_s) < 0.06 {
                    right += 1;
                    errors_ms.extend(cuts_s.iter().zip(&times_s).map(|(a, b)| 1e3 * (a - b).abs()));
                } else {
                    println!("  missed: {name}, noise at {noise_db} dB, {} cuts", cuts_s.len());
                }
            }
        }
        errors_ms.sort_by(f32::total_cmp);
        let [median, p95] = [50, 95].map(|percent| errors_ms[errors_ms.len() * percent / 100]);
        println!(
            "{interval_s} s: {right} of {walks} right, {uncut} uncut; {median:.0}, {p95:.0} ms off"
        );
        assert!(right as f32 >= least_share * walks as f32);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn no_single_take_is_cut_even_if_slowed_noisy_or_doubled() {
    let mut count = 0;
    for (name, takes) in sets() {
        for take in takes {
            let slowed: Vec<_> = take.iter().flat_map(|&sample| [sample; 2]).collect();
            let padded =
                |sound: &[f32], noise_db| mix([(1.0, 0.0, sound), (4.0, 0.0, &[])], noise_db);
            let doubled = mix([(0.0, 0.0, &take), (0.3, 0.0, &take)], -70.0);
            for samples in [padded(&take, -40.0), padded(&slowed, -70.0), doubled] {
                assert_eq!(cuts_s(&samples), [0.0_f32; 0], "{name}");
                count += 1;
            }
        }
    }
    println!("none of {count} was cut");
}
