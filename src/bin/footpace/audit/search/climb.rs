//! Hill climbing: makes a near-silent pattern faster, in ever smaller changes.

use footpace::Trigger;

use super::cycle::{MOST_SOUNDS, Travel};
use super::family::Family;
use super::pattern::Pattern;
use crate::audit::bench::{Bench, Rig};

/// In milliseconds, or in degrees a second.
const COARSE_CHANGES: [i32; 4] = [320, 160, 80, 40];
const FINE_CHANGES: [i32; 4] = [40, 20, 10, 5];
const PHASES: i32 = 10;
/// A smaller gain, as a share of the speed, is not worth another round.
const LEAST_GAIN: f64 = 0.0005;

/// A near-silent pattern.
#[derive(Clone, Debug)]
pub struct Found {
    pub pattern: Pattern,
    pub travel: Travel,
}

impl Found {
    /// The pattern at the first phase that makes it near-silent, if any does.
    pub fn at_any_phase(bench: &Bench, pattern: &Pattern) -> Option<Self> {
        let pattern = in_whole_strides(bench, pattern.clone())?;
        let cadence_ms = bench.bounded_cadence_ms(pattern.rig, "forward") as i32;
        let phases = if pattern.family == Family::Hold { 1 } else { PHASES };
        Self::at_shifts(bench, &pattern, (0..phases).map(|phase| phase * cadence_ms / PHASES))
    }

    fn at_shifts(
        bench: &Bench,
        pattern: &Pattern,
        shifts_ms: impl IntoIterator<Item = i32>,
    ) -> Option<Self> {
        let lead_ins_ms = shifts_ms.into_iter().map(|shift_ms| pattern.lead_in_ms + shift_ms);
        lead_ins_ms.filter(|&ms| ms > 0).find_map(|lead_in_ms| {
            let pattern = Pattern { lead_in_ms, ..pattern.clone() };
            Some(Self { travel: pattern.cycle().travel(bench, MOST_SOUNDS)?, pattern })
        })
    }

    pub fn climb_coarsely(self, bench: &Bench) -> Self {
        self.climb(bench, COARSE_CHANGES, |pattern, _| Self::at_any_phase(bench, pattern))
    }

    /// Tries the pattern with each weapon and tick rate, and climbs on from there.
    pub fn polish(self, bench: &Bench) -> Self {
        let on_rig = |rig| Self::at_any_phase(bench, &Pattern { rig, ..self.pattern.clone() });
        let others = Rig::all().filter(|&rig| rig != self.pattern.rig).filter_map(on_rig);
        let climb = |found: Self| {
            found.climb(bench, FINE_CHANGES, |pattern, change| {
                let shifts_ms = [0, change / 2, -change / 2, change, -change];
                Self::at_shifts(bench, &in_whole_strides(bench, pattern.clone())?, shifts_ms)
            })
        };
        others.map(climb).fold(climb(self.clone()), Self::faster)
    }

    /// The first wins a tie.
    pub fn faster(self, other: Self) -> Self {
        if other.beats(&self) { other } else { self }
    }

    fn beats(&self, other: &Self) -> bool {
        self.travel.share > other.travel.share * (1.0 + LEAST_GAIN)
    }

    fn climb(
        mut self,
        bench: &Bench,
        changes: [i32; 4],
        near_silent: impl Fn(&Pattern, i32) -> Option<Self>,
    ) -> Self {
        for change in changes {
            loop {
                let speed_u_per_s = self.pattern.cycle().rough_speed_u_per_s(bench);
                let better = neighbours(&self.pattern, change)
                    .into_iter()
                    .filter(|pattern| pattern.cycle().rough_speed_u_per_s(bench) > speed_u_per_s)
                    .filter_map(|pattern| near_silent(&pattern, change))
                    .find(|found| found.beats(&self));
                let Some(better) = better else { break };
                self = better;
            }
        }
        self
    }
}

/// Taps trade time between their parts, which keeps the period. Swings change length or rate.
fn neighbours(pattern: &Pattern, change: i32) -> Vec<Pattern> {
    let mut neighbours = Vec::new();
    let mut add = |edit: &dyn Fn(&mut Pattern)| {
        let mut neighbour = pattern.clone();
        edit(&mut neighbour);
        neighbours.extend(Some(neighbour).filter(Pattern::is_playable));
    };
    let parts = pattern.parts_ms.len();
    for change in [change, -change] {
        for (from, to) in (0..parts).flat_map(|from| (from + 1..parts).map(move |to| (from, to))) {
            add(&|pattern| {
                pattern.parts_ms[from] -= change;
                pattern.parts_ms[to] += change;
            });
        }
        if pattern.family.is_mirrored() {
            add(&|pattern| pattern.parts_ms[0] += change);
        }
        if pattern.family.turns() {
            add(&|pattern| pattern.turn_degrees_per_s += change);
        }
    }
    neighbours
}

/// Where steps go by distance, stretches a tap's longest part so that the cycle stays in phase.
fn in_whole_strides(bench: &Bench, mut pattern: Pattern) -> Option<Pattern> {
    const REFINEMENTS: usize = 3;
    let goes_by_distance = bench.rules.trigger() != Trigger::Timer && pattern.parts_ms.len() > 1;
    for _ in 0..if goes_by_distance { REFINEMENTS } else { 0 } {
        if !pattern.is_playable() {
            return None;
        }
        let stride_ms = bench.stride_u() / pattern.cycle().rough_speed_u_per_s(bench) * 1e3;
        let period_ms = f64::from(pattern.parts_ms.iter().sum::<i32>());
        let whole_ms = (period_ms / stride_ms).round().max(1.0) * stride_ms;
        let longest_ms = pattern.parts_ms.iter_mut().max()?;
        *longest_ms = longest_ms.saturating_add((whole_ms - period_ms) as i32);
    }
    Some(pattern).filter(Pattern::is_playable)
}
