//! Cutting a recording of a walk into takes.

use footpace::bank::{Bank, LoadOptions, LoadReport};

use super::support::*;

/// Noise that starts at once and falls by 60 dB in `decay_s`.
fn hit(decay_s: f32, seed: u64) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let frames = (decay_s * 48_000.0) as usize;
    (0..frames).map(|i| (random.f32() - 0.5) * 1e-3_f32.powf(i as f32 / frames as f32)).collect()
}

/// Hits at these times and gains in dB, over noise that is `noise_db` under the peak.
fn hits(hits: impl IntoIterator<Item = (f32, f32)>, noise_db: f32) -> Vec<f32> {
    let sounds = hits.into_iter().zip(0..).map(|((at_s, db), seed)| (at_s, db, hit(0.15, seed)));
    mix(sounds, noise_db)
}

fn steady(count: usize, interval_s: f32) -> Vec<f32> {
    (0..count).map(|step| 0.2 + step as f32 * interval_s).collect()
}

fn walk(times_s: &[f32]) -> Vec<u8> {
    wav(&hits(times_s.iter().map(|&at_s| (at_s, 0.0)), -60.0))
}

fn load(files: &[(&str, &[u8])], options: LoadOptions) -> LoadReport {
    Bank::load_files(files.iter().copied(), &options).unwrap().1
}

fn assert_cut_at(samples: &[f32], times_s: &[f32]) {
    let cuts_s = cuts_s(samples);
    assert_eq!(cuts_s.len(), times_s.len(), "{cuts_s:?} for {times_s:?}");
    assert!(largest_difference(&cuts_s, times_s) < 0.02, "{cuts_s:?} for {times_s:?}");
}

#[test]
fn a_walk_is_cut_at_each_heel_and_keeps_its_toe() {
    for (interval_s, toe_s, toe_db) in
        [(0.28, 0.05, -6.0), (0.5, 0.11, 6.0), (0.75, 0.25, 0.0), (1.6, 0.35, -3.0)]
    {
        for noise_db in [-90.0, -40.0] {
            let times_s = steady(9, interval_s);
            let feet = times_s.iter().flat_map(|&at_s| [(at_s, 0.0), (at_s + toe_s, toe_db)]);
            let samples = hits(feet, noise_db);
            assert_cut_at(&samples, &times_s);
            let (bank, _) = Bank::load_files([("1.wav", wav(&samples))], &<_>::default()).unwrap();
            for (_, take, _) in bank.takes() {
                let toe = &take[((toe_s - 0.01) * 48_000.0) as usize..];
                assert!(peak(toe) > 0.3 * peak(take) && peak(&take[..720]) > 0.3 * peak(take));
            }
        }
    }
}

#[test]
fn pauses_a_change_of_pace_and_uneven_levels_do_no_harm() {
    let times_s = [0.0, 0.7, 1.35, 1.9, 2.4, 6.0, 6.55, 7.2, 11.0, 11.6];
    let gains_db = [-3.0, 0.0, -8.0, -2.0, -14.0, -5.0, 0.0, -9.0, -18.0, -12.0];
    assert_cut_at(&hits(times_s.into_iter().zip(gains_db), -70.0), &times_s);
    let three = steady(3, 0.5);
    assert_cut_at(&hits(three.iter().map(|&at_s| (at_s, 0.0)), -70.0), &three);
    let receding = steady(10, 0.55);
    assert_cut_at(&hits(receding.iter().map(|&at_s| (at_s, -4.0 * at_s)), -70.0), &receding);
}

#[test]
fn one_step_is_not_cut_however_it_rattles_drips_or_echoes() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut scattered = |count: usize, span_s: f32, level_db: f32, db_a_second: f32| {
            let later = (0..count).map(|_| span_s * random.f32());
            let later = later.map(|at_s| (at_s, level_db - db_a_second * at_s));
            hits(later.chain([(0.0, 0.0)]), -70.0)
        };
        let (rattle, drips) = (scattered(20, 2.0, 0.0, 14.0), scattered(8, 4.0, -16.0, 1.0));
        let swells: Vec<_> = (0..24).map(|_| 0.25 + random.f32()).collect();
        let splash = hit(12.0, seed).into_iter().take(23 * 6_000).enumerate().map(|(i, sample)| {
            let (from, to) = (swells[i / 6_000], swells[i / 6_000 + 1]);
            sample * (from + (to - from) * (i % 6_000) as f32 / 6_000.0)
        });
        for (what, samples) in [("rattle", rattle), ("drips", drips), ("splash", splash.collect())]
        {
            assert_eq!(cuts_s(&samples), [0.0_f32; 0], "{what} {seed}");
        }
    }
    let echoes = (0..6).map(|echo| (0.45 * echo as f32, -5.0 * echo as f32));
    assert_eq!(cuts_s(&hits(echoes, -70.0)), [0.0_f32; 0]);
    assert_eq!(cuts_s(&hits([(0.5, 0.0), (0.8, 0.0), (1.6, -3.0)], -70.0)), [0.0_f32; 0]);
}

