//! A trace that went through a spreadsheet or an editor gives the same frames as the clean one.

use std::io::Read;

use footpace::trace::TraceReader;
use footpace::{Frame, Surface};

use super::{VERSION_1, read};

const FLAG_COLUMNS: std::ops::Range<usize> = 15..22;

#[track_caller]
fn assert_same(saved: impl AsRef<[u8]>) {
    assert_ne!(saved.as_ref(), VERSION_1.as_bytes());
    assert_eq!(read(saved).unwrap(), read(VERSION_1).unwrap());
}

/// The trace with each line from the header on changed.
fn with_rows(change: impl Fn(&str) -> String) -> String {
    let (first_line, rows) = VERSION_1.split_once('\n').unwrap();
    rows.lines().fold(format!("{first_line}\n"), |text, row| text + &change(row) + "\n")
}

fn with_cells(delimiter: &str, change: impl Fn(usize, &str) -> String) -> String {
    with_rows(|row| {
        let cells = row.split(',').enumerate().map(|(index, cell)| change(index, cell));
        cells.collect::<Vec<_>>().join(delimiter)
    })
}

fn with_first_line(line: &str) -> String {
    VERSION_1.replace("# footpace trace 1 world=source", line)
}

fn utf_16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn byte_order_marks_and_utf_16() {
    let marked = format!("\u{feff}{VERSION_1}");
    assert_same(&marked);
    for text in [&marked, VERSION_1] {
        assert_same(utf_16(text, u16::to_le_bytes));
        assert_same(utf_16(text, u16::to_be_bytes));
    }
}

#[test]
fn a_windows_code_page() {
    let (_, rows) = read(b"time,vx,surface\n0,1,b\xe9ton").unwrap();
    assert_eq!(
        rows[0].1,
        Frame::new(0.0).velocity([1.0, 0.0, 0.0]).surface(Surface::named("béton"))
    );
}

#[test]
fn line_endings() {
    for ending in ["\r\n", "\r", "\r\r\n"] {
        assert_same(VERSION_1.replace('\n', ending));
    }
    assert_same(VERSION_1.trim_end());
}

#[test]
fn a_source_that_gives_a_byte_at_a_time() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.by_ref().take(1).read(buffer)
        }
    }
    let bytes = utf_16(&VERSION_1.replace('\n', "\r\n"), u16::to_le_bytes);
    let mut reader = TraceReader::new(Trickle(&bytes), None).unwrap();
    let rows: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
    assert_eq!((rows, reader.line()), (read(VERSION_1).unwrap().1, 8));
}

#[test]
fn other_delimiters_with_either_decimal_mark() {
    for delimiter in [";", "\t", "|"] {
        assert_same(with_cells(delimiter, |_, cell| cell.into()));
        assert_same(with_cells(delimiter, |_, cell| cell.replace('.', ",")));
    }
    assert_same(with_cells(",", |_, cell| format!("\"{}\"", cell.replace('.', ","))));
    assert_same(format!("sep=;\n{}", with_cells(";", |_, cell| cell.into())));
}

#[test]
fn quotes_and_padding() {
    assert_same(with_cells(",", |_, cell| format!("\"{cell}\"")));
    assert_same(with_cells(", ", |_, cell| format!("\"{cell}\"")));
    assert_same(with_cells(",", |_, cell| format!("  {cell}\u{a0}")));
}

#[test]
fn letter_case_spaces_and_units_in_names() {
    assert_same(VERSION_1.to_uppercase());
    assert_same(VERSION_1.replace("run_speed", "Run Speed").replace("base_speed", "baseSpeed"));
    assert_same(VERSION_1.replace("time,", "# Time (s),").replace(",vx,", ",vx [u/s],"));
}

#[test]
fn flags_as_words_or_decimals() {
    for (yes, no) in [("TRUE", "FALSE"), ("Yes", "no"), ("WAHR", "FALSCH"), ("1.0", "0.00")] {
        assert_same(with_cells(",", |index, cell| match cell {
            "1" if FLAG_COLUMNS.contains(&index) => yes.into(),
            "0" if FLAG_COLUMNS.contains(&index) => no.into(),
            _ => cell.into(),
        }));
    }
}

#[test]
fn exponents_signs_and_unambiguous_grouping() {
    let scientific = |cell: &str| cell.parse::<f64>().map_or(cell.into(), |n| format!("{n:+.6E}"));
    assert_same(with_cells(",", |_, cell| scientific(cell)));
    assert_same(with_cells(";", |_, cell| scientific(cell).replace('.', ",")));
    assert_same(VERSION_1.replace(",-", ",−"));
    for grouped in ["\"1,200.5\"", "1 200.5", "1'200.5"] {
        assert_same(VERSION_1.replace("1200.5", grouped));
    }
    assert_same(with_cells(";", |_, cell| cell.replace('.', ",").replace("1200", "1.200")));
}

#[test]
fn blank_rows_and_comments() {
    assert_same(with_rows(|row| format!("\n{row}\n,,,,\n \t")));
    assert_same(with_rows(|row| format!("{row}\n# a remark, with a comma\n#0.1,3,0,0,0")));
}

#[test]
fn a_title_above_the_header() {
    assert_same(format!("Footpace trace 2, the \"evening\n\nTime,12:30\n{VERSION_1}"));
    assert_same(VERSION_1.replace("time,", "Recorded on Friday,,,\ntime,"));
}

#[test]
fn extra_columns_and_any_order() {
    assert_same(with_rows(|row| format!("#7,{row},\"a note, \"\"quoted\"\"\"")));
    assert_same(with_rows(|row| format!(",{row},,")));
    assert_same(with_rows(|row| row.rsplit(',').collect::<Vec<_>>().join(",")));
}

#[test]
fn empty_cells_dropped_from_the_end_of_a_row() {
    assert_eq!(
        read("time,vx,walk,surface,note\n0,1,0,wood,hello\n1,1,0").unwrap(),
        read("time,vx,walk,surface\n0,1,0,wood\n1,1,0,").unwrap()
    );
}

#[test]
fn a_padded_or_quoted_first_line() {
    for line in [
        "# footpace trace 1 world=source,,,,",
        "\"# footpace trace 1 world=source\";;;",
        "#\tfootpace\ttrace\t1\tworld=source\t",
        "\n  #footpace  trace 1 World = \"Source\" ",
    ] {
        assert_same(with_first_line(line));
    }
}

#[test]
fn two_traces_joined() {
    let (_, once) = read(VERSION_1).unwrap();
    assert_eq!(read(format!("{VERSION_1}\u{feff}{VERSION_1}")).unwrap().1, once.repeat(2));
}
