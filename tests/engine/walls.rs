//! What the player hears through a level.

use footpace::level::{Geometry, Level, Room, Tile};
use footpace::{
    Engine, EngineBuilder, Event, EventKind, Listener, Processor, SendError, Spatial, Timing, World,
};

use super::real_time::assert_no_heap;
use super::stage::*;
use crate::support::house::{House, built, leaf, two_rooms};

/// Behind the wall from a listener at [`EAR`], who faces it and has the doorway at z = 4 to the right.
const FOOT: [f32; 3] = [-3.0, 0.0, -1.0];
const EAR: [f32; 3] = [2.0, 1.6, 0.0];

fn at(ear: [f32; 3]) -> Listener {
    Listener::at(ear).right([0.0, 0.0, 1.0])
}

/// One step that holds its gain, with no ring.
fn start(
    builder: EngineBuilder,
    level: &Level,
    listener: Listener,
    foot: [f32; 3],
) -> (Engine, Processor) {
    let builder = builder.world(level.world()).level(level.clone()).room(Room::OPEN).limiter(false);
    let (mut engine, processor) = builder.build().unwrap();
    engine.set_listener(listener).unwrap();
    let (who, radius) = (engine.add_character().unwrap(), 1000.0 * level.world().units_per_metre());
    engine
        .play(who, Event::new(0.0, EventKind::Step).with_position(foot).with_hearing_radius(radius))
        .unwrap();
    (engine, processor)
}

fn settled(processor: &mut Processor) -> [f32; 2] {
    render(processor, 9600)[9599]
}

fn decibels([left, right]: [f32; 2]) -> f32 {
    10.0 * ((left * left + right * right) / 2.0).log10()
}

#[test]
fn a_step_comes_from_the_doorway_at_its_loss() {
    for (doorways, is_to_the_right) in [(&[4.0][..], true), (&[], false)] {
        let level = built(&two_rooms(doorways));
        let way = level.way(FOOT, EAR).unwrap();
        let heard @ [left, right] = settled(&mut start(levels(), &level, at(EAR), FOOT).1);
        assert_eq!(right > left, is_to_the_right);
        let open_db = 20.0 * (2.0 / way.straight_length()).log10();
        assert_near(decibels(heard), (open_db - way.loss_db()).into(), 0.05);
    }
}

#[test]
fn its_highs_are_dulled_in_binaural_as_in_stereo() {
    let (level, open) = (built(&two_rooms(&[4.0])), built(&Geometry::new()));
    let way = level.way(FOOT, EAR).unwrap();
    let seems_from =
        [0, 1, 2].map(|axis| EAR[axis] + way.direction()[axis] * way.straight_length());
    for spatial in [Spatial::Stereo, Spatial::Binaural] {
        let [walled, plain] = [(&level, FOOT), (&open, seems_from)].map(|(level, foot)| {
            let builder = levels().bank(bank_of([sine(6000.0, 0.5)])).spatial(spatial);
            let audio = render(&mut start(builder, level, at(EAR), foot).1, 9600);
            [0, 1].map(|side| {
                20.0 * rms(&audio.iter().map(|it| [it[side]; 2]).collect::<Vec<_>>()).log10()
            })
        });
        for side in 0..2 {
            assert_near(plain[side] - walled[side], (way.loss_db() + way.dulling_db()).into(), 0.5);
        }
    }
}

#[test]
fn the_player_hears_as_far_as_a_guard() {
    let level = built(&two_rooms(&[4.0]));
    let reach = level.way(FOOT, EAR).unwrap().equivalent_length();
    for (share, is_heard) in [(0.99, false), (1.01, true)] {
        let (mut engine, mut processor) = levels().level(level.clone()).build().unwrap();
        engine.set_listener(at(EAR)).unwrap();
        let step =
            Event::new(0.0, EventKind::Step).with_position(FOOT).with_hearing_radius(share * reach);
        let who = engine.add_character().unwrap();
        engine.play(who, step).unwrap();
        assert_eq!(rms(&render(&mut processor, 4800)) > 0.0, is_heard);
    }
}

#[test]
fn a_ringing_step_follows_a_door_a_listener_and_the_levels_removal_with_no_click() {
    let mut level = built(&two_rooms(&[4.0]));
    let (mut engine, mut processor) = start(levels(), &level, at(EAR), FOOT);
    let open = settled(&mut processor);
    let (mut audio, open_db) = (Vec::new(), level.way(FOOT, EAR).unwrap().loss_db());
    let mut change_db = |frames| {
        audio.extend(render(&mut processor, frames));
        decibels(audio[audio.len() - 1]) - decibels(open)
    };
    level.set_door(0, leaf(4.0, 0.0)).unwrap();
    engine.set_level(Some(&level)).unwrap();
    assert_near(change_db(9600), -10.0, 0.1);

    // A metre towards the doorway, at a run.
    for step in 1..=10 {
        engine.set_listener(at([EAR[0], EAR[1], 0.1 * step as f32])).unwrap();
        change_db(960);
    }
    let [before, after] = [EAR, [2.0, 1.6, 1.0]].map(|ear| level.way(FOOT, ear).unwrap());
    let nearer_db = 20.0 * (before.equivalent_length() / after.equivalent_length()).log10();
    assert_near(change_db(4800), (nearer_db - 10.0).into(), 0.2);

    engine.set_level(None).unwrap();
    let further_db = 20.0 * (after.straight_length() / before.straight_length()).log10();
    assert_near(change_db(9600), (open_db - further_db).into(), 0.1);
    assert!(nearer_db > 0.8 && largest_jump(&audio) < 1e-3);
}

