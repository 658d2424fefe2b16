//! How many steps an honest sneak makes while turning, and while switching strafe keys.

use serde::Serialize;

use super::bench::{Bench, sounds, takes_a_step};
use super::leaks::QUIET_KEYS;
use super::parallel;
use super::script::Script;
use super::table::{Table, percent};

const TURN_RATES_DEGREES_PER_S: [i32; 8] = [0, 45, 90, 180, 270, 360, 540, 720];
const SWITCH_EVERY_MS: [u32; 5] = [1500, 750, 375, 250, 125];
const LISTEN_MS: u32 = 3000;

#[derive(Serialize)]
pub struct Turning {
    degrees_per_s: i32,
    #[serde(flatten)]
    count: StepCount,
}

#[derive(Serialize)]
pub struct Strafing {
    switch_every_ms: u32,
    #[serde(flatten)]
    count: StepCount,
}

#[derive(Serialize)]
struct StepCount {
    key: &'static str,
    steps: usize,
    heard: usize,
}

pub fn turning(bench: &Bench) -> Vec<Turning> {
    let cases = TURN_RATES_DEGREES_PER_S.map(|rate| QUIET_KEYS.map(|key| (rate, key)));
    parallel::map(cases.as_flattened(), |&(degrees_per_s, key)| {
        let keys = format!("forward {key}");
        let turn = |run_up: Script| run_up.turn(LISTEN_MS.into(), &keys, degrees_per_s);
        Turning { degrees_per_s, count: count_steps(bench, key, &keys, turn) }
    })
}

pub fn strafing(bench: &Bench) -> Vec<Strafing> {
    let cases = SWITCH_EVERY_MS.map(|ms| QUIET_KEYS.map(|key| (ms, key)));
    parallel::map(cases.as_flattened(), |&(switch_every_ms, key)| {
        let [left, right] = ["left", "right"].map(|side| format!("forward {side} {key}"));
        let held_ms = switch_every_ms.into();
        let cycle = Script::default().hold(held_ms, &right).hold(held_ms, &left);
        let switch = |run_up: Script| run_up.repeat(LISTEN_MS / (2 * switch_every_ms), &cycle);
        Strafing { switch_every_ms, count: count_steps(bench, key, &left, switch) }
    })
}

fn count_steps(
    bench: &Bench,
    key: &'static str,
    run_up_keys: &str,
    manoeuvre: impl Fn(Script) -> Script,
) -> StepCount {
    let mut count = StepCount { key, steps: 0, heard: 0 };
    for (rig, run_up) in bench.every_phase(run_up_keys) {
        let from_ms = run_up.duration_ms();
        for (_, outcome) in bench.play(rig, &manoeuvre(run_up), from_ms) {
            count.steps += outcome.decisions().filter(takes_a_step).count();
            count.heard += sounds(&outcome);
        }
    }
    count
}

pub fn turning_table(cases: &[Turning]) -> Table {
    let mut table = Table::new("Steps heard while turning", "turn rate", QUIET_KEYS);
    for row in cases.chunks(QUIET_KEYS.len()) {
        table.row(format!("{}°/s", row[0].degrees_per_s), row.iter().map(|case| case.count.cell()));
    }
    table
}

pub fn strafing_table(cases: &[Strafing]) -> Table {
    let mut table = Table::new("Steps heard while switching strafe keys", "every", QUIET_KEYS);
    for row in cases.chunks(QUIET_KEYS.len()) {
        table.row(
            format!("{} ms", row[0].switch_every_ms),
            row.iter().map(|case| case.count.cell()),
        );
    }
    table
}

impl StepCount {
    fn cell(&self) -> String {
        percent(self.heard, self.steps)
    }
}
