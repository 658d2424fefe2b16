use bevy::app::FixedMain;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

type Snapshot = (Transform, FootstepState, Time<Fixed>);

fn snapshot(game: &mut Game, hero: Entity) -> Snapshot {
    (*game.get(hero), game.get::<FootstepState>(hero).clone(), *game.world().resource())
}

fn tick(game: &mut Game) {
    let world = game.world_mut();
    let mut time = world.resource_mut::<Time<Fixed>>();
    let timestep = time.timestep();
    time.advance_by(timestep);
    *world.resource_mut::<Time>() = time.as_generic();
    world.run_schedule(FixedMain);
}

/// Ten seconds in ticks. Every fourth goes back by `depth`, and from then on `m_per_s` is told that it is a replay.
fn played(depth: usize, restores_time: bool, m_per_s: fn(usize, bool) -> f32) -> Vec<Footstep> {
    #[derive(Resource)]
    struct Input(f32);
    let mut game = Game::default();
    game.add_systems(
        FixedUpdate,
        |input: Res<Input>, time: Res<Time>, mut hero: Single<&mut Transform>| {
            hero.translation.x += input.0 * time.delta_secs();
        },
    );
    let hero = game.spawn((Transform::default(), Footsteps));
    let mut before: Vec<Snapshot> = Vec::new();
    for newest in 0..640_usize {
        let first = if newest % 4 == 3 { newest.saturating_sub(depth) } else { newest };
        if let Some((transform, state, time)) = before.drain(first..).next() {
            game.insert(hero, (transform, state));
            if restores_time {
                game.insert_resource(time);
            }
        }
        for number in first..=newest {
            before.push(snapshot(&mut game, hero));
            game.insert_resource(Input(m_per_s(number, first < newest)));
            tick(&mut game);
        }
    }
    game.run(0.0)
}

#[test]
fn a_step_that_is_decided_again_is_given_out_once() {
    let plain = played(0, true, |_, _| 5.0);
    for (depth, restores_time) in [(1, true), (8, true), (8, false), (100, true)] {
        let steps = played(depth, restores_time, |_, _| 5.0);
        assert_eq!(steps.len(), plain.len(), "{depth} ticks");
        assert!(
            steps
                .iter()
                .zip(&plain)
                .all(|(a, b)| a.foot() == b.foot() && a.position().distance(b.position()) < 0.1)
        );
    }
}

#[test]
fn a_corrected_input_neither_doubles_a_step_nor_loses_one() {
    let truth = |number, _| if (100..300).contains(&number) || number > 400 { 5.0 } else { 0.0 };
    let plain = played(0, true, truth);
    // The prediction runs too fast, and sees each start late.
    let steps =
        played(8, true, |number, is_replay| match (100..300).contains(&number) || number > 400 {
            true if is_replay => 5.0,
            true if number % 100 > 4 => 5.5,
            _ => 0.0,
        });
    assert_eq!(kinds(&steps), kinds(&plain));
}

/// As bevy_ggrs does it: the plugin sees only where the character has ended up.
#[test]
fn a_replay_between_two_frames_gives_each_step_once() {
    let [plain, steps] = [false, true].map(|rolls_back| {
        let mut game = Game::default();
        let hero = game.runner(5.0, ());
        let (mut states, mut steps) = (Vec::new(), Vec::new());
        for frame in 0..600 {
            steps.extend(game.run(1.0 / 60.0));
            states.push(game.get::<FootstepState>(hero).clone());
            if rolls_back && frame > 10 && frame % 4 == 0 {
                game.insert(hero, states[frame - 6].clone());
            }
        }
        steps
    });
    assert_strides(&steps, cadence_s(5.0), 0.01);
    assert_eq!(steps.len(), plain.len());
}

#[test]
fn a_replay_in_frames_gives_each_step_once_and_a_checkpoint_sounds_again() {
    let mut game = Game::default();
    let hero = game.runner(5.0, ());
    game.run(1.0);
    for (seconds, sounds_again) in [(1.0, false), (5.0, true)] {
        let (transform, state, _) = snapshot(&mut game, hero);
        let first = game.run(seconds);
        game.insert(hero, (transform, state));
        assert!(first.len() > 1);
        assert_eq!(game.run(seconds).len(), if sounds_again { first.len() } else { 0 });
    }
}
