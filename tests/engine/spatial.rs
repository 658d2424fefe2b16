use footpace::{Axis, Event, EventKind, Frame, Listener, Spatial, Timing, World};

use super::stage::*;

/// The gains, left and right, of a step at `position`.
pub fn heard(world: World, listener: Listener, position: [f32; 3]) -> [f32; 2] {
    let (mut engine, mut processor) = levels().world(world).build().unwrap();
    engine.set_listener(listener).unwrap();
    let who = engine.add_character().unwrap();
    let velocity = [5.0 * world.units_per_metre(), 0.0, 0.0];
    engine.send(who, Frame::new(0.0).velocity(velocity).position(position)).unwrap();
    render(&mut processor, 1)[0].map(|sample| sample / 0.2)
}

#[test]
fn panning_keeps_the_power_constant() {
    for degrees in (0..360).step_by(15) {
        let (x, z) = (degrees as f32).to_radians().sin_cos();
        let [left, right] = heard(World::METRIC, Listener::at([0.0; 3]), [x, 0.0, z]);
        assert_near(left * left + right * right, 2.0, 0.001);
        assert_near(right * right - left * left, 1.9 * f64::from(x), 0.001);
    }
}

#[test]
fn right_is_right_in_every_world() {
    let origin = Listener::at([0.0; 3]);
    let unreal = World::METRIC.with_up(Axis::Z).with_units_per_metre(100.0).left_handed();
    for (world, listener, to_the_right) in [
        (World::METRIC, origin.facing([0.0, 0.0, -1.0]), [1.0, 0.0, 0.0]),
        (World::METRIC, origin.yaw_degrees(0.0), [0.0, 0.0, 1.0]),
        (World::METRIC, origin.right([0.0, 3.0, 0.0]), [0.0, 1.0, 0.0]),
        (World::METRIC.left_handed(), origin.facing([0.0, 0.0, 1.0]), [1.0, 0.0, 0.0]),
        (World::SOURCE, origin.yaw_degrees(90.0), [40.0, 0.0, 0.0]),
        (unreal, origin.facing([1.0, 0.0, 0.0]), [0.0, 100.0, 0.0]),
        (World::TOP_DOWN_2D.with_units_per_metre(32.0), origin, [32.0, 0.0, 0.0]),
    ] {
        let [left, right] = heard(world, listener, to_the_right);
        assert!(right > 1.39 && left < 0.23, "{world:?}, {listener:?}: {left}, {right}");
    }
}

#[test]
fn a_step_falls_with_distance_and_ends_at_its_hearing_radius() {
    let at = |metres| heard(World::METRIC, Listener::at([0.0; 3]), [0.0, 0.0, metres])[0];
    assert_near(at(0.0), 1.0, 1e-6);
    assert_near(at(2.0), 1.0, 0.01);
    assert_near(at(4.0), 0.5, 0.01);
    assert!(at(11.9) > 0.0 && at(11.9) < 0.01);
    assert_eq!(at(12.0), 0.0);
}

#[test]
fn a_step_out_of_earshot_takes_no_voice_but_gives_its_event() {
    let (mut engine, mut processor) = levels().build().unwrap();
    engine.set_listener(Listener::at([0.0; 3])).unwrap();
    step_at(&mut engine, [13.0, 0.0, 0.0]);
    render(&mut processor, 128);
    assert_eq!((engine.stats().played_steps(), engine.events().count()), (0, 1));
    assert_eq!(engine.stats().inaudible_steps(), 1);
}

#[test]
fn a_ringing_step_follows_the_listener_with_no_zipper_noise() {
    let (mut engine, mut processor) = levels().build().unwrap();
    engine.set_listener(Listener::at([0.0; 3]).yaw_degrees(90.0)).unwrap();
    step_at(&mut engine, [1.0, 0.0, 0.0]);
    let mut audio = render(&mut processor, 800);
    // Half a turn in half a second, 60 poses a second.
    for tick in 1..=40 {
        engine
            .set_listener(Listener::at([0.0; 3]).yaw_degrees(90.0 + 6.0 * tick.min(30) as f32))
            .unwrap();
        audio.extend(render(&mut processor, 800));
    }
    let (first, last) = (audio[0], audio[audio.len() - 1]);
    assert!(first[1] > 5.0 * first[0] && last[0] > 5.0 * last[1]);
    // A perfectly even sweep moves 1.4e-5 in a sample; a jump at each pose would be 800 times that.
    assert!(largest_jump(&audio) < 2.5e-5, "{}", largest_jump(&audio));
}

