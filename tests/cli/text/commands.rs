use footpace::{Preset, Rules};

use super::{Folder, VERSION_1, text};

const SNEAK: &str = "time,vx,walk\n0,3,1\n0.4,5,0\n";

#[test]
fn events_prints_each_characters_events() {
    assert_eq!(
        Folder::with(&[("a.csv", VERSION_1)]).prints("events a.csv"),
        "time,character,kind,surface,foot,volume\n\
         0.000000,3,step,wood,right,0.2\n\
         0.400000,3,step,wet moss,left,0.5\n\
         0.500000,12,jump,water,right,1\n\
         0.750000,12,step,ladder,left,0.325\n"
    );
}

#[test]
fn explain_lists_silent_decisions_with_speed_threshold_and_rule() {
    let printed = Folder::with(&[("a.csv", SNEAK)]).prints("events a.csv --explain");
    let rows = csv::Reader::from_reader(printed.as_bytes()).into_records();
    let without_sentence = |row: csv::StringRecord| Vec::from_iter(row.iter().take(11)).join(",");
    assert!(printed.starts_with(
        "time,character,kind,surface,foot,volume,speed,threshold,rule,reason,steps,explanation\n"
    ));
    assert_eq!(
        rows.map(Result::unwrap).map(without_sentence).collect::<Vec<_>>(),
        [
            "0.000000,0,,,,,3,4.125,threshold,quiet,1",
            "0.400000,0,step,concrete,right,0.2,5,4.125,cadence,no-quiet-mode,1"
        ]
    );
}

#[test]
fn blend_prints_a_row_for_each_frame_that_is_not_ignored() {
    let folder = Folder::with(&[("a.csv", "time,vx\n0,0.75\n0,9\n0.02,0\n")]);
    assert_eq!(
        folder.prints("blend a.csv"),
        "time,character,moving,idle,crouch_idle,walk,run,crouch_walk\n\
         0.000000,0,0.3,0.7,0,0.3,0,0\n\
         0.020000,0,0.2,0.8,0,0.2,0,0\n"
    );
    assert!(folder.prints("blend a.csv --rules classic").ends_with("0.020000,0,0,1,0,0,0,0\n"));
}

#[test]
fn rules_prints_a_preset_or_a_file_in_full() {
    let folder = Folder::with(&[("mine.toml", "jumps = false")]);
    assert_eq!(Rules::from_toml(&folder.prints("rules Legacy")), Ok(Preset::Legacy.into()));
    assert_eq!(
        folder.prints("rules mine.toml"),
        Rules::from_toml("jumps = false").unwrap().to_toml()
    );
}

#[test]
fn rules_can_be_a_preset_or_a_file() {
    let folder = Folder::with(&[("a.csv", SNEAK), ("mine.toml", "quiet_volume = 0.3")]);
    assert!(folder.prints("events a.csv --rules classic").contains("\n0.000000,0,step"));
    assert!(folder.prints("events a.csv --rules mine.toml").ends_with("right,0.3\n"));
}

#[test]
fn input_can_be_a_scenarios_name_or_file() {
    let script = "script = [{ ms = 300, keys = 'forward', surface = 'snow' }]";
    let folder = Folder::with(&[("mine.toml", script)]);
    assert!(folder.prints("events mine.toml").ends_with(",0,step,snow,right,0.2\n"));
    assert!(folder.prints("events crouch-walk --rules legacy").contains(",step,"));
}

#[test]
fn input_can_be_a_pipe() {
    let folder = Folder::with(&[("a.csv", VERSION_1)]);
    let names: &[&str] = if cfg!(unix) { &["-", "/dev/stdin"] } else { &["-"] };
    for name in names {
        let piped = folder.piping(VERSION_1, &format!("events {name}"));
        assert_eq!(text(&piped.stdout), folder.prints("events a.csv"));
    }
}

#[test]
fn a_given_world_is_believed() {
    let folder = Folder::with(&[("a.csv", "time,vx\n0,170\n")]);
    assert!(folder.refuses("events a.csv").contains("--world source"));
    assert!(folder.prints("events a.csv --world source --explain").contains(",170,165,"));
    assert!(folder.prints("events a.csv --world metric --explain").contains(",170,4.125,"));
}

#[test]
fn a_surfaces_name_stays_text() {
    let folder = Folder::with(&[("a.csv", "time,vx,surface\n0,5,\"=sum(1,\"\"2\"\")\"\n")]);
    assert!(folder.prints("events a.csv").contains(",step,\"'=sum(1,\"\"2\"\")\",right,"));
}

#[test]
fn a_misspelt_column_is_warned_of_once() {
    let output = Folder::with(&[("a.csv", "time,vx,wlak\n0,3,1\n")]).piping("", "events a.csv");
    assert!(output.status.success());
    assert_eq!(
        text(&output.stderr),
        "footpace: warning: a.csv: line 1: column 3 (`wlak`): unknown, so ignored; \
         did you mean `walk`?\n"
    );
}
