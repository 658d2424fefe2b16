//! How far each floor carries, and crowds.

use std::collections::BTreeSet;

use footpace::{Surface, Walker};

use super::*;

fn radius_m(rules: &Rules, name: &str) -> f32 {
    let floor = Surface::new(name).unwrap();
    events(rules, frames(60.0, 1.0, |it, _| at_speed(it, 1.4).surface(floor)))[0].hearing_radius()
}

#[test]
fn each_floor_has_its_own_loudness() {
    let concrete_m = radius_m(&natural(), "concrete");
    assert!((concrete_m - 10.2).abs() < 1e-3, "{concrete_m}");
    assert!(radius_m(&natural(), "carpet") <= 0.5 * concrete_m);
    for loud in ["metal", "grate", "gravel", "water"] {
        assert!(radius_m(&natural(), loud) >= 1.3 * concrete_m, "{loud}");
    }
    let all = Surface::BUILT_IN.iter().map(|it| radius_m(&natural(), it.name()).to_bits());
    assert_eq!(all.collect::<BTreeSet<_>>().len(), Surface::BUILT_IN.len());
}

#[test]
fn a_games_own_floor_is_as_loud_as_its_synonym_or_as_concrete() {
    let louder = natural_with(|rules| rules.surface_volumes(Surface::METAL, 0.4, 0.9));
    let names = "steel metal, rug carpet, pebbles gravel, rusty_iron metal, ladder_wood ladder, \
        laddersteel ladder, goo concrete, ice concrete, rocket concrete";
    for (own, like) in names.split(", ").map(|pair| pair.split_once(' ').unwrap()) {
        for rules in [&natural(), &louder] {
            assert_eq!(radius_m(rules, own), radius_m(rules, like), "{own}");
        }
    }
}

#[test]
fn floors_follow_the_volume_settings_and_can_be_made_alike() {
    let halved = natural_with(|rules| rules.quiet_volume(0.05).loud_volume(0.3));
    assert_eq!(radius_m(&halved, "gravel"), radius_m(&natural(), "gravel") / 2.0);
    let alike = natural_with(|rules| rules.surface_loudness(false));
    assert_eq!(radius_m(&alike, "carpet"), radius_m(&natural(), "concrete"));
    // A stored file's `quiet` may be over what carpet's `loud` is now.
    let stored = Rules::from_toml("preset = 'natural'\nvolumes.carpet.quiet = 0.5").unwrap();
    assert_eq!(stored.surface_volumes(Surface::CARPET), [0.5, 0.6]);
}

fn crowd(rules: &Rules) -> Vec<Vec<f64>> {
    let walk = frames(60.0, 10.0, |it, _| at_speed(it, 1.4));
    let steps = |number| {
        let mut walker = Walker::default().numbered(number);
        times(
            &walk
                .iter()
                .flat_map(|it| walker.advance(rules, it).events().collect::<Vec<_>>())
                .collect::<Vec<_>>(),
        )
    };
    (0..30).map(steps).collect()
}

#[test]
fn a_crowd_drifts_apart_and_each_keeps_its_first_step_and_its_cadence() {
    let (drifting, marching) =
        (crowd(&natural()), crowd(&natural_with(|it| it.crowd_drift(false))));
    assert!(marching.iter().all(|steps| *steps == drifting[0]));
    for steps in &drifting {
        assert_eq!(steps[0], marching[0][0]);
        assert!((60.0 / (steps[17] - steps[16]) - 115.0).abs() < 1.0, "{steps:?}");
    }
    let fullest = |from_s: f64| {
        let count = |at_s: f64| {
            drifting.concat().iter().filter(|&&t| (at_s..at_s + 0.02).contains(&t)).count()
        };
        (0..100).map(|tick| count(from_s + f64::from(tick) / 100.0)).max().unwrap()
    };
    assert!(fullest(0.5) <= 9 && fullest(3.0) <= 3, "{} {}", fullest(0.5), fullest(3.0));
}