#[test]
fn the_local_player_is_centred_and_has_its_own_gain() {
    let (mut engine, mut processor) = levels().build().unwrap();
    engine.set_listener(Listener::at([0.0; 3])).unwrap();
    engine.set_local_gain(0.5).unwrap();
    engine.set_others_gain(2.0).unwrap();
    let player = step_at(&mut engine, [100.0, 0.0, 0.0]);
    engine.set_local(player, true).unwrap();
    assert_eq!(render(&mut processor, 1), [[0.1; 2]]);
    step_at(&mut engine, [0.0; 3]);
    assert_eq!(render(&mut processor, 1), [[0.5; 2]]);
}

#[test]
fn occlusion_takes_18_db_evenly_and_more_of_the_highs() {
    let level = |hz, occlusion| {
        let (mut engine, mut processor) = levels().bank(bank_of([sine(hz, 1.0)])).build().unwrap();
        let who = step_at(&mut engine, [0.0; 3]);
        render(&mut processor, 1000);
        // While the step rings.
        engine.set_occlusion(who, occlusion).unwrap();
        rms(&render(&mut processor, 24_000)[12_000..]) / (0.2 * 0.5_f32.sqrt())
    };
    assert_near(level(5000.0, 0.0), 1.0, 0.01);
    assert_near(level(5000.0, 0.5) / level(100.0, 0.5), 0.25, 0.02);
    assert!(level(5000.0, 1.0) < 0.03 * level(100.0, 1.0));
    let levels_db = [0.0, 0.25, 0.5, 0.75, 1.0].map(|amount| 20.0 * level(100.0, amount).log10());
    assert!(
        levels_db.windows(2).all(|pair| (3.5..5.6).contains(&(pair[0] - pair[1]))),
        "{levels_db:?}"
    );
    assert_near(levels_db[4], -18.0, 0.5);
}

#[cfg(feature = "builtin-sounds")]
#[test]
fn a_wall_takes_15_to_25_db_from_a_step_on_concrete() {
    let level = |occlusion| {
        let (mut engine, mut processor) =
            levels().bank(footpace::bank::Bank::builtin()).build().unwrap();
        let who = step_at(&mut engine, [0.0; 3]);
        engine.set_occlusion(who, occlusion).unwrap();
        rms(&render(&mut processor, 24_000))
    };
    assert_near(20.0 * (level(0.0) / level(1.0)).log10(), 20.0, 5.0);
}

#[test]
fn no_finite_listener_or_position_makes_a_sample_that_is_not() {
    let sizes = [0.0, 1e-45, 4.5e-23, 1e-19, 1.0, 3.0, 1e11, 1e19, f32::MAX];
    let mut random = fastrand::Rng::with_seed(1);
    let mut sounded = 0;
    for _ in 0..3000 {
        let unit = random.choice([1.0, 1e-3, 1e6]).unwrap();
        let most = random.choice([6, 6, sizes.len()]).unwrap();
        let spatial = random.choice([Spatial::Stereo, Spatial::Binaural]).unwrap();
        let mut number = || sizes[random.usize(..most)] * [1.0, -1.0][random.usize(..2)];
        let [at, heading, up, position] = [(); 4].map(|()| [(); 3].map(|()| number()));
        let builder = clicks().timing(Timing::Immediate).max_characters(2).voices(2);
        let (mut engine, mut processor) = builder
            .world(World::METRIC.with_units_per_metre(unit))
            .spatial(spatial)
            .build()
            .unwrap();
        let (who, origin) = (engine.add_character().unwrap(), Listener::at(at));
        let event = Event::new(0.0, EventKind::Step).with_position(position);
        let _refused_or_not = (
            engine.set_listener(
                [origin.facing(heading), origin.right(heading)][usize::from(number() > 0.0)],
            ),
            engine.set_nth_listener(
                1,
                [origin.facing(heading).up(up), Listener::screen(up, number()).right(heading)]
                    .into_iter()
                    .find(|_| number() > 0.0),
            ),
            engine.play(who, event.with_hearing_radius(number().abs() * 10.0)),
            engine.send(who, running(1.0).position(position).ground_velocity(heading)),
        );
        let audio = render(&mut processor, 64);
        assert!(
            audio.as_flattened().iter().all(|sample| sample.is_finite()),
            "{at:?} {heading:?} {position:?}"
        );
        sounded += usize::from(audio.iter().any(|&frame| frame != [0.0; 2]));
    }
    assert!(sounded > 500, "{sounded}");
}

#[test]
fn a_tiny_heading_points_as_a_long_one_does() {
    let facing =
        |x| heard(World::METRIC, Listener::at([0.0; 3]).facing([x, 0.0, 0.0]), [0.0, 0.0, 3.0]);
    assert_eq!([facing(4.5e-23), facing(1e-45)], [facing(1.0); 2]);
}
