use footpace::bank::{Bank, Layer, TakeLabel, Variation};
use footpace::{Engine, Event, EventKind, Foot, Frame, Surface};

use super::live::Live;
use super::stage::*;
use crate::support::largest;

/// Take `n` is a click of height `n`/10.
fn numbered(takes: u8) -> Bank {
    bank_of((1..=takes).map(|take| [f32::from(take) / 10.0]))
}

fn takes_played(bank: Bank, seed: u64) -> Vec<u8> {
    let mut live = Live::new(Engine::builder().bank(bank).seed(seed), 512);
    live.run(0.0..24.0, running);
    onsets(&live.audio).iter().map(|onset| (onset.1 / 0.02).round() as u8).collect()
}

#[test]
fn the_shuffle_bag_plays_every_take_once_a_round_and_none_twice_running() {
    let shuffled = |takes, seed| {
        takes_played(numbered(takes).with_variation(Variation::NONE.with_shuffle(true)), seed)
    };
    for takes in [2, 3, 6] {
        let played = shuffled(takes, 1);
        assert_eq!(played.len(), 60);
        assert!(played.windows(2).all(|pair| pair[0] != pair[1]), "{played:?}");
        assert!(
            played.chunks(takes.into()).all(|round| (1..=takes).all(|take| round.contains(&take)))
        );
    }
    assert_eq!(shuffled(6, 1), shuffled(6, 1));
    assert_ne!(shuffled(6, 1), shuffled(6, 2));
}

#[test]
fn with_no_variation_takes_go_round_in_order_whatever_the_seed() {
    assert_eq!(takes_played(numbered(3), 7), [1, 2, 3].repeat(20));
}

#[test]
fn each_foot_plays_its_own_takes() {
    let label = |foot| TakeLabel::new(Surface::CONCRETE).with_foot(foot);
    let takes = [(Foot::Right, 0.1), (Foot::Right, 0.2), (Foot::Left, 0.3), (Foot::Left, 0.4)];
    let bank = takes
        .iter()
        .fold(Bank::builder(), |bank, &(foot, click)| bank.samples(label(foot), &[click], RATE));
    assert_eq!(
        takes_played(bank.build().unwrap().with_variation(Variation::NONE), 0),
        [1, 3, 2, 4].repeat(15)
    );
}

#[test]
fn pitch_and_gain_fill_their_ranges_and_stay_inside() {
    let variation =
        Variation::NONE.with_pitch_semitones(-2.0, 1.0).unwrap().with_gain_db(-1.5, 1.5).unwrap();
    let mut live =
        Live::new(Engine::builder().bank(bank_of([[1.0; 4800]]).with_variation(variation)), 512);
    live.run(0.0..80.0, running);
    let steps: Vec<_> =
        live.audio.split(|frame| frame[0] == 0.0).filter(|step| !step.is_empty()).collect();
    let range = |measure: fn(&[[f32; 2]]) -> f32| {
        let values = steps.iter().map(|step| measure(step));
        [-largest(values.clone().map(|value| -value)), largest(values)]
    };
    let semitones = range(|step| 12.0 * (4800.0 / step.len() as f32).log2());
    let decibels = range(|step| 20.0 * (step[100][0] / 0.2).log10());
    for (measured, set) in [semitones, decibels].as_flattened().iter().zip([-2.0, 1.0, -1.5, 1.5]) {
        assert_near(*measured, set * 0.97, 0.031 * f64::abs(set) + 0.01);
    }
}

#[test]
fn a_swapped_bank_takes_over_while_the_old_step_rings_out_untouched() {
    let (mut engine, mut processor) = levels().build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    render(&mut processor, 1000);
    engine.set_bank(&bank_of([vec![0.5; 96_000]])).unwrap();
    assert_eq!(render(&mut processor, 1000), [[0.2; 2]; 1000]);
    step_at(&mut engine, [0.0; 3]);
    let audio = render(&mut processor, 48_000);
    assert_near(audio[0][0], 0.3, 1e-6);
    assert_near(audio[47_999][0], 0.1, 1e-6);
}

#[test]
fn by_time_every_take_plays_and_none_twice_running_at_the_usual_cadences() {
    for stride_s in [0.2, 0.3, 0.4, 0.5, 0.6, 0.85] {
        let engine = Engine::builder().bank(numbered(6)).vary_by_time(true);
        let mut solo = Solo::of(engine);
        let mut take_at = |time_s| {
            let audio = solo.hear(Frame::new(0.0), |_| Event::new(time_s, EventKind::Step));
            (onsets(&audio)[0].1 * 10.0).round() as u8
        };
        let played: Vec<_> = (0..30).map(|step| take_at(f64::from(step) * stride_s)).collect();
        assert!(played.windows(2).all(|pair| pair[0] != pair[1]), "{stride_s}: {played:?}");
        assert!((1..=6).all(|take| played.contains(&take)), "{stride_s}: {played:?}");
    }
}

#[test]
fn by_time_steps_5_ms_apart_mostly_sound_the_same() {
    let [on_time, sooner] = [0.0, 0.005].map(|sooner_s| {
        let mut solo = Solo::of(
            Engine::builder()
                .bank(numbered(6).with_variation(Variation::default()))
                .vary_by_time(true),
        );
        let step = |number: u8| Event::new(f64::from(number) * 0.4 - sooner_s, EventKind::Step);
        (0..40).map(|number| solo.hear(Frame::new(0.0), |_| step(number))).collect::<Vec<_>>()
    });
    assert!(on_time.iter().zip(&sooner).filter(|(a, b)| a == b).count() >= 37);
}

#[test]
fn by_time_a_step_sounds_the_same_whatever_came_before_and_on_either_foot() {
    let label = |foot| TakeLabel::new(Surface::CONCRETE).with_foot(foot);
    let by_foot = clicks_for(&[(label(Foot::Right), 0.1), (label(Foot::Left), 0.3)]);
    let bank = by_foot.build().unwrap().with_layer(Layer::new("gear", numbered(5))).unwrap();
    let heard = |seed, first: u8| {
        let mut solo = Solo::of(Engine::builder().bank(bank.clone()).seed(seed).vary_by_time(true));
        let steps = (first..12).zip([Foot::Right, Foot::Left].into_iter().cycle());
        let hear = |(time_s, foot): (u8, _)| {
            solo.hear(Frame::new(0.0), |_| {
                Event::new(time_s.into(), EventKind::Step).with_foot(foot)
            })
        };
        steps.map(hear).collect::<Vec<_>>()
    };
    let all = heard(1, 0);
    assert!(all[3..] == heard(1, 3));
    assert!(all.windows(2).all(|pair| pair[0] != pair[1]) && all != heard(2, 0));
}
