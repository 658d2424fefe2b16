//! How gait and weight shape a take, and what keeps a lone take from ringing.

use footpace::bank::{Bank, TakeLabel, Variation};
use footpace::{Engine, EventKind, Frame, Gait, Surface};

use super::live::Live;
use super::stage::*;
use crate::support::largest;

const EFFORT_ALONE: Variation = Variation::NONE.with_effort(true);

fn tone(hz: f64, gaits: &[Option<Gait>]) -> Bank {
    let label = TakeLabel::new(Surface::CONCRETE);
    let labels = gaits.iter().map(|gait| gait.map_or(label, |gait| label.with_gait(gait)));
    let bank =
        labels.fold(Bank::builder(), |bank, label| bank.samples(label, &sine(hz, 0.5), RATE));
    bank.build().unwrap().with_variation(EFFORT_ALONE)
}

/// The level of highs beside lows, and of the first 2 ms beside the rest.
fn brightness_and_attack(gaits: &[Option<Gait>], gait: Gait) -> [f32; 2] {
    let [low, high] = [100.0, 5000.0]
        .map(|hz| Solo::new(tone(hz, gaits)).hear(Frame::new(0.0), |step| step.with_gait(gait)));
    let settled = |audio: &[[f32; 2]]| rms(&audio[14_400..19_200]);
    [settled(&high) / settled(&low), rms(&high[..96]) / settled(&high)]
}

#[test]
fn in_a_pack_with_one_gait_a_creep_is_duller_and_softer_than_a_sprint() {
    for gaits in [[None], [Some(Gait::Walk)], [Some(Gait::Run)], [Some(Gait::Crouch)]] {
        let [crouch, walk, sprint] = [Gait::Crouch, Gait::Walk, Gait::Sprint]
            .map(|gait| brightness_and_attack(&gaits, gait));
        for measure in 0..2 {
            assert_near(sprint[measure], 1.0, 0.01);
            assert!(crouch[measure] < walk[measure] && walk[measure] < 0.7, "{gaits:?}: {walk:?}");
            assert!(crouch[measure] > 0.35, "it is to be gentle: {crouch:?}");
        }
    }
}

#[test]
fn a_take_that_was_recorded_for_the_gait_is_left_alone() {
    for measure in brightness_and_attack(&[Some(Gait::Walk), Some(Gait::Run)], Gait::Walk) {
        assert_near(measure, 1.0, 0.01);
    }
}

#[test]
fn a_louder_landing_is_lower_and_has_more_bass() {
    let landing = |hz, volume| {
        let audio = Solo::new(tone(hz, &[None])).hear_kind(
            EventKind::Landing,
            Frame::new(0.0),
            |landing| landing.with_volume(volume),
        );
        (audio.iter().rposition(|frame| frame[0].abs() > 0.01).unwrap(), rms(&audio[4800..19_200]))
    };
    let [hop, drop, fall] = [0.2, 0.5, 0.9].map(|volume| {
        let ((length, low), (_, high)) = (landing(100.0, volume), landing(5000.0, volume));
        (length as f32 / 24_000.0, low / high)
    });
    assert_near(hop.0, 1.0, 0.01);
    assert_near(hop.1, 1.0, 0.01);
    assert!(drop.0 > 1.03 && fall.0 > drop.0 + 0.03 && drop.1 > 1.1 && fall.1 > drop.1 + 0.1);
}

#[test]
fn effort_is_off_where_nothing_varies() {
    let fixed = Variation::default()
        .with_pitch_semitones(0.0, 0.0)
        .unwrap()
        .with_gain_db(0.0, 0.0)
        .unwrap();
    assert!(Variation::default().effort() && !fixed.effort() && !Variation::NONE.effort());
    let mut solo = Solo::new(bank_of([[1.0]]));
    assert_eq!(
        onsets(&solo.hear(Frame::new(0.0), |step| step.with_gait(Gait::Crouch))),
        [(0, 1.0)]
    );
}

#[test]
fn a_lone_take_never_has_nearly_the_same_pitch_twice_running() {
    let mut solo = Solo::new(bank_of([[1.0; 24_000]]).with_variation(Variation::default()));
    let semitones: Vec<f32> = (0..100)
        .map(|_| solo.hear(Frame::new(0.0), |step| step))
        .map(|audio| {
            12.0 * (audio.iter().filter(|frame| frame[0] > 0.5).count() as f32 / 24_000.0).log2()
        })
        .collect();
    assert!(semitones.iter().all(|pitch| pitch.abs() < 0.81));
    assert!(semitones.windows(2).all(|pair| (pair[0] - pair[1]).abs() > 0.5), "{semitones:?}");
}

#[test]
fn a_lone_take_fades_out_under_its_next_playing_and_under_no_one_elses() {
    let long = |takes| bank_of(vec![vec![1.0; 96_000]; takes]).with_variation(Variation::default());
    let run = |bank| {
        let mut live = Live::new(Engine::builder().bank(bank).limiter(false), 128);
        step_at(&mut live.engine, [0.0; 3]);
        live.run(0.0..1.5, running);
        live
    };
    let (lone, pair) = (run(long(1)), run(long(2)));
    assert_eq!([&lone, &pair].map(|live| live.engine.stats().voices()), [2, 5]);
    assert_eq!(lone.engine.stats().steals(), 0);
    let steepest_fall = largest(lone.audio.windows(2).map(|it| it[0][0] - it[1][0]));
    assert!(steepest_fall < 0.02, "{steepest_fall}");
}
