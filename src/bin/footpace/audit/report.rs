//! All of an audit's findings, as JSON or as text.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::bench::{Bench, TICKS_MS, WEAPON_FACTORS};
use super::search::{Family, Search};
use super::{landings, leaks, running, sneaking};

/// Rises when a field of the JSON changes its meaning or goes away.
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Part {
    Leaks,
    Turning,
    Strafing,
    Landings,
    Running,
    Search,
}

#[derive(Serialize)]
pub struct Report {
    version: u32,
    weapon_factors: [f64; 3],
    ticks_ms: [f64; 3],
    mover: BTreeMap<String, f64>,
    leaks: Option<Vec<leaks::Leak>>,
    turning: Option<Vec<sneaking::Turning>>,
    strafing: Option<Vec<sneaking::Strafing>>,
    landings: Option<Vec<landings::Landing>>,
    running: Option<Vec<running::Rhythm>>,
    search: Option<Search>,
}

impl Report {
    /// No `parts` means all of them, and so does no `families`.
    pub fn measure(bench: &Bench, parts: &[Part], families: &[Family], free_walks: u32) -> Self {
        let wanted = |part| parts.is_empty() || parts.contains(&part);
        Self {
            version: FORMAT_VERSION,
            weapon_factors: WEAPON_FACTORS,
            ticks_ms: TICKS_MS,
            mover: bench.mover.clone(),
            leaks: wanted(Part::Leaks).then(|| leaks::measure(bench)),
            turning: wanted(Part::Turning).then(|| sneaking::turning(bench)),
            strafing: wanted(Part::Strafing).then(|| sneaking::strafing(bench)),
            landings: wanted(Part::Landings).then(|| landings::measure(bench)),
            running: wanted(Part::Running).then(|| running::measure(bench)),
            search: wanted(Part::Search).then(|| Search::run(bench, families, free_walks)),
        }
    }

    pub fn best_scenario(&self) -> Option<&str> {
        self.search.as_ref()?.best_scenario()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Every phase of the cadence, with weapon factors {} and ticks of {} ms.",
            self.weapon_factors.map(|factor| factor.to_string()).join(", "),
            self.ticks_ms.map(|tick_ms| tick_ms.to_string()).join(", "),
        )?;
        let tables = [
            self.leaks.as_deref().map(leaks::table),
            self.turning.as_deref().map(sneaking::turning_table),
            self.strafing.as_deref().map(sneaking::strafing_table),
            self.landings.as_deref().map(landings::table),
            self.running.as_deref().map(running::table),
        ];
        tables.iter().flatten().try_for_each(|table| write!(f, "\n{table}"))?;
        self.search.iter().try_for_each(|search| write!(f, "\n{search}"))
    }
}
