//! How often a step is heard after a quiet key goes down.

use serde::Serialize;

use super::bench::{Bench, sounds};
use super::parallel;
use super::table::{Table, percent};

pub const QUIET_KEYS: [&str; 3] = ["crouch", "walk", "aim"];
const GAITS: [(&str, &str); 2] = [("run", "forward"), ("sprint", "forward sprint")];
const LISTEN_MS: f64 = 2000.0;

#[derive(Serialize)]
pub struct Leak {
    from: &'static str,
    key: &'static str,
    presses: usize,
    leaked: usize,
}

pub fn measure(bench: &Bench) -> Vec<Leak> {
    let cases = GAITS.map(|gait| QUIET_KEYS.map(|key| (gait, key)));
    parallel::map(cases.as_flattened(), |&((from, gait_keys), key)| {
        let mut leak = Leak { from, key, presses: 0, leaked: 0 };
        for (rig, run_up) in bench.every_phase(gait_keys) {
            let pressed_ms = run_up.duration_ms();
            let script = run_up.hold(LISTEN_MS, &format!("forward {key}"));
            let mut after_press = bench.play(rig, &script, pressed_ms);
            leak.presses += 1;
            leak.leaked += usize::from(after_press.any(|(_, outcome)| sounds(&outcome) > 0));
        }
        leak
    })
}

pub fn table(leaks: &[Leak]) -> Table {
    let mut table = Table::new("Presses after which a step leaks", "from", QUIET_KEYS);
    for row in leaks.chunks(QUIET_KEYS.len()) {
        table.row(row[0].from, row.iter().map(|leak| percent(leak.leaked, leak.presses)));
    }
    table
}
