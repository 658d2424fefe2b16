use footpace::sim::Scenario;
use footpace::{Frame, Rules, Support, Trigger};

use super::{decisions, frames, ground_speed};
use crate::support::{largest, shared};

/// A run speed of 200 u/s, unless `mover` says otherwise.
fn play(script: &str, mover: &str) -> Vec<Frame> {
    let text = format!("script = [{script}]\n[mover]\nweapon_factor = 1\n{mover}");
    frames(&Scenario::from_toml(&text).unwrap())
}

fn peak_share(frames: &[Frame]) -> f32 {
    largest(frames.iter().map(ground_speed)) / 200.0
}

fn lasting_ms(frames: &[Frame], condition: impl Fn(&Frame) -> bool) -> usize {
    15 * frames.iter().filter(|frame| condition(frame)).count()
}

#[test]
fn the_speed_factors_multiply() {
    for (keys, mover, speed) in [
        ("", "", 200.0),
        ("left", "", 200.0),
        ("walk", "", 150.0),
        ("crouch", "", 150.0),
        ("aim", "", 120.0),
        ("sprint", "", 270.0),
        ("crouch sprint", "", 202.5),
        ("crouch walk aim", "", 67.5),
        ("walk sprint", "walk_factor = 0.5\nsprint_factor = 1.6", 160.0),
        ("crouch aim", "crouch_factor = 0.5\naim_factor = 0.9", 90.0),
        ("back", "", 0.0),
    ] {
        let frames = play(&format!("{{ ms = 1500, keys = 'forward {keys}' }}"), mover);
        assert!((ground_speed(&frames[99]) - speed).abs() < 0.01, "{keys}");
    }
}

#[test]
fn plain_movement_reaches_its_speed_at_its_acceleration() {
    let frames = play("{ ms = 1500, speed_m_per_s = 2 }", "plain_acceleration_m_per_s2 = 2");
    for (tick, m_per_s) in [(19, 0.6), (49, 1.5), (99, 2.0)] {
        assert!((ground_speed(&frames[tick]) / 40.0 - m_per_s).abs() < 0.001, "{tick}");
    }
}

#[test]
fn friction_is_proportional_down_to_the_stop_speed_and_then_constant() {
    let frames = play("{ ms = 15, push_u_per_s = 110 }, { ms = 600 }", "");
    for (frame, speed) in frames.iter().zip([110.0, 103.4, 97.196, 91.196, 85.196]) {
        assert!((ground_speed(frame) - speed).abs() < 0.001);
    }
    assert_eq!(ground_speed(&frames[40]), 0.0);
}

#[test]
fn a_crouch_lags_its_press_by_400_ms_and_its_release_by_200() {
    let frames = play("{ ms = 900, keys = 'crouch' }, { ms = 900 }", "");
    assert_eq!(lasting_ms(&frames, |frame| frame.get_crouch() && !frame.get_crouched()), 390);
    assert_eq!(lasting_ms(&frames, |frame| !frame.get_crouch() && frame.get_crouched()), 195);
}

#[test]
fn a_stair_is_210_ms_of_air_and_a_held_jump_key_jumps_once_for_600() {
    let air_ms =
        |script| lasting_ms(&play(script, ""), |frame| frame.get_support() == Support::Air);
    assert_eq!(air_ms("{ ms = 900, drop_u = 18 }"), 210);
    assert_eq!(air_ms("{ ms = 2000, keys = 'jump' }"), 600);
}

#[test]
fn turning_and_switching_strafe_keys_raise_real_speed() {
    let turn = |rate| {
        let keys = "keys = 'forward crouch'";
        format!("{{ ms = 900, {keys} }}, {{ ms = 3000, {keys}, turn_degrees_per_s = {rate} }}")
    };
    let switch =
        "{ ms = 1500, keys = 'forward left walk' }, { ms = 900, keys = 'forward right walk' }";
    for (script, share) in
        [(turn(180), 0.93), (turn(300), 1.16), (turn(360), 1.11), (switch.into(), 0.87)]
    {
        let peak = peak_share(&play(&script, "")[60..]);
        assert!((peak - share).abs() < 0.01, "{peak} for {script}");
    }
}

#[test]
fn an_action_shorter_than_a_tick_keeps_its_snap() {
    let frames = play("{ ms = 1 }, { ms = 1, snap_degrees = 90 }, { ms = 28 }", "");
    assert_eq!(frames.iter().map(Frame::get_yaw_degrees).collect::<Vec<_>>(), [0.0, 90.0]);
}

#[test]
fn positions_follow_the_velocity() {
    for scenario in Scenario::all() {
        let frames: Vec<_> = scenario.frames().filter(|(number, _)| *number == 0).collect();
        for [(_, before), (_, after)] in frames.array_windows() {
            let dt_s = (after.get_time_s() - before.get_time_s()) as f32;
            // A fall is taken at its mean speed, and ends within a tick.
            let airborne = [before, after].iter().any(|frame| frame.get_support() == Support::Air);
            for axis in (0..if airborne { 2 } else { 3 }).filter(|_| dt_s > 0.0) {
                let moved =
                    after.get_position().unwrap()[axis] - before.get_position().unwrap()[axis];
                let expected = after.get_velocity().unwrap()[axis] * dt_s;
                assert!((moved - expected).abs() < 0.001, "{}", scenario.name());
            }
        }
    }
}

#[test]
fn the_animation_plants_a_foot_each_stride() {
    let rules = Rules::default().edit().trigger(Trigger::Plant).build().unwrap();
    let steps = decisions(&Scenario::named("run").unwrap(), &rules);
    // Nearly 3 s at 170 u/s, in strides of 80 u.
    assert_eq!(steps.iter().filter(|(_, step)| step.event().is_some()).count(), 7);
}

#[test]
#[ignore = "reads ../shared"]
fn the_mover_gives_the_speeds_of_the_conformance_traces() {
    let run_into_crouch =
        "script = [{ ms = 1005, keys = 'forward' }, { ms = 3000, keys = 'forward crouch' }]";
    let named = |name| (name, Scenario::named(name).unwrap());
    let scripted = ("run-into-crouch", Scenario::from_toml(run_into_crouch).unwrap());
    for (name, scenario) in [named("run"), named("sprint"), scripted] {
        let path = shared(&format!("conformance/traces/{name}.csv"));
        let trace = std::fs::read_to_string(path).unwrap();
        let rows: Vec<_> = trace.lines().skip(2).zip(frames(&scenario)).collect();
        assert!(rows.len() > 100);
        for (row, frame) in rows {
            let cell = |column| row.split(',').nth(column).unwrap().parse::<f32>().unwrap();
            assert!((cell(2) - frame.get_position().unwrap()[0]).abs() < 0.01, "{name}: {row}");
            assert!((cell(5) - ground_speed(&frame)).abs() < 0.01, "{name}: {row}");
        }
    }
}
