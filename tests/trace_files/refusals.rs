//! What is wrong or ambiguous gets a message with the line, the column and the cause.

use std::io::{self, Read};

use footpace::trace::TraceReader;

use super::read;

#[track_caller]
fn assert_refused(text: &str, start: &str) {
    let message = read(text).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

#[test]
fn a_cell_that_its_column_cannot_hold() {
    for (column, cell, cause) in [
        ("yaw", "NaN", "`NaN` is not a finite number"),
        ("yaw", "-inf", "`-inf` is not a finite number"),
        ("yaw", "1e13", "`1e13` is not a finite number within ±1e12"),
        ("yaw", "1.2.3", "`1.2.3` is not a number"),
        ("yaw", "1 2", "`1 2` is not a number"),
        ("yaw", "#DIV/0!", "`#DIV/0!` is not a number"),
        ("run_speed", "-5", "-5 is negative"),
        ("wet_layer", "40", "40 is not from 0 to 1"),
        ("second_surface", "mud", "it needs a second_weight"),
        ("second_weight", "0.5", "it needs a second_surface"),
        ("walk", "2", "`2` is not a flag"),
        ("support", "flor", "`flor` is not one of ground, air, ladder, off"),
        ("character", "-1", "`-1` is not a whole number"),
        ("character", "1.5", "`1.5` is not a whole number"),
        ("character", "7.65612E+16", "`7.65612E+16` is too large, or has been rounded"),
        ("surface", "#N/A", "`#N/A` is a spreadsheet's error"),
        ("surface", "a\u{1b}b", "`a b`: a surface's name cannot hold a control character"),
    ] {
        let text = format!("time,vx,{column}\n0,1,\n1,1,{cell}");
        assert_refused(&text, &format!("line 3: column 3 (`{column}`): {cause}"));
    }
}

#[test]
fn a_row_without_its_time_or_its_motion() {
    assert_refused("time,vx\n,1", "line 2: column 1 (`time`): the cell is empty");
    assert_refused("time,vx\n#REF!,1", "line 2: column 1 (`time`): `#REF!` is not a number");
    assert_refused("time,vx\n0,", "line 2: the frame has neither a position nor a velocity");
    assert_refused("time,x,y,z\n0,1,,3", "line 2: column 3 (`y`): the cell is empty");
}

#[test]
fn a_mark_that_may_separate_thousands() {
    assert_refused(
        "time;x\n0,5;1.234",
        "line 2: column 2 (`x`): `1.234` is ambiguous beside `0,5`",
    );
    assert_refused("time,x\n0.5,\"1,234\"", "line 2: column 2 (`x`): `1,234` is ambiguous");
    assert_refused("time,x\n0,\"1,234\"\n1,5", "line 2: column 2 (`x`): `1,234` is ambiguous");
    assert_refused("time;x\n0;1.234\n1;5", "line 2: column 2 (`x`): `1.234` is ambiguous");
    assert_eq!(read("time;x\n0;1.234\n0.5;5"), read("time;x\n0;1,234\n0,5;5"));
}

#[test]
fn a_row_that_does_not_line_up() {
    assert_refused(
        "time,vx\n0,5,170",
        "line 2: column 3: `170` lies beyond the header's 2 columns",
    );
    assert_refused("time,vx,walk\n0,1,1\n1,1", "line 3: column 3 (`walk`): the row ends after 2");
}

#[test]
fn a_stray_quote() {
    let start = "line 2: column 3 (`note`): a quote opens here";
    assert_refused("time,vx,note\n0,1,\"oh\n1,1,\n", start);
    assert_refused("time,vx,note\n0,1,\"oh\n1,1,no\"\n2,1,\n", start);
}

#[test]
fn a_header_that_is_missing_or_unclear() {
    assert_refused("", "the file is empty");
    assert_refused("0,1,2,3\n", "line 1: no header");
    assert_refused("PK\u{3}\u{4}\0\0", "line 1: this is not a text file");
    assert_refused("a\ntme,x,y,z\n", "line 2: the header has no `time` column; column 1 (`tme`)");
    assert_refused("time,yaw\n", "line 1: the header has neither a position");
    assert_refused("time,vx,VX\n", "line 1: columns 2 and 3 are both `vx`");
    assert_refused("time,vx,vz\nvx,time,vz", "line 2: this header differs from the one on line 1");
}

#[test]
fn a_heading_in_another_unit() {
    assert_refused("time (ms),vx", "line 1: column 1 (`time (ms)`): time must be in s");
    assert_refused("time,vx,yaw [rad]", "line 1: column 3 (`yaw [rad]`): yaw must be in degrees");
    assert_refused("time,vx (u/s)", "line 1: column 2 (`vx (u/s)`): vx must be in m/s");
}

#[test]
fn a_first_line_that_is_newer_or_wrong() {
    for (line, cause) in [
        ("# footpace trace 2 new=thing", "trace format version `2` is not supported"),
        ("# footpace trace 1 world=quake", "world: `quake` is not one of source, metric"),
        ("# footpace trace 1 wrold=source", "unknown setting `wrold`; did you mean `world`?"),
        ("# footpace trace 1 source", "`source` is not a setting"),
        ("# footpace trace 1 units_per_metre=0", "units_per_metre is `0`"),
        ("# footpace trace 1 up=y up=z", "`up` is set twice"),
        ("# footpase trace 1 world=source", "this line names a world"),
    ] {
        assert_refused(&format!("{line}\ntime,vx"), &format!("line 1: {cause}"));
    }
    assert_refused(
        "time,vx\n# footpace trace 1 world=source",
        "line 2: this line changes the world",
    );
}

#[test]
fn an_endless_line_or_quote_stops_at_the_limit() {
    for (start, filler, message) in [
        ("", b'x', "line 1: the line is over the limit of 65536 bytes"),
        ("time,vx\n0,1\n", b'1', "line 3: the line is over the limit of 65536 bytes"),
        ("time,vx\n0,\"", b'\n', "line 2: a quote that opens in this row is not closed within"),
        ("", b'\n', "line 1: no header"),
    ] {
        let reader = TraceReader::new(start.as_bytes().chain(io::repeat(filler)), None);
        let error = reader.and_then(Iterator::collect::<Result<Vec<_>, _>>).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

#[test]
fn the_reader_ends_after_an_error() {
    let reader = TraceReader::new("time,vx\n0,1\n1,x\n2,1".as_bytes(), None).unwrap();
    assert_eq!(reader.map(|row| row.is_ok()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("play.csv");
    assert_eq!(TraceReader::open(&path, None).unwrap_err().path(), Some(path.as_path()));
    std::fs::write(&path, "time,vx\n0,x").unwrap();
    let error = TraceReader::open(&path, None).unwrap().next().unwrap().unwrap_err();
    assert_eq!((error.path(), error.line()), (Some(path.as_path()), Some(2)));
}
