//! A listener and a character who are moved together hear as if they stood still.

use footpace::{Frame, Listener, Rules};

use super::live::{Live, ticks};
use super::stage::*;

/// How far along X the ground has been moved by this time, and how fast it is moving.
type Ground = fn(f64) -> (f32, f32);

const STILL: Ground = |_| (0.0, 0.0);
const TRAIN: Ground = |now| (80.0 * now as f32, 80.0);
/// In the tick of one step, in the tick after another, and while a third rings.
const SHIFTS: Ground =
    |now| (1000.0 * [0.79, 1.21, 1.7].iter().filter(|&&at_s| now > at_s).count() as f32, 0.0);

fn frame(now: f64, (moved, speed): (f32, f32)) -> Frame {
    let position = [moved - 5.0 + 5.0 * now as f32, 0.0, 3.0];
    Frame::new(now)
        .position(position)
        .velocity([5.0 + speed, 0.0, 0.0])
        .ground_velocity([speed, 0.0, 0.0])
}

/// The energy in each ear of each of five steps that ring for 0.2 s, in decibels.
fn levels_db(sounds: impl IntoIterator<Item = (f64, [f32; 2])>) -> Vec<f32> {
    let mut energy = [[0.0; 2]; 5];
    for (time_s, frame) in sounds {
        (0..2).for_each(|ear| energy[(time_s / 0.4) as usize][ear] += frame[ear] * frame[ear]);
    }
    energy.as_flattened().iter().map(|energy| 10.0 * energy.log10()).collect()
}

/// `calls` are in order: the listener, a `send` or a `play`.
fn heard(block: usize, calls: &str, character: Ground, listener: Ground) -> Vec<f32> {
    let mut live = Live::new(clicks().bank(bank_of([[1.0; 9600]])), block);
    for now in ticks(0.0..2.0) {
        live.wait_until(now);
        for call in calls.chars() {
            match call {
                'l' => live.engine.set_listener(Listener::at([listener(now).0, 0.0, 0.0])).unwrap(),
                's' => live.engine.send(live.player, frame(now, character(now))).unwrap(),
                _ => live.play(&Rules::default(), frame(now, character(now))),
            }
        }
    }
    levels_db(live.sounds)
}

#[track_caller]
fn assert_alike(levels_db: &[f32], expected_db: &[f32], case: &str) {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() < 0.1;
    assert!(
        levels_db.iter().zip(expected_db).all(is_near),
        "{case}: {levels_db:?}, not {expected_db:?}"
    );
}

#[test]
fn a_shifted_origin_or_a_platform_changes_nothing() {
    let slow: Ground = |now| (-4.0 * now as f32, -4.0);
    for (block, calls) in
        [64, 512, 2048].into_iter().flat_map(|it| ["ls", "sl", "lp", "pl"].map(|calls| (it, calls)))
    {
        let still_db = heard(block, calls, STILL, STILL);
        // An event says nothing of its ground, so `play` needs a fast one, and a callback for each tick.
        let grounds = match (calls.contains('s'), block < 800) {
            (true, _) => &[SHIFTS, TRAIN, slow][..],
            (false, true) => &[SHIFTS, TRAIN],
            (false, false) => &[SHIFTS],
        };
        for (index, &ground) in grounds.iter().enumerate() {
            assert_alike(
                &heard(block, calls, ground, ground),
                &still_db,
                &format!("{block}, {calls}, {index}"),
            );
        }
    }
}

#[test]
fn a_step_stays_behind_when_its_character_teleports_alone() {
    let away: Ground = |now| (if now > 1.61 { 1000.0 } else { 0.0 }, 0.0);
    assert_alike(&heard(128, "ls", away, STILL), &heard(128, "ls", STILL, STILL), "teleport");
}

#[cfg(feature = "offline")]
#[test]
fn a_clip_on_a_platform_is_as_on_firm_ground() {
    let clip = |ground: Ground| {
        let builder = clicks().bank(bank_of([[1.0; 9600]]));
        let mut offline = footpace::OfflineEngine::new(builder, RATE).unwrap();
        for now in ticks(0.0..2.0) {
            offline.set_listener_from(now, Listener::at([ground(now).0, 0.0, 0.0])).unwrap();
            offline.send(0, frame(now, ground(now)), 0.0).unwrap();
        }
        offline.fill(&mut vec![[0.0; 2]; -offline.next_frame() as usize]);
        let mut audio = vec![[0.0; 2]; 95_000];
        offline.fill(&mut audio);
        levels_db((0..).map(|index| f64::from(index) / f64::from(RATE)).zip(audio))
    };
    assert_alike(&clip(TRAIN), &clip(STILL), "train");
    assert_alike(&clip(SHIFTS), &clip(STILL), "shifts");
}
