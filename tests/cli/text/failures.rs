use super::{Folder, long_run, text};

#[test]
fn a_bad_last_row_of_a_long_file_prints_nothing() {
    let folder = Folder::with(&[("a.csv", &(long_run(10_000) + "1e4,fast\n"))]);
    for command in ["events a.csv", "events a.csv --explain", "blend a.csv"] {
        assert_eq!(
            folder.refuses(command),
            "footpace: a.csv: line 10002: column 2 (`vx`): `fast` is not a number"
        );
    }
}

#[test]
fn a_pipe_that_goes_bad_prints_nothing_or_whole_rows() {
    let folder = Folder::with(&[]);
    let [short, long] = [10, 10_000].map(|rows| folder.piping(&(long_run(rows) + "x"), "events -"));
    assert_eq!((short.status.code(), text(&short.stdout)), (Some(1), ""));
    assert_eq!(long.status.code(), Some(1));
    assert!(text(&long.stdout).ends_with("\n9999.000000,0,step,concrete,left,0.2\n"));
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    let folder = Folder::with(&[]);
    assert!(folder.refuses("events crouchwalk").ends_with("did you mean `crouch-walk`?"));
    assert!(folder.refuses("events run --rules legasy").ends_with("did you mean `legacy`?"));
    assert!(
        folder
            .refuses("rules x.toml")
            .ends_with("preset (consistent, legacy, classic, natural, proposal)")
    );
    assert!(folder.refuses("events .").contains("directory"));
}

#[test]
fn a_bad_toml_file_is_named_with_its_line() {
    let folder = Folder::with(&[("a.toml", "\nscrpt = []")]);
    for command in ["events a.toml", "events run --rules a.toml"] {
        assert!(folder.refuses(command).starts_with("footpace: a.toml: line 2: unknown key"));
    }
}

#[test]
fn characters_are_limited() {
    let crowd = |count: u32| {
        (0..count)
            .fold("time,vx,character\n".into(), |text: String, n| text + &format!("0,5,{n}\n"))
    };
    let folder = Folder::with(&[("most.csv", &crowd(100_000)), ("more.csv", &crowd(100_001))]);
    assert_eq!(folder.prints("events most.csv").lines().count(), 100_001);
    assert_eq!(
        folder.refuses("events more.csv"),
        "footpace: more.csv: line 100002: over the limit of 100000 characters"
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("a.csv", &long_run(50_000))]);
    for command in ["events a.csv", "events a.csv --explain", "blend a.csv"] {
        let mut child = folder.command(command).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_a_failure() {
    let folder = Folder::with(&[]);
    for command in ["events run", "blend run", "rules legacy"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = folder.command(command).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
    }
}
