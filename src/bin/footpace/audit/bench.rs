//! The rules under test, and the simulated characters that they are tried on.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{anyhow, ensure};
use footpace::sim::Scenario;
use footpace::{Decision, EventKind, Frame, Outcome, Reason, Rules, Walker, World};
use serde::Serialize;

use super::script::Script;
use crate::output::rounded;

pub const WEAPON_FACTORS: [f64; 3] = [1.0, 0.85, 0.7];
/// 128, 66.7 and 32 ticks a second.
pub const TICKS_MS: [f64; 3] = [7.8125, 15.0, 31.25];
/// Long enough to reach a steady speed and stance.
pub const RUN_UP_MS: f64 = 1000.0;
/// Bounds the work for rules that hardly ever take a step.
const LONGEST_CADENCE_MS: f64 = 2000.0;

/// A weapon and a tick rate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rig {
    pub weapon_factor: f64,
    pub tick_ms: f64,
}

impl Rig {
    pub fn all() -> impl Iterator<Item = Self> {
        let rigs = |weapon_factor| TICKS_MS.map(|tick_ms| Self { weapon_factor, tick_ms });
        WEAPON_FACTORS.into_iter().flat_map(rigs)
    }
}

pub struct Bench {
    pub rules: Rules,
    /// The `[mover]` table of every script, less the weapon.
    pub mover: BTreeMap<String, f64>,
}

impl Bench {
    /// Scales the mover to the rules' run speed, so that it handles alike at any size.
    pub fn new(rules: Rules, overrides: &[(String, f64)]) -> anyhow::Result<Self> {
        let mut mover: BTreeMap<_, _> = overrides.iter().cloned().collect();
        ensure!(!mover.contains_key("weapon_factor"), "--mover: the audit varies weapon_factor");
        let in_units = |metres: f32| rounded(metres * World::SOURCE.units_per_metre(), 3);
        let base_speed = *mover
            .entry("base_speed_u_per_s".into())
            .or_insert(in_units(rules.run_speed_m_per_s()));
        mover.entry("stop_speed_u_per_s".into()).or_insert(base_speed / 2.0);
        mover.entry("stride_u".into()).or_insert(in_units(rules.stride_m()));
        let bench = Self { rules, mover };
        let rig = Rig { weapon_factor: WEAPON_FACTORS[0], tick_ms: TICKS_MS[0] };
        Scenario::from_toml(&bench.toml(rig, &Script::default().hold(RUN_UP_MS, "")))
            .map_err(|error| anyhow!("--mover: {}", error.cause()))?;
        Ok(bench)
    }

    pub fn run_speed_u_per_s(&self, rig: Rig) -> f64 {
        self.mover["base_speed_u_per_s"] * rig.weapon_factor
    }

    pub fn stride_u(&self) -> f64 {
        self.mover["stride_u"]
    }

    pub fn toml(&self, Rig { weapon_factor, tick_ms }: Rig, script: &Script) -> String {
        let mut toml = format!(
            "version = 1\ntick_ms = {tick_ms}\nscript = [\n{}]\n\n\
             [mover]\nweapon_factor = {weapon_factor}\n",
            script.entries()
        );
        for (name, value) in &self.mover {
            let _ = writeln!(toml, "{name} = {}", format!("{value:?}").to_lowercase());
        }
        toml
    }

    pub fn frames(&self, rig: Rig, script: &Script) -> impl Iterator<Item = Frame> + use<> {
        let scenario = Scenario::from_toml(&self.toml(rig, script));
        let scenario =
            scenario.expect("the mover was checked, and scripts are far under the limits");
        scenario.frames().map(|(_, frame)| frame)
    }

    /// Plays the whole script, and gives the frames from `from_ms` on with what the rules made of them.
    pub fn play<'a>(
        &'a self,
        rig: Rig,
        script: &Script,
        from_ms: f64,
    ) -> impl Iterator<Item = (Frame, Outcome)> + use<'a> {
        let mut walker = Walker::new(World::SOURCE);
        let first_tick = (from_ms / rig.tick_ms).ceil() as usize;
        let advance = move |frame| (frame, walker.advance(&self.rules, &frame));
        self.frames(rig, script).map(advance).skip(first_tick)
    }

    /// The steady time between steps, heard or not, with these keys held.
    pub fn cadence_ms(&self, rig: Rig, keys: &str) -> Option<f64> {
        const MOST_STEPS: u32 = 8;
        let script = Script::default().hold(RUN_UP_MS + 10.0 * LONGEST_CADENCE_MS, keys);
        let step_time_s = |(_, outcome): (Frame, Outcome)| {
            outcome.decisions().find(takes_a_step).map(|step| step.time_s())
        };
        let mut times_s = self.play(rig, &script, RUN_UP_MS).filter_map(step_time_s);
        let first_s = times_s.next()?;
        let (steps, last_s) = (1..=MOST_STEPS).zip(times_s).last()?;
        Some(rounded((last_s - first_s) * 1e3 / f64::from(steps), 2))
    }

    /// [`Bench::cadence_ms`], with a stand-in where steps are rare or never come.
    pub fn bounded_cadence_ms(&self, rig: Rig, keys: &str) -> f64 {
        let cadence_ms = self.cadence_ms(rig, keys).unwrap_or(self.rules.interval_ms().into());
        cadence_ms.clamp(rig.tick_ms, LONGEST_CADENCE_MS)
    }

    /// Every rig, with a run-up that ends on each tick of one cadence.
    pub fn every_phase<'a>(&'a self, keys: &'a str) -> impl Iterator<Item = (Rig, Script)> {
        Rig::all().flat_map(move |rig| {
            let ticks = (self.bounded_cadence_ms(rig, keys) / rig.tick_ms).ceil() as u32;
            (0..ticks).map(move |tick| {
                (rig, Script::default().hold(RUN_UP_MS + f64::from(tick) * rig.tick_ms, keys))
            })
        })
    }
}

/// Whether a step fell due and was judged. A late step was counted when it was held or owed.
pub fn takes_a_step(decision: &Decision) -> bool {
    match decision.event() {
        Some(event) => matches!(event.kind(), EventKind::Step | EventKind::Landing),
        None => matches!(
            decision.reason(),
            Reason::Quiet | Reason::Forgiven | Reason::Held | Reason::Owed
        ),
    }
}

/// An event that the rules turn down to nothing gives nobody away.
pub fn sounds(outcome: &Outcome) -> usize {
    outcome.events().filter(|event| event.volume() > 0.0).count()
}
