//! The search for the fastest travel that is hardly heard.
//!
//! Each family of input is climbed from a grid of seeds, and free input is walked at random. What
//! they find is a lower bound.
//!
//! Both the time that is not judged and the time that is are rounded up to whole cycles. Travel is
//! a share of the run speed with the lightest weapon that the input uses.

mod climb;
mod cycle;
mod family;
mod free;
mod pattern;
mod seeds;

use std::fmt;

use clap::ValueEnum;
use serde::Serialize;

use super::bench::{Bench, Rig, TICKS_MS, WEAPON_FACTORS};
use super::parallel;
use super::table::Table;
use crate::output::rounded;
use climb::Found;
use cycle::{Cycle, LISTEN_MS, MOST_SOUNDS, Part, Travel};
pub use family::Family;
use family::Shape;

#[derive(Serialize)]
pub struct Search {
    most_sounds: usize,
    listen_ms: u32,
    /// The fastest first. A family with nothing near-silent is left out.
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Finding {
    family: Family,
    share_of_run_speed: f64,
    sounds: usize,
    #[serde(flatten)]
    rig: Rig,
    cycle: Vec<Part>,
    scenario: String,
}

impl Search {
    /// No `families` means all of them.
    pub fn run(bench: &Bench, families: &[Family], free_walks: u32) -> Self {
        let is_wanted = |family: &Family| families.is_empty() || families.contains(family);
        let all = Family::value_variants().iter().copied();
        let shapes: Vec<(Family, Shape)> = all
            .filter(is_wanted)
            .flat_map(|family| family.shapes().iter().map(move |&shape| (family, shape)))
            .collect();
        let found = parallel::map(&shapes, |&(family, shape)| fastest(bench, family, shape));
        let found: Vec<Found> = found.into_iter().flatten().collect();
        let mut findings: Vec<Finding> = found
            .chunk_by(|a, b| a.pattern.family == b.pattern.family)
            .filter_map(|family| family.iter().cloned().reduce(Found::faster))
            .map(|found| {
                Finding::new(bench, found.pattern.family, found.pattern.cycle(), found.travel)
            })
            .collect();
        let walks: Vec<u32> = (0..free_walks).filter(|_| is_wanted(&Family::Free)).collect();
        let free = parallel::map(&walks, |&walk| free::fastest(bench, walk)).into_iter().flatten();
        let free = free.max_by(|(_, a), (_, b)| a.share.total_cmp(&b.share));
        findings
            .extend(free.map(|(cycle, travel)| Finding::new(bench, Family::Free, cycle, travel)));
        findings.sort_by(|a, b| b.share_of_run_speed.total_cmp(&a.share_of_run_speed));
        Self { most_sounds: MOST_SOUNDS, listen_ms: LISTEN_MS, findings }
    }

    pub fn best_scenario(&self) -> Option<&str> {
        Some(&self.findings.first()?.scenario)
    }
}

fn fastest(bench: &Bench, family: Family, shape: Shape) -> Option<Found> {
    let rigs = WEAPON_FACTORS.map(|weapon_factor| Rig { weapon_factor, tick_ms: TICKS_MS[1] });
    rigs.into_iter()
        .flat_map(|rig| seeds::seeds(bench, family, shape, rig))
        .filter_map(|seed| Found::at_any_phase(bench, &seed))
        .map(|found| found.climb_coarsely(bench))
        .reduce(Found::faster)
        .map(|found| found.polish(bench))
}

impl Finding {
    fn new(bench: &Bench, family: Family, cycle: Cycle, travel: Travel) -> Self {
        Self {
            family,
            share_of_run_speed: rounded(travel.share, 3),
            sounds: travel.sounds,
            rig: cycle.rig,
            scenario: format!(
                "name = \"audit-{}\"\n\
                 listen_for = \"The audit found this near-silent at {:.2} of run speed.\"\n{}",
                family.name(),
                travel.share,
                bench.toml(cycle.rig, &cycle.script()),
            ),
            cycle: cycle.parts,
        }
    }

    fn input(&self) -> String {
        let describe = |part: &Part| {
            let keys = if part.keys.is_empty() { "no key" } else { &part.keys.replace(' ', "+") };
            let weapon = part.weapon_factor.filter(|&factor| factor != self.rig.weapon_factor);
            let weapon = weapon.map(|factor| format!(" with weapon {factor}")).unwrap_or_default();
            match (self.cycle.len(), part.turn_degrees_per_s) {
                (1, _) => format!("{keys}{weapon}"),
                (_, 0) => format!("{keys} {} ms{weapon}", part.ms),
                (_, rate) => format!("{keys} {} ms at {rate}°/s{weapon}", part.ms),
            }
        };
        self.cycle.iter().map(describe).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = format!(
            "Fastest near-silent travel found (at most {} sound in {} s), as a share of run speed",
            self.most_sounds,
            self.listen_ms / 1000
        );
        if self.findings.is_empty() {
            return writeln!(f, "{title}\n  nothing that was tried is near-silent");
        }
        let columns = ["share", "sounds", "weapon", "tick", "input, repeated"];
        let mut table = Table::new(title, "family", columns);
        for finding in &self.findings {
            let cells = [
                format!("{:.3}", finding.share_of_run_speed),
                finding.sounds.to_string(),
                finding.rig.weapon_factor.to_string(),
                format!("{:.1} ms", finding.rig.tick_ms),
                finding.input(),
            ];
            table.row(finding.family.name(), cells);
        }
        write!(f, "{table}")
    }
}
