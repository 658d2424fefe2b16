//! The table of what differs, for standard output.

use std::io::{self, Write};
use std::iter;
use std::path::Path;

use super::comparison::Comparison;
use super::experiment::Names;
use super::{page, reel};
use crate::output::one_line;

/// One long name should not push every row off the screen.
const WIDEST_COLUMN_CHARS: usize = 32;

pub fn print(
    out: &mut impl Write,
    Names { sides, rules, .. }: &Names,
    comparisons: &[Comparison],
    all_levels: bool,
    directory: &Path,
) -> io::Result<()> {
    if rules[0] == rules[1] && sides != rules {
        writeln!(out, "Both sides have the rules {}.\n", one_line(&rules[0]))?;
    }
    let [a, b] = sides;
    let header = ["input".into(), format!("A: {a}"), format!("B: {b}"), "difference".into()];
    let row = |Comparison { name, counts: [a, b], difference, .. }: &Comparison| {
        [name, &a.brief, &b.brief, difference].map(String::clone)
    };
    let rows: Vec<_> = iter::once(header).chain(comparisons.iter().map(row)).collect();
    let [name_width, a_width, b_width] = [0, 1, 2].map(|column| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0).min(WIDEST_COLUMN_CHARS)
    });
    for [name, a, b, difference] in rows {
        let line = format!("{name:name_width$}  {a:a_width$}  {b:b_width$}  {difference}");
        writeln!(out, "{}", one_line(&line))?;
    }
    let clips = comparisons.iter().flat_map(|comparison| &comparison.clips.sides);
    for (index, clip) in clips.filter(|clip| all_levels || clip.level.is_limited()).enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        writeln!(out, "{gap}{}: {}", one_line(&clip.file), clip.level)?;
    }
    let [page, listen, reel] =
        [page::FILE_NAME, page::FOR_LISTENERS, reel::FILE_NAME].map(|name| directory.join(name));
    writeln!(out, "\nOpen {} to compare by ear, or share {}.", page.display(), reel.display())?;
    writeln!(
        out,
        "For a blind choice, send the folder and have listeners open {}.",
        listen.display()
    )?;
    out.flush()
}
