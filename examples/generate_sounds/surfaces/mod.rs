//! One recipe for each surface: which models the foot drives, and their balance in dB.

mod floors;
mod ground;
mod metals;
mod wet;

use crate::footfall::Footfall;
use crate::friction::rubbed;
use crate::modes::Body;
use crate::random::{Random, Span};
use crate::signal::Signal;

pub type Recipe = fn(&Footfall, &mut Random) -> Signal;

pub const SURFACES: [(&str, Recipe); 16] = [
    ("concrete", floors::concrete),
    ("tile", floors::tile),
    ("wood", floors::wood),
    ("ladder", floors::ladder),
    ("carpet", floors::carpet),
    ("metal", metals::metal),
    ("grate", metals::grate),
    ("vent", metals::vent),
    ("dirt", ground::dirt),
    ("gravel", ground::gravel),
    ("grass", ground::grass),
    ("sand", ground::sand),
    ("snow", ground::snow),
    ("mud", wet::mud),
    ("water", wet::water),
    ("wade", wet::wade),
];

/// The walker's weight arriving: the low end of a take, far stronger in a landing.
/// `energy_db` is its level in a step.
fn thud(energy_db: f64, footfall: &Footfall, random: &mut Random) -> (f64, Signal) {
    const GROUND: Body =
        Body { name: "ground", mode_count: 14, pitch_hz: (65.0, 280.0), t60_s: (0.085, 0.035) };
    // A landing goes halfway to +8 dB: a fixed boost would bury what is mostly thud already.
    let energy_db = footfall.step_or_landing(energy_db, (energy_db + 8.0) / 2.0);
    (energy_db, GROUND.struck(footfall, 0.0007, random))
}

/// The sole sliding a little as each part of it takes the load.
fn scuff(band_hz: Span, fall_s: f64, footfall: &Footfall, random: &mut Random) -> Signal {
    rubbed(&footfall.load(0.004, fall_s), 3.0, random).tilted(band_hz.0).band_pass(band_hz)
}
