use footpace::sim::Scenario;

use super::frames;

const VERSION_1: &str = include_str!("version-1.toml");

#[test]
fn a_version_1_file_keeps_its_meaning() {
    let scenario = Scenario::from_toml(VERSION_1).unwrap();
    assert_eq!((scenario.name(), scenario.listen_for()), ("every key", "Two characters, twice."));
    let all: Vec<_> = scenario.frames().collect();
    assert_eq!(all.len(), 2 * 2 * 150, "rounds, characters and ticks");
    assert_eq!(all[..300], all[300..]);
    // Up 150, pushed 50 along Y, and down 50.
    let (number, last) = all[298];
    assert_eq!((number, last.get_time_s()), (0, 3.0));
    assert_eq!(last.get_position().unwrap().map(f32::round), [10.0, 30.0, 100.0]);
    assert_eq!(last.get_yaw_degrees().round(), 75.0);
}

#[test]
fn a_file_without_a_name_is_called_after_itself_and_errors_name_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my dash.toml");
    std::fs::write(&path, "\u{feff}script = [\r\n{ ms = 30, keys = 'Forward+SPRINT' },\r\n]")
        .unwrap();
    let scenario = Scenario::from_file(&path).unwrap();
    assert_eq!(scenario.name(), "my dash");
    assert!(frames(&scenario)[1].get_sprint());

    std::fs::write(&path, "script = [\r\n\r\n{ ms = -1 },\r\n]").unwrap();
    let error = Scenario::from_file(&path).unwrap_err();
    assert_eq!((error.path(), error.line()), (Some(&*path), Some(3)));
}

#[test]
fn an_action_gives_the_layers_their_shares_and_a_character_names_its_sounds() {
    let text = "sounds = 'barefoot'
        [[characters]]
        script = [{ ms = 15, second_surface = 'mud', second_weight = 0.25, wetness = 0.5, foliage = 1 }, { ms = 15 }]
        [[characters]]
        sounds = 'hooves'
        script = [{ ms = 15 }]";
    let scenario = Scenario::from_toml(text).unwrap();
    assert_eq!(scenario.sounds().collect::<Vec<_>>(), [(0, "barefoot"), (1, "hooves")]);
    let own = scenario.frames().filter(|row| row.0 == 0);
    let shares: Vec<_> =
        own.map(|(_, it)| (it.get_second_surface(), it.get_wetness(), it.get_foliage())).collect();
    assert_eq!(shares, [(Some((footpace::Surface::MUD, 0.25)), 0.5, 1.0), (None, 0.0, 0.0)]);
}

#[track_caller]
fn assert_refused(text: &str, line: u64, words: &str) {
    let error = Scenario::from_toml(text).expect_err(text);
    assert!(error.cause().contains(words) && error.line() == Some(line), "{error}");
}

#[test]
fn a_bad_action_is_refused_with_its_name_and_line() {
    for (action, words) in [
        ("{ ms = 0 }", "ms must be"),
        ("{ ms = nan }", "ms must be"),
        ("{ ms = '5' }", "ms must be"),
        ("{ keys = 'forward' }", "needs ms"),
        ("{ ms = 5, speed_m_per_s = 1, push_u_per_s = 40 }", "not both"),
        ("{ ms = 5, keys = 'forward cruoch' }", "did you mean `crouch`?"),
        ("{ ms = 5, kyes = 'forward' }", "did you mean `keys`?"),
        ("{ ms = 5, turn_degrees_per_s = inf }", "turn_degrees_per_s must be"),
        ("{ ms = 5, drop_u = -18 }", "drop_u must be"),
        ("{ ms = 5, condition = 'lader' }", "did you mean `ladder`?"),
        ("{ ms = 5, wetness = 2 }", "wetness must be"),
        ("{ ms = 5, second_surface = 'mud' }", "both second_surface and second_weight"),
        ("{ ms = 5, surface = '' }", "surface's name"),
        ("{ repeat = 0, script = [{ ms = 5 }] }", "repeat must be"),
        ("{ repeat = 2 }", "repeat needs a script"),
        ("{ script = [{ ms = 5 }] }", "needs repeat"),
        ("{ repeat = 2, keys = 'walk', script = [{ ms = 5 }] }", "nothing else"),
        ("500", "an action such as"),
    ] {
        assert_refused(&format!("script = [\n{{ ms = 5 }},\n{action},\n]"), 3, words);
    }
}

