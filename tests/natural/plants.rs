//! Plants from an animation, within frames and by themselves.

use footpace::Foot::{self, Left, LeftFore, LeftHind, Right, RightFore, RightHind};
use footpace::trace::{TraceReader, TraceWriter};
use footpace::{Event, Frame, Rules, Surface, Trigger, World};

use super::*;
use crate::support::feed::events;

fn by_plant() -> Rules {
    natural_with(|rules| rules.trigger(Trigger::Plant))
}

fn heard(events: Vec<Event>) -> Vec<(u32, Foot)> {
    events.iter().map(|it| ((it.time_s() * 1e3).round() as u32, it.foot())).collect()
}

/// A walk with a frame every 10 ms, and these plants. It is in the air for `air_ms`.
fn planted(
    rules: &Rules,
    plants: &[(u32, Foot)],
    air_ms: std::ops::Range<u32>,
) -> Vec<(u32, Foot)> {
    let frame = |ms: u32| {
        let plant = plants.iter().find(|plant| plant.0 == ms).map(|plant| plant.1);
        at_speed(Frame::new(f64::from(ms) / 1e3), 1.4).plant(plant).grounded(!air_ms.contains(&ms))
    };
    heard(events(rules, (0..3000).step_by(10).map(frame)))
}

#[test]
fn a_repeat_of_the_same_foot_is_dropped() {
    let plants = [(0, Right), (30, Right), (390, Right), (500, Left), (700, Left)];
    assert_eq!(planted(&by_plant(), &plants, 0..0), [(0, Right), (500, Left)]);
}

#[test]
fn quick_alternate_feet_and_hops_all_sound() {
    let plants = [(0, Right), (100, Left), (200, Right), (300, Left), (800, Left), (1300, Left)];
    assert_eq!(planted(&by_plant(), &plants, 0..0), plants);
}

#[test]
fn a_plant_waits_a_moment_for_the_ground() {
    assert_eq!(planted(&by_plant(), &[(100, Left)], 90..130), [(130, Left)]);
    assert_eq!(planted(&by_plant(), &[(100, Left)], 90..600), []);
}

#[test]
fn a_quick_hop_on_one_foot_sounds_since_a_flight_came_between() {
    let plants = [(100, Left), (400, Left)];
    assert_eq!(planted(&by_plant(), &plants, 200..390), plants);
}

#[test]
fn each_of_four_feet_sounds_once_in_a_blend() {
    let rules = natural_with(|rules| rules.trigger(Trigger::Plant).legs(4));
    let trot = [(0, LeftHind), (10, RightFore), (300, RightHind), (310, LeftFore)];
    let blended = [&trot[..], &[(60, LeftHind), (70, RightFore), (360, RightHind)]].concat();
    assert_eq!(planted(&rules, &blended, 0..0), trot);
}

#[test]
fn a_plant_by_itself_sounds_between_frames_or_at_ones_time_and_only_once() {
    for rules in [by_plant(), Rules::default().edit().trigger(Trigger::Plant).build().unwrap()] {
        let mut all = frames(10.0, 2.0, |frame, _| at_speed(frame, 5.0));
        let [between, same] =
            [(0.55, Left), (1.0, Right)].map(|(t, foot)| Frame::new(t).plant(foot));
        // The first two are a rollback's replay.
        for (index, plant) in [(14, same), (14, between), (11, same), (11, same), (6, between)] {
            all.insert(index, plant);
        }
        assert_eq!(heard(events(&rules, all)), [(550, Left), (1000, Right)]);
    }
}

const TILES: [Surface; 3] = [Surface::WOOD, Surface::SNOW, Surface::METAL];

/// Twelve moves, some quick and some far apart: the time, the foot and the tile's surface.
fn moves() -> impl Iterator<Item = (u32, Foot, Surface)> {
    let times_ms = [100, 220, 340, 460, 1000, 1150, 4000, 4100, 4200, 4300, 9000, 9500];
    (0..).zip(times_ms).map(|(index, ms)| (ms, [Left, Right][index % 2], TILES[index % 3]))
}

fn assert_one_step_a_move(rules: &Rules, frames: impl IntoIterator<Item = Frame>, rounds: usize) {
    let events = events(rules, frames);
    let steps = heard(events.clone())
        .into_iter()
        .zip(&events)
        .map(|((ms, foot), it)| (ms, foot, it.surface()));
    assert_eq!(steps.collect::<Vec<_>>(), moves().collect::<Vec<_>>().repeat(rounds));
}

#[test]
fn a_game_of_tiles_gets_one_step_for_each_move_from_plants_alone() {
    let plants = || {
        moves().map(|(ms, foot, tile)| Frame::new(f64::from(ms) / 1e3).plant(foot).surface(tile))
    };
    for rules in [natural(), by_plant()] {
        assert_one_step_a_move(&rules, plants(), 1);
        assert_one_step_a_move(&rules, plants().chain(plants()), 2);
    }

    let mut trace = Vec::new();
    let mut writer = TraceWriter::new(&mut trace, World::METRIC).unwrap();
    plants().for_each(|plant| writer.write(0, &plant).unwrap());
    drop(writer);
    assert!(TraceReader::new(&trace[..], None).unwrap().map(|row| row.unwrap().1).eq(plants()));
    let typed = TraceReader::new("time,plant\n0.5,left\n".as_bytes(), None).unwrap();
    assert_eq!(typed.flatten().collect::<Vec<_>>(), [(0, Frame::new(0.5).plant(Left))]);
}

#[test]
fn a_game_of_tiles_gets_the_same_when_it_gives_positions() {
    let frame_at = |ms: u32| {
        let done = moves().filter(|it| it.0 <= ms).count();
        let frame = Frame::new(f64::from(ms) / 1e3).position([
            done as f32,
            -(done as f32 / 4.0).floor(),
            0.0,
        ]);
        match moves().find(|it| it.0 == ms) {
            Some((_, foot, tile)) => frame.plant(foot).surface(tile),
            None => frame,
        }
    };
    assert_one_step_a_move(&by_plant(), moves().map(|it| frame_at(it.0)), 1);
    assert_one_step_a_move(&by_plant(), (0..10_000).step_by(10).map(frame_at), 1);
}
