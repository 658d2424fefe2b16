//! Writes the `script` of a scenario.

use std::fmt::Write;

#[derive(Clone, Debug, Default)]
pub struct Script {
    entries: String,
    duration_ms: f64,
}

impl Script {
    pub fn hold(self, ms: f64, keys: &str) -> Self {
        self.hold_with(ms, keys, "")
    }

    pub fn turn(self, ms: f64, keys: &str, degrees_per_s: i32) -> Self {
        self.turn_with_weapon(ms, keys, degrees_per_s, None)
    }

    pub fn turn_with_weapon(
        self,
        ms: f64,
        keys: &str,
        degrees_per_s: i32,
        weapon_factor: Option<f64>,
    ) -> Self {
        let turn = (degrees_per_s != 0).then(|| format!(", turn_degrees_per_s = {degrees_per_s}"));
        let weapon = weapon_factor.map(|factor| format!(", weapon_factor = {factor}"));
        self.hold_with(ms, keys, &turn.into_iter().chain(weapon).collect::<String>())
    }

    pub fn drop_off(self, ms: f64, keys: &str, height_u: u32) -> Self {
        self.hold_with(ms, keys, &format!(", drop_u = {height_u}"))
    }

    pub fn repeat(mut self, times: u32, cycle: &Self) -> Self {
        let _ = writeln!(self.entries, "    {{ repeat = {times}, script = [");
        self.entries.extend(cycle.entries.lines().flat_map(|line| ["    ", line, "\n"]));
        self.entries.push_str("    ] },\n");
        self.duration_ms += f64::from(times) * cycle.duration_ms;
        self
    }

    pub fn duration_ms(&self) -> f64 {
        self.duration_ms
    }

    pub fn entries(&self) -> &str {
        &self.entries
    }

    fn hold_with(mut self, ms: f64, keys: &str, more: &str) -> Self {
        let keys = keys.trim();
        let _ = writeln!(self.entries, "    {{ ms = {ms}, keys = \"{keys}\"{more} }},");
        self.duration_ms += ms;
        self
    }
}
