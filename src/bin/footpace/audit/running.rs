//! Plain running: whether its rhythm depends on the tick rate, and whether a slow runner is heard.

use serde::Serialize;

use super::bench::{Bench, Rig, TICKS_MS};
use super::table::Table;

/// A name, the keys, and the weapon factor. The last is just under a quarter of the run speed.
const CASES: [(&str, &str, f64); 3] = [
    ("run", "forward", 1.0),
    ("sprint", "forward sprint", 1.0),
    ("run with a heavy load", "forward", 0.24),
];

#[derive(Serialize)]
pub struct Rhythm {
    case: &'static str,
    #[serde(flatten)]
    rig: Rig,
    interval_ms: Option<f64>,
}

pub fn measure(bench: &Bench) -> Vec<Rhythm> {
    let at_each_tick_rate = |(case, keys, weapon_factor)| {
        TICKS_MS.map(|tick_ms| {
            let rig = Rig { weapon_factor, tick_ms };
            Rhythm { case, rig, interval_ms: bench.cadence_ms(rig, keys) }
        })
    };
    CASES.into_iter().flat_map(at_each_tick_rate).collect()
}

pub fn table(rhythms: &[Rhythm]) -> Table {
    let ticks = TICKS_MS.map(|tick_ms| format!("{:.0} ticks/s", 1e3 / tick_ms));
    let mut table = Table::new("Time between steps", "case", ticks);
    let cell = |rhythm: &Rhythm| match rhythm.interval_ms {
        Some(ms) => format!("{ms:.1} ms"),
        None => "no steps".into(),
    };
    for row in rhythms.chunks(TICKS_MS.len()) {
        table.row(row[0].case, row.iter().map(cell));
    }
    table
}
