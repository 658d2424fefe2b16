//! Loose ground, which sounds for as long as the load keeps it moving.

use super::{grind, knock, slide, thud};
use crate::footfall::Footfall;
use crate::friction::{Rub, rubbed};
use crate::particles::{Particles, stick_slip};
use crate::random::Random;
use crate::signal::Signal;

/// Packed earth takes the heel with a knock, under a skin of crumbs.
pub fn dirt(footfall: &Footfall, random: &mut Random) -> Signal {
    const CLODS: Particles = Particles {
        rate_hz: 280.0,
        cluster_size: 3.0,
        gap_s: 0.002,
        pitch_hz: (500.0, 1700.0),
        ring_cycles: 5.0,
        spread_db: 5.0,
    };
    const CRUMBS: Particles = Particles {
        rate_hz: 810.0,
        cluster_size: 3.0,
        gap_s: 0.0012,
        pitch_hz: (1000.0, 8000.0),
        ring_cycles: 4.0,
        spread_db: 7.0,
    };
    let rub = Rub { band_hz: (700.0, 14_000.0), rise_s: 0.012, fall_s: 0.054, roughness_db: 4.0 };
    let roll = &footfall.stretched(1.15).cushioned(0.16);
    let strike = &roll.delayed(0.008).uneven(2, 0.018, random);
    let stance = &roll.stance(0.32, random);
    let load = stick_slip(strike.load(0.006, 0.016), 0.04, 0.4, random);
    Signal::mix([
        (3.0, CLODS.shaken(roll, &load, random).high_pass(300.0)),
        grind(-10.0, CRUMBS.shaken(roll, &load, random).high_pass(600.0), roll),
        slide(-13.0, rub, roll, random),
        knock(1.0, 0.0005, strike, random),
        thud(1.0, 0.0007, strike, random),
        grind(-21.0, CRUMBS.shaken(roll, &stance.load(0.004, 0.01), random), roll),
        (-28.0, Rub { band_hz: (250.0, 10_000.0), ..rub }.under(stance, random)),
    ])
}

/// Stones lock, then give way in bursts that build as the weight comes on.
pub fn gravel(footfall: &Footfall, random: &mut Random) -> Signal {
    const STONES: Particles = Particles {
        rate_hz: 190.0,
        cluster_size: 4.0,
        gap_s: 0.0022,
        pitch_hz: (420.0, 1300.0),
        ring_cycles: 13.0,
        spread_db: 6.0,
    };
    const CHIPS: Particles = Particles {
        rate_hz: 400.0,
        cluster_size: 4.0,
        gap_s: 0.0015,
        pitch_hz: (1400.0, 12_000.0),
        ring_cycles: 6.0,
        spread_db: 6.0,
    };
    const STRAGGLERS: Particles = Particles {
        rate_hz: 30.0,
        cluster_size: 2.0,
        gap_s: 0.011,
        pitch_hz: (700.0, 3000.0),
        ring_cycles: 9.0,
        spread_db: 5.0,
    };
    let rub = Rub { band_hz: (500.0, 14_000.0), rise_s: 0.025, fall_s: 0.06, roughness_db: 4.0 };
    let roll = &footfall.stretched(1.5);
    let strike = &roll.delayed(0.02).uneven(2, 0.025, random);
    let stance = &roll.stance(0.42, random);
    let load = stick_slip(roll.load(0.045, 0.025), 0.06, 0.08, random);
    let settling = stance.load(0.01, 0.015);
    Signal::mix([
        (0.0, STONES.shaken(roll, &load, random).band_pass((250.0, 2400.0))),
        grind(-13.0, CHIPS.shaken(roll, &load, random).high_pass(700.0), roll),
        slide(-16.0, rub, roll, random),
        knock(-12.0, 0.0002, strike, random),
        thud(-15.0, 0.0007, strike, random),
        (-13.0, STRAGGLERS.shaken(roll, &settling, random).high_pass(500.0)),
        (-19.0, Rub { band_hz: (300.0, 12_000.0), ..rub }.under(stance, random)),
    ])
}

