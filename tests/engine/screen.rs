//! The listener for 2D games.

use footpace::{Axis, Frame, Listener, SendError, Spatial, World};

use super::spatial::heard;
use super::stage::*;

const CENTRE: [f32; 3] = [500.0, 300.0, 0.0];

fn worlds() -> impl Iterator<Item = World> {
    let (top_down, side_on) = (World::TOP_DOWN_2D, World::SIDE_ON_2D);
    [top_down, top_down.left_handed(), side_on, side_on.with_up(Axis::NegativeY)]
        .into_iter()
        .flat_map(|world| [1.0, 16.0, 32.0].map(|pixels| world.with_units_per_metre(pixels)))
}

fn screen() -> Listener {
    Listener::screen(CENTRE, 640.0).height(360.0)
}

fn power([left, right]: [f32; 2]) -> f32 {
    (left * left + right * right) / 2.0
}

#[test]
fn pan_follows_the_place_on_the_screen_and_all_of_it_is_at_full_volume() {
    for world in worlds() {
        for (x, y) in [(0, 0), (16, 0), (-16, 170), (160, -180), (320, 180), (-320, -180)] {
            let gains = heard(world, screen(), [500.0 + x as f32, 300.0 + y as f32, 0.0]);
            assert_near(power(gains), 1.0, 1e-4);
            assert_near(gains[1] * gains[1] - 1.0, 0.95 * f64::from(x) / 320.0, 1e-4);
        }
    }
}

#[test]
fn depth_is_ignored() {
    for world in worlds() {
        let far_camera = Listener::screen([500.0, 300.0, 999.9], 640.0);
        let expected = heard(world, screen(), [600.0, 200.0, 0.0]);
        assert_eq!(heard(world, far_camera, [600.0, 200.0, -40.0]), expected);
    }
}

#[test]
fn off_the_screen_a_step_fades_with_its_distance_from_the_edge() {
    for world in worlds() {
        let metre = world.units_per_metre();
        for (metres, level) in [(1.0, 1.0), (4.0, 0.5), (12.5, 0.0)] {
            for at in [[820.0 + metres * metre, 300.0, 0.0], [400.0, 120.0 - metres * metre, 0.0]] {
                assert_near(power(heard(world, screen(), at)).sqrt(), level, 0.01);
            }
        }
    }
}

#[test]
fn a_screen_is_as_tall_as_it_is_wide_unless_told() {
    let world = World::TOP_DOWN_2D;
    let at = [500.0, 600.0, 0.0];
    assert_eq!(heard(world, screen(), at), [0.0; 2]);
    assert_near(power(heard(world, Listener::screen(CENTRE, 640.0), at)), 1.0, 1e-4);
}

#[test]
fn a_screen_can_be_turned_and_can_lie_on_the_ground_of_a_3d_world() {
    let expected = heard(World::TOP_DOWN_2D, screen(), [660.0, 400.0, 0.0]);
    let turned = screen().right([0.0, 1.0, 0.0]);
    assert_eq!(heard(World::TOP_DOWN_2D, turned, [400.0, 460.0, 0.0]), expected);
    let from_above = Listener::screen([0.0, 50.0, 0.0], 640.0).up([0.0, 0.0, -1.0]);
    assert_eq!(heard(World::METRIC, from_above, [160.0, 0.0, 100.0]), expected);
}

#[test]
fn with_y_down_a_head_faces_the_right_way_in_a_left_handed_world() {
    let up_the_screen = Listener::at([0.0; 3]).facing([0.0, -1.0, 0.0]);
    let [left, right] = heard(World::TOP_DOWN_2D.left_handed(), up_the_screen, [1.0, 0.0, 0.0]);
    assert!(right > 5.0 * left);
}

#[test]
fn binaural_sound_puts_the_screen_in_front() {
    let response = |listener, at| {
        let builder = clicks().world(World::TOP_DOWN_2D).spatial(Spatial::Binaural);
        let (mut engine, mut processor) = builder.build().unwrap();
        engine.set_listener(listener).unwrap();
        let who = engine.add_character().unwrap();
        engine.send(who, Frame::new(0.0).velocity([5.0, 0.0, 0.0]).position(at)).unwrap();
        render(&mut processor, 2000)
    };
    let on_the_screen = response(screen(), [500.0 + 0.6 * 320.0, 150.0, 0.0]);
    let ahead = response(Listener::at([0.0; 3]), [0.6, 0.8, 0.0]);
    assert!(rms(&ahead) > 0.001);
    for (&actual, &expected) in on_the_screen.as_flattened().iter().zip(ahead.as_flattened()) {
        assert_near(actual, expected.into(), 2e-4);
    }
}

#[test]
fn a_listener_that_makes_no_sense_is_refused_with_the_cause() {
    let (mut engine, _processor) = levels().build().unwrap();
    for (listener, cause) in [
        (Listener::screen(CENTRE, 0.0), "width"),
        (Listener::screen(CENTRE, -640.0), "width"),
        (Listener::screen(CENTRE, f32::NAN), "width"),
        (screen().height(f32::INFINITY), "height"),
        (screen().facing([0.0, 0.0, -1.0]), "faces nowhere"),
        (screen().up([2.0, 0.0, 0.0]), "two directions"),
        (Listener::at(CENTRE).height(1.7), "only a screen"),
        (Listener::at(CENTRE).up([f32::NAN; 3]), "listener"),
    ] {
        let error: SendError = engine.set_listener(listener).unwrap_err();
        assert!(error.to_string().contains(cause), "{listener:?}: {error}");
    }
}
