//! One recipe for each surface: which models the foot drives, and their balance in dB.

pub mod floors;
pub mod ground;
pub mod layers;
pub mod metals;
pub mod wet;

use crate::footfall::Footfall;
use crate::friction::Rub;
use crate::modes::Body;
use crate::random::Random;
use crate::signal::Signal;

pub type Recipe = fn(&Footfall, &mut Random) -> Signal;

/// A sound with its energy in dB, ready for [`Signal::mix`].
type Part = (f64, Signal);

/// The walker's weight arriving: the low end of a take, far stronger in a landing.
/// `energy_db` is its level in an average step, and `rise_s` is longer on ground that yields.
fn thud(energy_db: f64, rise_s: f64, footfall: &Footfall, random: &mut Random) -> Part {
    const GROUND: Body =
        Body { name: "ground", mode_count: 14, pitch_hz: (65.0, 280.0), t60_s: (0.085, 0.035) };
    // A landing goes halfway to +8 dB: a fixed boost would bury what is mostly thud already.
    let energy_db = footfall.step_or_landing(energy_db, (energy_db + 8.0) / 2.0);
    // A foot that bites less leaves more of the take to the thud.
    let weight_db = footfall.style.weight_db + footfall.foot.weight_db - footfall.foot.bite_db;
    (energy_db + weight_db, GROUND.struck(footfall, rise_s, random))
}

/// The foot's own knock, where the ground is firm enough to ring it.
fn knock(energy_db: f64, rise_s: f64, footfall: &Footfall, random: &mut Random) -> Part {
    (energy_db, footfall.foot.body.struck(footfall, rise_s, random))
}

/// The click of a heel, or the slap of skin.
fn click(energy_db: f64, footfall: &Footfall, random: &mut Random) -> Part {
    let energy_db = energy_db + footfall.foot.edge_db + 2.5 * random.normal();
    (energy_db, footfall.foot.edge.struck(footfall, 0.00004, random))
}

/// Fine particles, which a sole grinds more as it slides more.
fn grind(energy_db: f64, sound: Signal, footfall: &Footfall) -> Part {
    let drag_db = if footfall.is_scuff() { 6.0 } else { 0.0 };
    (energy_db + drag_db + footfall.style.slide_db, sound)
}

/// The sole's friction: faint in a step, and the loudest part of a scuff.
fn slide(energy_db: f64, rub: Rub, footfall: &Footfall, random: &mut Random) -> Part {
    let energy_db = if footfall.is_scuff() { 6.0 } else { energy_db + footfall.foot.slide_db };
    (energy_db + footfall.style.slide_db, rub.under(footfall, random))
}