#[test]
fn the_switch_is_in_the_manifest_and_the_options_and_raw_turns_it_off() {
    let (walk, off) = (walk(&steady(9, 0.75)), b"processing.cut_walks = false".as_slice());
    let takes = |manifest, options| {
        load(&[("stone-step.wav", &walk), ("bank.toml", manifest)], options).loaded().len()
    };
    assert_eq!(takes(b"", LoadOptions::default()), 9);
    assert_eq!(takes(off, LoadOptions::default()), 1);
    assert_eq!(takes(off, LoadOptions::default().cut_walks(true)), 9);
    assert_eq!(takes(b"", LoadOptions::default().cut_walks(false)), 1);
    assert_eq!(takes(b"", LoadOptions::raw()), 1);
}

#[test]
fn a_loop_is_cut_only_where_its_surface_has_no_single_takes() {
    let walk = walk(&steady(4, 0.5));
    let files: [(&str, &[u8]); 5] = [
        ("wood_walk_loop.wav", &walk),
        ("wood_walk_1.wav", &click(0)),
        ("mud_walk_loop.wav", &walk),
        ("sand_walk_loop.wav", &click(0)),
        ("water_loop.wav", &walk),
    ];
    let report = load(&files, LoadOptions::default());
    let mut expected = vec!["mud_walk_loop.wav"; 4];
    expected.push("wood_walk_1.wav");
    assert_eq!(loaded_names(&report), expected);
    assert_eq!(loaded_names(&load(&files, LoadOptions::raw())), ["wood_walk_1.wav"]);
}

#[test]
fn what_is_past_a_limit_is_reported() {
    let slow = |samples: Vec<f32>| float_wav(&samples, 1, 1_000);
    let ticks = |count| slow((0..count * 300).map(|i| f32::from(i % 300 == 50)).collect());
    let (hum, many, too_long) = (slow(sine(200.0, 0.5, 11.0, 1_000)), ticks(260), ticks(401));
    let files: [(&str, &[u8]); 3] =
        [("mud.wav", &hum), ("sand.wav", &too_long), ("wood.wav", &many)];
    let report = load(&files, LoadOptions::default());
    assert_eq!(report.loaded().len(), 256);
    assert!(report.warnings()[0].starts_with("wood.wav: 4 steps are left out"));
    assert!(report.skipped()[0].cause().contains("10 s for a take, and no steps stand out"));
    assert!(report.skipped()[1].cause().contains("120 s for a walk"));
}

#[test]
fn four_quick_steps_are_a_walk_too() {
    for interval_s in [0.22, 0.225, 0.26] {
        let times_s = steady(4, interval_s);
        assert_cut_at(&hits(times_s.iter().map(|&at_s| (at_s, 0.0)), -60.0), &times_s);
    }
}

#[cfg(feature = "builtin-sounds")]
#[test]
fn a_run_on_any_built_in_surface_is_cut_or_left_out_and_never_one_take() {
    let bank = Bank::builtin();
    for &surface in footpace::Surface::BUILT_IN {
        let step = footpace::bank::TakeLabel::new(surface);
        let takes: Vec<_> = bank.takes().filter(|it| it.0 == step).map(|it| it.1).collect();
        for (count, interval_s) in [(13, 0.3), (10, 0.4), (16, 0.24), (4, 0.225)] {
            let run = steady(count, interval_s).into_iter().zip(takes.iter().cycle());
            let run = wav(&mix(run.map(|(at_s, take)| (at_s, 0.0, take)), -90.0));
            let report =
                load(&[("mud_run.wav", &run), ("tile.wav", &click(0))], LoadOptions::default());
            let pieces = report.loaded().len() - 1;
            let has_cause =
                report.skipped().iter().any(|it| it.cause().contains("no quiet between"));
            assert!(
                pieces > count / 3 || has_cause,
                "{surface}, {interval_s} s: {pieces} of {count}"
            );
        }
    }
}

#[test]
fn a_long_sound_beside_short_steps_is_left_out_unless_it_lands_or_is_declared() {
    let [short, other, plunge] =
        [(0.3, 0), (0.4, 1), (4.0, 2)].map(|(decay_s, seed)| wav(&hit(decay_s, seed)));
    let outcome_of = |name, manifest: &str| {
        let files: [(&str, &[u8]); 4] = [
            ("water1.wav", &short),
            ("water2.wav", &other),
            (name, &plunge),
            ("bank.toml", manifest.as_bytes()),
        ];
        outcome(&load(&files, LoadOptions::default()), name)
    };
    let names = ["water3.wav", "splash.wav", "water_jump.wav", "water_land.wav", "vent.wav"];
    assert_eq!(
        names.map(|name| outcome_of(name, "")),
        ["skipped", "skipped", "skipped", "water landing", "vent step"]
    );
    assert_eq!(
        outcome_of("splash.wav", "[[takes]]\nfiles = ['splash.wav']\nkind = 'step'"),
        "water step"
    );
}

#[test]
fn a_walk_of_120_s_loads_in_stereo_floats_at_96_khz() {
    let mut data = vec![0; 120 * 96_000 * 8];
    let step: Vec<_> = hit(0.2, 0).iter().flat_map(|it| [it.to_le_bytes(); 2]).flatten().collect();
    data.chunks_mut(20 * 96_000 * 8).for_each(|part| part[..step.len()].copy_from_slice(&step));
    let file = riff(&[&format_chunk(FLOAT, 2, 96_000, 32), &chunk(b"data", &data)]);
    assert_eq!(load(&[("wood.wav", &file)], LoadOptions::default()).loaded().len(), 6);
}
