//! Which files an event reaches, and what the report says of each take.

use footpace::bank::{Bank, LoadOptions};
use footpace::{Event, EventKind, Surface};

use super::support::*;

/// The files that a step on each surface plays, joined by spaces.
fn played<const N: usize>(names: &[&str], manifest: &str, on: [&'static str; N]) -> [String; N] {
    let (bank, report) = load_names(names, manifest, &LoadOptions::default()).unwrap();
    on.map(|surface| {
        let step = Event::new(0.0, EventKind::Step).with_surface(Surface::named(surface));
        bank.choices(&step).map(|take| report.loaded()[take].name()).collect::<Vec<_>>().join(" ")
    })
}

fn never_playing(names: &[&str], manifest: &str) -> Vec<String> {
    let (_, report) = load_names(names, manifest, &LoadOptions::default()).unwrap();
    report
        .loaded()
        .iter()
        .filter(|file| file.never_plays())
        .map(|file| file.name().into())
        .collect()
}

#[test]
fn a_sort_of_surface_keeps_its_name_and_serves_its_material() {
    let [bar, wood, ice, stone] =
        ["metalbar_walk1.ogg", "squeakywood_walk1.ogg", "weakice_walk1.ogg", "stone_walk1.ogg"];
    let surfaces = ["metalbar", "metal", "steel", "squeakywood", "wood", "ice", "mud"];
    assert_eq!(
        played(&[bar, wood, ice, stone], "", surfaces),
        [bar, bar, bar, wood, wood, ice, stone]
    );
}

#[test]
fn anything_closer_comes_first() {
    let names =
        ["metalbar1.wav", "metalbox1.wav", "metalbox2.wav", "stone1.wav", "metal_land1.wav"];
    assert_eq!(played(&names, "", ["metal"]), ["metalbox1.wav metalbox2.wav"]);
    assert_eq!(played(&names, "surfaces.metal.parent = 'concrete'", ["metal"]), ["stone1.wav"]);
    assert_eq!(played(&names, "surfaces.metalbox.parent = 'metal'", ["metal"]), ["metalbar1.wav"]);
    assert_eq!(played(&["metalbar1.wav", "iron1.wav"], "", ["metal"]), ["iron1.wav"]);
}

#[test]
fn a_surfaces_name_that_is_there_by_chance_serves_nothing() {
    let names = ["textile1.wav", "office1.wav", "event1.wav", "stone1.wav"];
    assert_eq!(played(&names, "", ["tile", "ice", "vent"]), ["stone1.wav"; 3]);
}

#[test]
fn takes_that_no_event_reaches_are_marked() {
    let gaits = ["wood_walk1.wav", "wood_walk2.wav", "wood_run1.wav", "wood_run2.wav", "wood1.wav"];
    assert_eq!(never_playing(&gaits, ""), ["wood1.wav"]);
    // A lone run take shares the next gait's, but only while shuffling.
    let shared = [gaits[0], gaits[1], gaits[2], gaits[4]];
    assert_eq!(never_playing(&shared, ""), [""; 0]);
    assert_eq!(never_playing(&shared, "variation.shuffle = false"), ["wood1.wav"]);
    assert_eq!(never_playing(&["mud_l.wav", "mud_r.wav", "mud.wav"], ""), ["mud.wav"]);
    assert_eq!(never_playing(&["wood1.wav", "land1.wav", "wood_land1.wav"], ""), ["land1.wav"]);
    assert_eq!(never_playing(&["wood1.wav", "step1.wav", "land1.wav"], ""), [""; 0]);
    assert_eq!(
        never_playing(&["wood1.wav", "swim1.wav", "lava_swim1.wav"], ""),
        ["lava_swim1.wav"]
    );
}

#[test]
fn each_take_has_its_length_and_the_gain_that_levelled_it() {
    let tone = [vec![0.0; 4_800], sine(1_000.0, 0.5, 0.5, 48_000)].concat();
    let files = [("wood1.wav", wav(&tone)), ("bank.toml", b"surfaces.wood.gain_db = 6".to_vec())];
    let (_, report) = Bank::load_files(files.clone(), &LoadOptions::default()).unwrap();
    // A full-scale sine of 1 kHz is −3 LUFS, so this one is −9.
    assert!((report.loaded()[0].levelling_gain_db() + 21.0).abs() < 0.1);
    assert!((report.loaded()[0].length_s() - 0.5).abs() < 0.002);
    let (_, report) = Bank::load_files(files, &LoadOptions::raw()).unwrap();
    assert_eq!((report.loaded()[0].levelling_gain_db(), report.loaded()[0].length_s()), (0.0, 0.6));
}

#[test]
fn a_set_named_by_one_unknown_word_is_for_every_surface() {
    let borrows = |names: &[&str], manifest| {
        load_names(names, manifest, &LoadOptions::default()).unwrap().0.borrows(Surface::GRAVEL)
    };
    assert!(!borrows(&["hoof1.wav", "hoof2.wav"], ""));
    assert!(borrows(&["ice1.wav", "ice2.wav"], "[surfaces.ice]"));
    for names in
        [["wood1.wav", "wood2.wav"], ["ice1.wav", "goo1.wav"], ["metalbar1.wav", "metalbar2.wav"]]
    {
        assert!(borrows(&names, ""), "{names:?}");
    }
}

#[test]
fn a_landing_or_a_skid_with_no_surface_serves_each_that_has_none() {
    let names = ["step_stone1.wav", "step_grass1.wav", "grass_land1.wav", "land1.wav", "skid1.wav"];
    let (bank, report) = load_names(&names, "", &LoadOptions::default()).unwrap();
    let plays = |kind, surface| {
        let takes = bank.choices(&Event::new(0.0, kind).with_surface(Surface::named(surface)));
        takes.map(|take| report.loaded()[take].name()).collect::<Vec<_>>().join(" ")
    };
    let on_each = |kind| ["concrete", "grass", "goo"].map(|surface| plays(kind, surface));
    assert_eq!(on_each(EventKind::Landing), ["land1.wav", "grass_land1.wav", "land1.wav"]);
    assert_eq!(on_each(EventKind::Impact), on_each(EventKind::Landing));
    assert_eq!(on_each(EventKind::Scuff), ["skid1.wav"; 3]);
    assert_eq!(on_each(EventKind::Jump), [names[0], names[1], names[0]]);
}

#[test]
fn the_default_is_a_marked_dry_floor_though_another_has_more_takes() {
    for (names, default) in [
        ("FootGrass1 FootGrass2 Goo1 Goo2 Goo3", "grass"),
        ("step_water1 step_water2 step_ladder1 step_ladder2 step_sand1", "sand"),
        ("step_zorb1 step_zorb2 step_wood1", "wood"),
        ("wood1 wood2 step_dirt1", "dirt"),
        ("water1 water2 mud1", "water"),
    ] {
        let names: Vec<_> = names.split(' ').map(|name| format!("{name}.wav")).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        let (bank, _) = load_names(&names, "", &LoadOptions::default()).unwrap();
        assert_eq!(bank.default_surface().name(), default, "{names:?}");
    }
}
