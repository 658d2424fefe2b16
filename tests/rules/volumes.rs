//! The step surface and the step volume.

use footpace::{Frame, LoudWhen, Surface, Water};

use super::script::*;

fn volume(keys: impl Fn(Frame) -> Frame) -> f32 {
    (script().once(SPRINT, keys).last().volume() * 1e4).round() / 1e4
}

#[test]
fn concrete_has_four_volumes() {
    let crouch_sprint: fn(Frame) -> Frame = |frame| crouch(sprint(frame));
    assert_eq!([plain, sprint, crouch_sprint, crouch].map(volume), [0.2, 0.5, 0.325, 0.13]);
}

#[test]
fn some_surfaces_have_volumes_of_their_own() {
    let on = |surface: Surface| {
        [false, true].map(|loud| volume(|frame| frame.surface(surface).sprint(loud)))
    };
    let surfaces =
        [Surface::DIRT, Surface::VENT, Surface::LADDER, Surface::WADE, Surface::named("ice")];
    assert_eq!(surfaces.map(on), [[0.25, 0.55], [0.4, 0.7], [0.5, 0.5], [0.65, 0.65], [0.2, 0.5]]);
}

#[test]
fn a_game_can_give_its_own_surface_volumes() {
    let ice = Surface::named("ice");
    let script = script_with(|rules| rules.surface_volumes(ice, 0.1, 0.9));
    assert_eq!(script.once(RUN, |frame| frame.surface(ice)).last().volume(), 0.1);
}

#[test]
fn loudness_can_go_with_speed() {
    let at = |speed| {
        script_with(|rules| rules.loud_when(LoudWhen::Fast)).once(speed, sprint).last().volume()
    };
    assert_eq!([RUN, SPRINT].map(at), [0.2, 0.5]);
}

#[test]
fn a_ladder_goes_before_water_and_water_before_the_floor() {
    let surface = |keys: fn(Frame) -> Frame, water| {
        script().once(RUN, |frame| keys(frame).surface(Surface::WOOD).water(water)).last().surface()
    };
    assert_eq!(surface(ladder, Water::Waist), Surface::LADDER);
    assert_eq!(surface(plain, Water::Waist), Surface::WADE);
    assert_eq!(surface(plain, Water::Feet), Surface::WATER);
    assert_eq!(surface(plain, Water::Dry), Surface::WOOD);
}

#[test]
fn a_frame_with_no_surface_keeps_the_last() {
    assert_eq!(script().once(RUN, plain).last().surface(), Surface::CONCRETE);
    let missed = script().once(0.0, |frame| frame.surface(Surface::WOOD)).once(RUN, plain);
    assert_eq!(missed.last().surface(), Surface::WOOD);
}
