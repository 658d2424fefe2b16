//! How long after touching down a character is heard.

use footpace::Support;
use serde::Serialize;

use super::bench::{Bench, Rig, sounds};
use super::parallel;
use super::script::Script;
use super::table::{Table, percent};
use crate::output::rounded;

const LISTEN_MS: f64 = 3000.0;
/// Enough air time for a landing, and too slow a fall for an impact.
const LEDGE_U: u32 = 48;
const STAIR_U: u32 = 18;

/// A name, the keys held throughout, and the height of the drop unless it is a jump.
const CASES: [(&str, &str, Option<u32>); 5] = [
    ("running jump", "forward", None),
    ("running off a ledge", "forward", Some(LEDGE_U)),
    ("crouched jump", "forward crouch", None),
    ("crouched off a ledge", "forward crouch", Some(LEDGE_U)),
    ("crouched down a stair", "forward crouch", Some(STAIR_U)),
];

#[derive(Serialize)]
pub struct Landing {
    case: &'static str,
    landings: usize,
    heard: usize,
    mean_delay_ms: Option<f64>,
    longest_delay_ms: Option<f64>,
}

pub fn measure(bench: &Bench) -> Vec<Landing> {
    parallel::map(&CASES, |&(case, keys, drop_u)| {
        let delay_ms = |(rig, run_up): (Rig, Script)| {
            let from_ms = run_up.duration_ms();
            let script = match drop_u {
                Some(height_u) => run_up.drop_off(LISTEN_MS, keys, height_u),
                None => run_up.hold(LISTEN_MS, &format!("{keys} jump")),
            };
            let mut landed = bench
                .play(rig, &script, from_ms)
                .skip_while(|(frame, _)| frame.get_support() == Support::Air);
            landed.position(|(_, outcome)| sounds(&outcome) > 0).map(|n| n as f64 * rig.tick_ms)
        };
        let landings: Vec<_> = bench.every_phase(keys).map(delay_ms).collect();
        let delays_ms: Vec<f64> = landings.iter().flatten().copied().collect();
        let total_ms = delays_ms.iter().copied().reduce(|total, delay| total + delay);
        Landing {
            case,
            landings: landings.len(),
            heard: delays_ms.len(),
            mean_delay_ms: total_ms.map(|total| rounded(total / delays_ms.len() as f64, 1)),
            longest_delay_ms: delays_ms.iter().copied().reduce(f64::max),
        }
    })
}

pub fn table(landings: &[Landing]) -> Table {
    let mut table =
        Table::new("From a landing to its step", "case", ["heard", "mean delay", "longest"]);
    let delay = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.0} ms"));
    for landing in landings {
        let heard = percent(landing.heard, landing.landings);
        table.row(
            landing.case,
            [heard, delay(landing.mean_delay_ms), delay(landing.longest_delay_ms)],
        );
    }
    table
}
