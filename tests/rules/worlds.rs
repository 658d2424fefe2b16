//! Other units, axes and paces give the same events.

use footpace::{Axis, Event, Frame, Preset, Rules, Trigger, Walker, World};

use crate::support::random_play::{Pose, TRIGGERS, poses};

fn play(world: World, rules: &Rules, frames: impl Iterator<Item = Frame>) -> Vec<Event> {
    let mut walker = Walker::new(world);
    let events =
        frames.flat_map(|frame| walker.advance(rules, &frame).events().collect::<Vec<_>>());
    events.collect()
}

#[track_caller]
fn assert_alike(events: &[Event], expected: &[Event]) {
    assert!(expected.len() > 20);
    assert_eq!(events.len(), expected.len());
    for (event, expected) in events.iter().zip(expected) {
        let sound = |event: &Event| (event.kind(), event.foot(), event.surface(), event.volume());
        assert_eq!(sound(event), sound(expected));
        assert!((event.time_s() - expected.time_s()).abs() < 1e-4, "{event:?} {expected:?}");
    }
}

type Axes = fn([f32; 3]) -> [f32; 3];

#[test]
fn other_units_and_axes_give_the_same_events() {
    let z_up: Axes = |[x, y, z]| [x, -z, y];
    let worlds: [(World, Axes); 4] = [
        (World::SOURCE, z_up),
        (World::METRIC.with_units_per_metre(100.0).with_up(Axis::Z).left_handed(), |[x, y, z]| {
            [x, z, y]
        }),
        (World::METRIC.with_units_per_metre(32.0).with_up(Axis::NegativeY), |[x, y, z]| {
            [x, -y, -z]
        }),
        (World::TOP_DOWN_2D, z_up),
    ];
    for (seed, trigger) in (0..).zip(TRIGGERS) {
        let rules = Rules::default().edit().trigger(trigger).build().unwrap();
        let poses = poses(seed, 3000);
        let expected = play(World::METRIC, &rules, poses.iter().map(Pose::frame));
        for (world, axes) in worlds {
            let convert = |vector| axes(vector).map(|metres| metres * world.units_per_metre());
            let frames = poses.iter().map(|pose| {
                pose.frame().position(convert(pose.position)).velocity(convert(pose.velocity))
            });
            assert_alike(&play(world, &rules, frames), &expected);
        }
    }
}

#[test]
fn y_is_the_floor_from_above_and_the_sky_from_the_side() {
    let steps = |world: World| {
        let along_y = |tick| {
            Frame::new(f64::from(tick) / 60.0).position([0.0, tick as f32 * 160.0 / 60.0, 0.0])
        };
        play(world.with_units_per_metre(32.0), &Rules::default(), (0..240).map(along_y)).len()
    };
    assert_eq!([World::TOP_DOWN_2D, World::SIDE_ON_2D].map(steps), [10, 0]);
}

#[test]
fn rules_fitted_to_a_stroll_or_a_dash_give_the_same_events() {
    let poses = poses(7, 3000);
    for (preset, trigger) in [Preset::Consistent, Preset::Legacy, Preset::Classic, Preset::Proposal]
        .into_iter()
        .flat_map(|preset| [(preset, Trigger::Timer), (preset, Trigger::Stride)])
    {
        let rules = Rules::preset(preset).edit().trigger(trigger).build().unwrap();
        let expected = play(World::METRIC, &rules, poses.iter().map(Pose::frame));
        for run_speed in [1.4, 12.0] {
            let scale = run_speed / 5.0;
            let frames = poses.iter().map(|pose| {
                let [x, y, z] = pose.velocity;
                let is_climbing = pose.keys.get_support() == footpace::Support::Ladder;
                pose.keys.velocity([x * scale, if is_climbing { y * scale } else { y }, z * scale])
            });
            assert_alike(
                &play(World::METRIC, &rules.fit_to_run_speed(run_speed).unwrap(), frames),
                &expected,
            );
        }
    }
}
