//! What a heading names, and what it may have been meant to name.

use super::column::Column;
use crate::movement::World;

/// What games tend to call a column instead, without spaces or punctuation.
const OTHER_NAMES: [(Column, &[&str]); 14] = [
    (Column::Time, &["t", "seconds"]),
    (Column::Character, &["player", "playerid", "entity", "entityid", "char"]),
    (Column::X, &["px", "posx", "positionx"]),
    (Column::Y, &["py", "posy", "positiony"]),
    (Column::Z, &["pz", "posz", "positionz"]),
    (Column::Vx, &["velx", "velocityx"]),
    (Column::Vy, &["vely", "velocityy"]),
    (Column::Vz, &["velz", "velocityz"]),
    (Column::Support, &["grounded", "onground", "onfloor", "airborne"]),
    (Column::Surface, &["material"]),
    (Column::Crouch, &["duck", "ducking"]),
    (Column::Crouched, &["ducked"]),
    (Column::WetLayer, &["wetness", "wet"]),
    (Column::FoliageLayer, &["foliage"]),
];

/// The column that a heading names, whatever its letter case, its spaces and any unit in brackets.
pub(super) fn column_named(heading: &str) -> Option<Column> {
    let name = squeezed(split_unit(heading).0);
    Column::ALL.iter().copied().find(|column| squeezed_name(*column).eq(name.chars()))
}

/// The column under each heading. A foot that lacks an axis of the position is some other left or
/// right, such as a gamepad's stick, so its columns are extras.
pub(super) fn columns_named<'a>(headings: impl Iterator<Item = &'a str>) -> Vec<Option<Column>> {
    let mut columns: Vec<_> = headings.map(column_named).collect();
    let has = |columns: &[_], axes: [Column; 3]| axes.map(|axis| columns.contains(&Some(axis)));
    let position = has(&columns, Column::POSITION);
    for (foot, place, _) in Column::feet() {
        let lacks_an_axis = has(&columns, place).iter().zip(position).any(|(&own, it)| it && !own);
        if lacks_an_axis || position == [false; 3] {
            let is_its_own = |column: &mut Column| column.of_foot().is_some_and(|it| it.0 == foot);
            columns.iter_mut().for_each(|column| _ = column.take_if(is_its_own));
        }
    }
    columns
}

/// Refuses a unit other than the column's own, as in `time (ms)`.
pub(super) fn check_unit(heading: &str, column: Column, world: World) -> Result<(), String> {
    use Column::*;
    let Some(unit) = split_unit(heading).1 else { return Ok(()) };
    let unit = squeezed(unit);
    let lengths: &[&str] = match world.units_per_metre() {
        1.0 => &["m", "metres", "meters"],
        100.0 => &["cm", "u", "units"],
        _ => &["u", "units", "px"],
    };
    let (units, per_second): (&[&str], _) = match column {
        Time => (&["s", "sec", "secs", "seconds"], ""),
        Yaw => (&["degrees", "deg", "°"], ""),
        X | Y | Z => (lengths, ""),
        Vx | Vy | Vz | Gvx | Gvy | Gvz | RunSpeed | BaseSpeed => (lengths, "/s"),
        _ if matches!(column.of_foot(), Some((_, Some(_)))) => (lengths, ""),
        _ => return Ok(()),
    };
    if unit.strip_suffix(per_second).is_some_and(|unit| units.contains(&unit)) {
        return Ok(());
    }
    let setter = if units == lengths { " in this trace's world" } else { "" };
    Err(format!("{} must be in {}{per_second}{setter}", column.name(), units[0]))
}

/// The one of `absent` for which an extra column's heading looks like a slip.
pub(super) fn likely_meant(heading: &str, absent: impl Iterator<Item = Column>) -> Option<Column> {
    let heading: String =
        squeezed(split_unit(heading).0).replace("foot", "").chars().take(32).collect();
    let stem = heading.strip_prefix("is").unwrap_or(&heading);
    let slips = |column: Column| {
        let name: String = squeezed_name(column).collect();
        let slips = strsim::damerau_levenshtein(&heading, &name);
        let is_misspelt = slips <= if name.len() < 7 { 1 } else { 2 };
        let is_longer_form = stem.starts_with(&name) || (name.len() > 3 && stem.ends_with(&name));
        let is_other_name =
            OTHER_NAMES.iter().any(|(known, names)| *known == column && names.contains(&stem));
        // Nearly any short heading is one letter away from `x` or `vx`.
        let is_near = name.len() > 2 && (is_misspelt || is_longer_form);
        (is_near || is_other_name).then_some((slips, column))
    };
    absent.filter_map(slips).min_by_key(|&(slips, _)| slips).map(|(_, column)| column)
}

fn split_unit(heading: &str) -> (&str, Option<&str>) {
    let parts = heading.strip_suffix([')', ']']).and_then(|rest| rest.split_once(['(', '[']));
    parts.map_or((heading, None), |(name, unit)| (name, Some(unit)))
}

/// `Run Speed`, `runSpeed` and `# run_speed` all give `runspeed`.
fn squeezed(heading: &str) -> String {
    let is_kept = |c: &char| !c.is_whitespace() && !"_-.:#*\u{feff}\u{200b}".contains(*c);
    heading.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}

fn squeezed_name(column: Column) -> impl Iterator<Item = char> {
    column.name().chars().filter(|&c| c != '_')
}