/// The foot brushes the blades, thuds on the turf, and leaves them rustling faintly.
pub fn grass(footfall: &Footfall, random: &mut Random) -> Signal {
    const BLADES: Particles = Particles {
        rate_hz: 1800.0,
        cluster_size: 2.0,
        gap_s: 0.0006,
        pitch_hz: (1800.0, 13_000.0),
        ring_cycles: 4.0,
        spread_db: 4.8,
    };
    const STEMS: Particles = Particles {
        rate_hz: 170.0,
        cluster_size: 3.0,
        gap_s: 0.0015,
        pitch_hz: (500.0, 2500.0),
        ring_cycles: 5.0,
        spread_db: 5.0,
    };
    let rub = Rub { band_hz: (680.0, 14_000.0), rise_s: 0.025, fall_s: 0.04, roughness_db: 3.5 };
    let roll = &footfall.stretched(1.55).cushioned(0.2);
    let strike = &roll.cushioned(0.2).delayed(0.02).uneven(2, 0.02, random);
    let stance = &roll.stance(0.42, random);
    let load = roll.load(0.041, 0.025);
    let springing = stance.load(0.012, 0.02);
    Signal::mix([
        grind(-7.0, BLADES.shaken(roll, &load, random).high_pass(900.0), roll),
        (-8.0, STEMS.shaken(roll, &load, random)),
        slide(-9.0, rub, roll, random),
        knock(-13.0, 0.0006, strike, random),
        thud(1.5, 0.0012, strike, random),
        grind(-14.0, BLADES.shaken(roll, &springing, random).high_pass(900.0), roll),
        (-15.0, Rub { band_hz: (300.0, 12_000.0), ..rub }.under(stance, random)),
    ])
}

/// Sand flows instead of breaking, so there is no click: only a swell for heel and for toe.
pub fn sand(footfall: &Footfall, random: &mut Random) -> Signal {
    const FLOW: Particles = Particles {
        rate_hz: 5000.0,
        cluster_size: 1.0,
        gap_s: 0.001,
        pitch_hz: (650.0, 1600.0),
        ring_cycles: 10.0,
        spread_db: 3.0,
    };
    const GRAINS: Particles = Particles {
        rate_hz: 4000.0,
        cluster_size: 1.0,
        gap_s: 0.001,
        pitch_hz: (1400.0, 5000.0),
        ring_cycles: 4.0,
        spread_db: 4.0,
    };
    let roll = &footfall.stretched(1.5).cushioned(0.16);
    let load = roll.load(0.055, 0.028);
    let packing_db = footfall.step_or_landing(-19.0, -2.0) + footfall.style.weight_db;
    Signal::mix([
        (0.0, FLOW.shaken(roll, &load, random).band_pass((300.0, 5000.0))),
        grind(-6.0, GRAINS.shaken(roll, &load, random).low_pass(9000.0), roll),
        (packing_db, rubbed(&load, 2.0, random).band_pass((90.0, 350.0))),
    ])
}

/// Snow packs in stages, each a burst of collapsing pockets and snapping crystals.
pub fn snow(footfall: &Footfall, random: &mut Random) -> Signal {
    const POCKETS: Particles = Particles {
        rate_hz: 1000.0,
        cluster_size: 2.0,
        gap_s: 0.003,
        pitch_hz: (85.0, 520.0),
        ring_cycles: 4.0,
        spread_db: 3.0,
    };
    const CRYSTALS: Particles = Particles {
        rate_hz: 1800.0,
        cluster_size: 3.0,
        gap_s: 0.0008,
        pitch_hz: (450.0, 6000.0),
        ring_cycles: 4.0,
        spread_db: 5.0,
    };
    let roll = &footfall.stretched(1.13);
    let packing = roll.load(0.035, 0.022);
    let load = stick_slip(packing.clone(), 0.04, 0.03, random);
    Signal::mix([
        (0.0, POCKETS.shaken(roll, &load, random)),
        grind(-13.0, CRYSTALS.shaken(roll, &load, random), roll),
        grind(-18.0, rubbed(&packing, 2.0, random).tilted(700.0).high_pass(300.0), roll),
        thud(-11.0, 0.0007, &roll.delayed(0.015), random),
    ])
}