#[test]
fn a_bad_setting_is_refused_with_its_name_and_line() {
    for (setting, words) in [
        ("version = 2", "version 2 is not supported"),
        ("tick_ms = 0.5", "tick_ms must be"),
        ("tick_ms = 251", "tick_ms must be"),
        ("rounds = 1.5", "rounds must be"),
        ("name = '../clip'", "name must be"),
        ("name = ''", "name must be"),
        (r#"listen_for = "\u001b[2J""#, "listen_for must be"),
        ("mover.crouch_factor = -1", "crouch_factor must be"),
        ("mover.gravity_u_per_s2 = 0", "gravity_u_per_s2 must be"),
        ("mover.friction = 4", "did you mean `friction_per_s`?"),
    ] {
        assert_refused(&format!("script = [{{ ms = 5 }}]\n{setting}"), 2, words);
    }
}

#[test]
fn a_scenario_has_one_script_or_one_for_each_character() {
    assert!(Scenario::from_toml("").unwrap_err().cause().contains("needs a script"));
    assert_refused("\nscript = []", 2, "no action");
    assert_refused("script = [{ ms = 5 }]\n[[characters]]", 1, "not both");
}

#[test]
fn the_limits_hold_exactly() {
    let hour = "script = [{ ms = 3600000 }]";
    assert!(Scenario::from_toml(hour).is_ok());
    assert_refused("script = [{ ms = 3600000 }, { ms = 1 }]", 1, "the limit is 3600 s");
    assert_refused(&format!("{hour}\nrounds = 2"), 1, "the limit is 3600 s");

    let crowd = |count, script| format!("[[characters]]\n{script}\n").repeat(count);
    assert!(Scenario::from_toml(&crowd(256, "script = [{ ms = 5 }]")).is_ok());
    assert_refused(&crowd(257, "script = [{ ms = 5 }]"), 1, "the limit is 256");
    assert_refused(&crowd(256, hour), 1, "frames; the limit is");
}

#[test]
fn nested_repeats_are_refused_before_they_are_written_out() {
    let nested = |depth| {
        let [open, close] = ["{ repeat = 100000, script = [", "] }"].map(|text| text.repeat(depth));
        format!("script = [{open}{{ ms = 1 }}{close}]")
    };
    assert!(Scenario::from_toml(&nested(1)).is_ok());
    assert_refused(&nested(8), 1, "limit of 100000 actions");
    assert!(Scenario::from_toml(&nested(10_000)).is_err());
}

#[test]
fn a_mangled_file_is_refused_in_one_line_or_gives_valid_frames() {
    let splices = [
        "", "-", "0", "9999", "e9", "e-9", ".", "nan", "inf", "\"", "[", "]", "{", "}", "\n", "\0",
        "é",
    ];
    let mut random = fastrand::Rng::with_seed(6);
    let mut accepted = 0;
    for _ in 0..3000 {
        let mut text = VERSION_1.to_owned();
        let at = random.usize(..text.len() - 3);
        text.replace_range(at..at + random.usize(..3), random.choice(splices).unwrap());
        match Scenario::from_toml(&text) {
            Ok(scenario) => {
                accepted += 1;
                let mut frames = scenario.frames().take(400);
                assert!(frames.all(|(_, frame)| frame.validate().is_ok()), "{text}");
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{text}"),
        }
    }
    assert!((100..2900).contains(&accepted), "{accepted} were accepted");
}