#[test]
fn on_a_split_screen_the_listener_who_hears_it_loudest_has_it() {
    let (level, far) = (built(&two_rooms(&[])), at([-5.0, 1.6, 5.5]));
    let (mut engine, mut processor) = start(levels(), &level, at(EAR), FOOT);
    engine.set_nth_listener(1, far).unwrap();
    assert_near(
        decibels(settled(&mut processor)),
        decibels(settled(&mut start(levels(), &level, far, FOOT).1)).into(),
        1e-3,
    );
}

#[test]
fn a_screen_hears_through_the_walls_between_a_step_and_its_head() {
    let tile = |x: usize, y: usize| {
        if x.is_multiple_of(10) || y.is_multiple_of(10) { Tile::Wall } else { Tile::Open }
    };
    let tiles = Geometry::from_tiles([21, 11], [0.0; 2], [32.0; 2], tile).unwrap();
    let level = Level::new(World::TOP_DOWN_2D.with_units_per_metre(32.0), &tiles).unwrap();
    // Its centre is in the wall between the two rooms.
    let screen = Listener::screen([336.0, 160.0, 0.0], 800.0);
    for (head_x, loss_db) in [(100.0, 0.0), (500.0, 20.5)] {
        let listener = screen.head([head_x, 200.0, 0.0]);
        let heard = settled(&mut start(levels(), &level, listener, [200.0, 100.0, 0.0]).1);
        assert_near(decibels(heard), -loss_db, 0.05);
    }
}

#[test]
fn the_rustle_does_not_come_through_a_wall_that_the_steps_do_not() {
    let rustle = |level: &Level| {
        let builder =
            Engine::builder().bank(bank_of([[1e-6]])).rustle_gain(1.0).level(level.clone());
        let (mut engine, mut processor) = builder.build().unwrap();
        engine.set_listener(at(EAR)).unwrap();
        let who = engine.add_character().unwrap();
        let ticks = (0..60).map(|tick| {
            engine.send(who, running(f64::from(tick) / 60.0).position(FOOT)).unwrap();
            rms(&render(&mut processor, 800))
        });
        ticks.sum::<f32>()
    };
    assert!(rustle(&built(&Geometry::new())) > 1e-3 && rustle(&built(&two_rooms(&[]))) == 0.0);
}

#[test]
fn a_burst_of_steps_is_spread_out_and_the_audio_thread_keeps_off_the_heap() {
    let mut random = fastrand::Rng::with_seed(4);
    let house = House::new(&mut random);
    let builder = Engine::builder().bank(bank_of([sine(300.0, 0.2)])).timing(Timing::Immediate);
    let (mut engine, mut processor) = builder.build().unwrap();
    let crowd: Vec<_> = (0..60).map(|_| engine.add_character().unwrap()).collect();
    let mut out = vec![[0.0; 2]; 9600];
    for tick in 0..8 {
        // The game keeps no copy, so the engine's is the last.
        let mut level = built(&house.geometry());
        (0..)
            .zip(house.leaves())
            .step_by(3)
            .for_each(|(door, leaf)| level.set_door(door, leaf).unwrap());
        engine.set_level(Some(&level).filter(|_| tick != 5)).unwrap();
        drop(level);
        for &who in &crowd {
            let (foot, ear) = house.ends(house.spot(&mut random), house.spot(&mut random));
            engine
                .play(who, Event::new(0.2 * f64::from(tick), EventKind::Step).with_position(foot))
                .unwrap();
            engine.set_listener(Listener::at(ear)).unwrap();
        }
        assert_no_heap(|| processor.fill(&mut out, RATE));
    }
    let stats = engine.stats();
    assert!(stats.late_steps() > 0 && stats.played_steps() > 200, "{stats:?}");
    assert_eq!(stats.played_steps() + stats.inaudible_steps(), 480, "{stats:?}");
}

#[test]
fn a_level_of_another_world_is_refused() {
    let (mut engine, _processor) = clicks().world(World::SOURCE).build().unwrap();
    assert_eq!(engine.set_level(Some(&built(&Geometry::new()))), Err(SendError::OtherWorld));
}
