//! Cells that hold a yes or a no.

use super::cell::shown;
use super::number::whole;

/// With TRUE and FALSE as spreadsheets in the commonest languages save them.
const TRUE_WORDS: [&str; 8] = ["true", "yes", "y", "on", "wahr", "vrai", "verdadero", "vero"];
const FALSE_WORDS: [&str; 7] = ["false", "no", "n", "off", "falsch", "faux", "falso"];

pub(super) fn flag(cell: &str) -> Result<bool, String> {
    let is_in = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match cell {
        "0" => Ok(false),
        "1" => Ok(true),
        _ if is_in(&TRUE_WORDS) => Ok(true),
        _ if is_in(&FALSE_WORDS) => Ok(false),
        _ => match whole(cell) {
            Ok(number @ (0 | 1)) => Ok(number == 1),
            _ => Err(format!("{} is not a flag: write 0 or 1", shown(cell))),
        },
    }
}
