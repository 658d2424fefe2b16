use footpace::{EngineBuilder, Frame, Listener, Rules};

use super::live::Live;
use super::stage::*;

/// Steps have no volume, so all that is heard is the rustle.
fn rustling() -> EngineBuilder {
    let rules = Rules::default().edit().surface_volumes(footpace::Surface::CONCRETE, 0.0, 0.0);
    clicks().rules(rules.build().unwrap()).rustle_gain(1.0)
}

fn heard(builder: EngineBuilder, local: bool, frame_at: impl Fn(f64) -> Frame) -> Vec<[f32; 2]> {
    let mut live = Live::new(builder, 128);
    live.engine.set_local(live.player, local).unwrap();
    live.run(0.0..3.0, frame_at);
    live.wait_until(4.0);
    live.audio
}

fn moving(time_s: f64, speed: f32) -> Frame {
    Frame::new(time_s).velocity([speed, 0.0, 0.0])
}

#[test]
fn it_is_off_by_default() {
    assert_eq!(onsets(&heard(clicks(), true, running)).len(), 8);
}

#[test]
fn its_level_follows_the_moving_weight() {
    let level = |speed| rms(&heard(rustling(), false, |now| moving(now, speed)));
    assert!(level(2.5) > 0.001);
    assert_near(level(0.75) / level(2.5), 0.3, 0.001);
    assert_near(level(5.0) / level(2.5), 1.0, 0.001);
    assert_eq!(level(0.0), 0.0);
}

#[test]
fn it_never_gives_a_sneaking_player_away_but_the_player_hears_its_own() {
    // With a burst over the threshold that the rules forgive.
    let sneaking =
        |now| moving(now, if (1.55..1.7).contains(&now) { 4.5 } else { 3.75 }).crouch(true);
    assert_eq!(rms(&heard(rustling(), false, sneaking)), 0.0);
    assert!(rms(&heard(rustling(), true, sneaking)) > 0.001);
    assert!(
        rms(&heard(rustling(), false, |now| moving(now, 6.0).crouch(true).sprint(true))) > 0.001
    );
}

#[test]
fn its_gain_never_jumps_and_it_ends_when_the_frames_do() {
    let constant = heard(rustling(), false, running);
    let interrupted = heard(rustling(), false, |now| match now {
        1.0..2.0 => moving(now, 3.75).walk(true),
        _ => running(now),
    });
    // The two play the same loop until the first falls silent, so their ratio is its gain.
    let gains: Vec<_> = (24_000..72_000)
        .filter(|&index| constant[index][0].abs() > 1e-5)
        .map(|index| [interrupted[index][0] / constant[index][0]; 2])
        .collect();
    assert_eq!((gains[0][0], gains[gains.len() - 1][0]), (1.0, 0.0));
    assert!(largest_jump(&gains) < 0.005);
    assert!(rms(&interrupted[99_000..99_100]) > 0.0 && rms(&constant[180_000..]) == 0.0);
}

#[test]
fn it_loops_with_no_seam() {
    let mut live = Live::new(rustling(), 128);
    live.run(0.0..10.0, running);
    let levels: Vec<_> = live.audio[9600..].chunks_exact(128).map(rms).collect();
    assert!(levels.len() > 3000 && levels.iter().all(|level| (0.0003..0.008).contains(level)));
}

#[test]
fn in_a_crowd_the_nearest_is_heard() {
    let mut live = Live::new(rustling(), 128);
    live.engine.set_listener(Listener::at([0.0; 3])).unwrap();
    let far: Vec<_> = (0..40).map(|_| live.engine.add_character().unwrap()).collect();
    // Running on the spot against a conveyor.
    let at = |now, x| moving(now, 0.0).ground_velocity([-5.0, 0.0, 0.0]).position([x, 0.0, 0.0]);
    for now in (0..120).map(|tick| f64::from(tick) / 60.0) {
        live.wait_until(now);
        far.iter().for_each(|&who| live.engine.send(who, at(now, 11.0)).unwrap());
        if now >= 1.0 {
            live.tick(now, at(now, -1.0));
        }
    }
    let left = |range: std::ops::Range<usize>| {
        rms(&live.audio[range].iter().map(|frame| [frame[0]; 2]).collect::<Vec<_>>())
    };
    assert!(left(72_000..90_000) > 10.0 * left(24_000..42_000));
}
