//! Where the search starts: a coarse grid of patterns.

use std::collections::BTreeSet;

use footpace::Trigger;

use super::cycle::SHORTEST_PART_MS;
use super::family::{Family, SWAP, Shape};
use super::pattern::Pattern;
use crate::audit::bench::{Bench, Rig};

/// The most steps that one cycle is timed to.
const MOST_STEPS: usize = 4;
const HELD_MS: i32 = 1000;
/// Time enough to slow down from a sprint.
const SHORT_TAP_MS: i32 = 180;
const SWING_MS: [i32; 5] = [45, 90, 200, 400, 800];
const TURN_RATES_DEGREES_PER_S: [i32; 4] = [-270, -135, 135, 270];

pub fn seeds(bench: &Bench, family: Family, shape: Shape, rig: Rig) -> Vec<Pattern> {
    let seed = |parts_ms, turn_degrees_per_s| Pattern {
        family,
        shape,
        parts_ms,
        turn_degrees_per_s,
        lead_in_ms: 1,
        rig,
    };
    let swings = |rate| SWING_MS.map(|ms| seed(vec![ms], rate));
    let rate = if family.turns() { TURN_RATES_DEGREES_PER_S[1] } else { 0 };
    let taps = |period_ms| seed(cautious_split_ms(period_ms, shape.len()), rate);
    match family {
        Family::Hold => vec![seed(vec![HELD_MS], 0)],
        Family::Wiggle => swings(0).into(),
        Family::Snake => TURN_RATES_DEGREES_PER_S.into_iter().flat_map(swings).collect(),
        _ => {
            let cautious = periods_ms(bench, shape, rig).into_iter().map(taps);
            cautious.chain([seed(bold_split_ms(bench, shape, rig), rate)]).collect()
        }
    }
}

/// The quiet part takes nearly all of the period, which is the likeliest to be silent.
fn cautious_split_ms(period_ms: i32, parts: usize) -> Vec<i32> {
    let mut parts_ms = vec![SHORTEST_PART_MS; parts];
    parts_ms[0] += period_ms - parts_ms.iter().sum::<i32>();
    parts_ms
}

/// One short tap for each step. A climb from a long press would have to pass through audible ones.
fn bold_split_ms(bench: &Bench, shape: Shape, rig: Rig) -> Vec<i32> {
    let mut parts_ms = vec![SHORTEST_PART_MS; shape.len()];
    parts_ms[0] = SHORT_TAP_MS;
    // A timer is set by the tap, in which the step falls; a stride is mostly covered outside it.
    let gait = if bench.rules.trigger() == Trigger::Timer { shape[0] } else { shape[1] };
    let period_ms = cadence_ms(bench, rig, gait).round() as i32;
    parts_ms[1] += period_ms - parts_ms.iter().sum::<i32>();
    parts_ms
}

/// Taps stay in phase only if a cycle lasts a whole number of steps, each at one of its cadences.
fn periods_ms(bench: &Bench, shape: Shape, rig: Rig) -> BTreeSet<i32> {
    // Steps by distance have no fixed cadence; the climb fits each cycle to whole strides.
    let gaits = if bench.rules.trigger() == Trigger::Timer { shape } else { &shape[..1] };
    let cadences_ms: Vec<f64> = gaits.iter().map(|keys| cadence_ms(bench, rig, keys)).collect();
    let mut sums_ms = vec![0.0];
    let mut periods_ms =
        BTreeSet::from([4.0, 2.0].map(|taps| (cadences_ms[0] / taps).round() as i32));
    for _ in 0..MOST_STEPS {
        sums_ms =
            sums_ms.iter().flat_map(|sum| cadences_ms.iter().map(move |ms| sum + ms)).collect();
        periods_ms.extend(sums_ms.iter().map(|sum| sum.round() as i32));
    }
    periods_ms
}

fn cadence_ms(bench: &Bench, rig: Rig, part: &str) -> f64 {
    bench.bounded_cadence_ms(rig, part.trim_end_matches(SWAP))
}
