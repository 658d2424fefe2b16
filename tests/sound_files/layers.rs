//! `[layers.NAME]` in `bank.toml`.

use footpace::bank::{Bank, Condition, LoadOptions, LoadReport};
use footpace::{Engine, Event, EventKind, OfflineEngine, Surface};

use super::support::*;

fn load(names: &[&str], manifest: &str) -> (Bank, LoadReport) {
    load_names(names, manifest, &LoadOptions::raw()).unwrap()
}

/// The first sample of each click that a step plays, by its time in ms.
fn heard(bank: &Bank, surface: Surface) -> Vec<(usize, f32)> {
    let mut offline = OfflineEngine::new(Engine::builder().bank(bank.clone()), 48_000).unwrap();
    let who = offline.character(0);
    offline.fill(&mut vec![[0.0; 2]; -offline.next_frame() as usize]);
    offline.engine().play(who, Event::new(0.0, EventKind::Step).with_surface(surface)).unwrap();
    let mut clip = vec![[0.0; 2]; 9_600];
    offline.fill(&mut clip);
    let clicks = clip.iter().enumerate().filter(|(_, [left, _])| *left > 0.02);
    clicks.map(|(frame, [left, _])| (frame / 48, (left * 100.0).round() / 100.0)).collect()
}

#[test]
fn layers_play_over_the_step_with_their_gain_and_delay_on_their_surfaces() {
    let manifest = "[layers.gear]\nfiles = ['gear*']\ngain_db = -20\ndelay_ms = 30\n\
        [layers.toe]\nfiles = ['*toe*']\ngain_db = -6\ndelay_ms = 90";
    let (bank, _) = load(&["stone1.wav", "mud1.wav", "gear_01.wav", "stone_toe1.wav"], manifest);
    assert_eq!(heard(&bank, Surface::MUD), [(0, 0.5), (30, 0.05)]);
    for surface in [Surface::CONCRETE, Surface::named("rock")] {
        assert_eq!(heard(&bank, surface), [(0, 0.5), (30, 0.05), (90, 0.25)]);
    }
}

#[test]
fn the_other_keys_reach_the_layer_and_a_bank_may_hold_nothing_else() {
    let manifest =
        "[layers.rain]\nfiles = ['*']\nwhen = 'wet'\nkinds = ['landing']\nsteps_after_water = 3";
    let (bank, report) = load(&["drip.wav"], manifest);
    let [rain] = bank.layers() else { panic!("{bank:?}") };
    assert_eq!((rain.condition(), rain.steps_after_water()), (Condition::Wet, 3));
    assert!(rain.plays_with(EventKind::Landing) && !rain.plays_with(EventKind::Step));
    assert_eq!((bank.takes().len(), report.loaded()[0].layer()), (0, Some("rain")));
}

#[test]
fn only_a_floor_in_a_name_ties_a_layers_take_to_a_surface() {
    for (when, name, expected) in [
        ("always", "gear_01.wav", "default step"),
        ("always", "gear_clank_run.wav", "default run"),
        ("always", "cloth_loop.wav", "default step"),
        ("always", "leaves2.wav", "default step"),
        ("always", "wet_splash1.wav", "default step"),
        ("always", "hard_heel_L.wav", "default step left"),
        ("always", "wood_toe1.wav", "wood step"),
        ("always", "Wooden/toe1.wav", "wood step"),
        ("always", "metalgrate_land.wav", "grate landing"),
        ("always", "goo_toe1.wav", "goo step"),
        ("always", "water_toe1.wav", "water step"),
        ("wet", "water_drops.wav", "default step"),
        ("wet", "puddle_stone.wav", "concrete step"),
        ("foliage", "tall_grass1.wav", "default step"),
        ("foliage", "ferns.wav", "mud step"),
    ] {
        let manifest = format!(
            "layers.x = {{ files = ['x'], when = '{when}' }}\n[[takes]]\nfiles = ['ferns*']\nsurface = 'mud'"
        );
        let name = format!("x/{name}");
        let (bank, report) = load(&["mud1.wav", "goo1.wav", &name], &manifest);
        assert_eq!((outcome(&report, &name).as_str(), bank.takes().len()), (expected, 2), "{name}");
    }
}

#[test]
fn a_layers_takes_that_no_event_reaches_are_marked() {
    let manifest = "layers.gear = { files = ['gear*'], kinds = ['step'] }";
    let (_, report) = load(&["gear1.wav", "gear_land1.wav", "wood1.wav"], manifest);
    let files: Vec<_> =
        report.loaded().iter().map(|file| (file.name(), file.never_plays())).collect();
    assert_eq!(files, [("wood1.wav", false), ("gear1.wav", false), ("gear_land1.wav", true)]);
}

#[test]
fn a_layer_with_no_files_is_warned_of_and_left_out() {
    let (bank, report) = load(&["wood1.wav"], "layers.gear.files = ['gaer*']");
    assert!(bank.layers().is_empty());
    assert_eq!(
        report.warnings(),
        [
            "bank.toml: no sound file matches \"gaer*\"",
            "bank.toml: layers.gear has no takes, so it is left out"
        ]
    );
}

#[test]
fn a_mistake_in_a_layer_is_refused_with_its_line() {
    let many: String = (0..8).map(|number| format!("[layers.x{number}]\nfiles = []\n")).collect();
    for (rest, cause) in [
        ("gain_db = 30", "line 3: layers.gear.gain_db is 30"),
        ("delay_ms = -1", "line 3: layers.gear.delay_ms is -1"),
        ("when = 'rain'", "line 3: unknown value `rain`"),
        ("kinds = []", "line 3: layers.gear.kinds is empty"),
        ("kinds = ['step']", "line 3: the layer gear has no takes for any kind"),
        ("steps_after_water = 4", "line 3: layers.gear.steps_after_water needs `when = \"wet\"`"),
        ("delay = 5", "line 3: unknown key `delay`"),
        ("[layers.toe]", "line 3: missing field `files`"),
        (&many, "line 17: there are more than the limit of 8 layers"),
    ] {
        let manifest = format!("[layers.gear]\nfiles = ['gear*']\n{rest}");
        let loaded =
            load_names(&["wood1.wav", "gear_land.wav"], &manifest, &LoadOptions::default());
        let error = loaded.unwrap_err().to_string();
        assert!(error.starts_with("bank.toml: ") && error.contains(cause), "{error}");
    }
}
