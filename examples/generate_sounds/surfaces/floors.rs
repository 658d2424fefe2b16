//! Stiff, well-damped floors, where most of the sound is the impact itself.

use super::{click, grind, knock, slide, thud};
use crate::footfall::Footfall;
use crate::friction::Rub;
use crate::modes::Body;
use crate::particles::Particles;
use crate::random::Random;
use crate::signal::Signal;

/// The sole brushes a floor for this long before the heel strikes.
const BRUSH_S: f64 = 0.006;

/// A slab hardly moves, so it is the foot that sounds, and the grit that it grinds.
pub fn concrete(footfall: &Footfall, random: &mut Random) -> Signal {
    const SLAB: Body =
        Body { name: "slab", mode_count: 90, pitch_hz: (130.0, 3000.0), t60_s: (0.26, 0.16) };
    const GRIT: Particles = Particles {
        rate_hz: 260.0,
        cluster_size: 2.0,
        gap_s: 0.001,
        pitch_hz: (1500.0, 8000.0),
        ring_cycles: 5.0,
        spread_db: 6.0,
    };
    let rub = Rub { band_hz: (500.0, 9000.0), rise_s: 0.008, fall_s: 0.05, roughness_db: 3.0 };
    let roll = &footfall.stretched(0.67).cushioned(0.11);
    let strike = &roll.delayed(BRUSH_S).uneven(2, 0.016, random);
    let stance = &roll.stance(0.33, random);
    Signal::mix([
        knock(0.0, 0.0002, strike, random),
        click(-19.0, strike, random),
        (-22.0, SLAB.struck(strike, 0.0002, random)),
        slide(-21.0, rub, roll, random),
        grind(-25.0, GRIT.shaken(roll, &roll.load(0.004, 0.03), random), roll),
        thud(-8.0, 0.0007, strike, random),
        knock(-29.0, 0.0003, stance, random),
        (-27.0, Rub { band_hz: (300.0, 9000.0), ..rub }.under(stance, random)),
    ])
}

/// Glaze is hard and clean, so every lug of the sole ticks on it, each in its own colour.
pub fn tile(footfall: &Footfall, random: &mut Random) -> Signal {
    const BEDDING: Body =
        Body { name: "bedding", mode_count: 16, pitch_hz: (185.0, 620.0), t60_s: (0.06, 0.035) };
    const GLAZE: Body = Body {
        name: "glaze",
        mode_count: 12,
        pitch_hz: (2200.0, 11_000.0),
        t60_s: (0.075, 0.0375),
    };
    const FLOOR: Body =
        Body { name: "tiled floor", mode_count: 120, pitch_hz: (180.0, 7000.0), t60_s: (0.3, 0.2) };
    let rub = Rub { band_hz: (2200.0, 15_000.0), rise_s: 0.008, fall_s: 0.026, roughness_db: 4.0 };
    let roll = &footfall.stretched(1.4).cushioned(0.12);
    let strike = &roll.delayed(BRUSH_S).uneven(3, 0.022, random);
    let stance = &roll.stance(0.4, random);
    Signal::mix([
        (0.0, BEDDING.struck(strike, 0.0002, random)),
        knock(-6.0, 0.00016, strike, random),
        click(-16.0, strike, random),
        (-22.0, GLAZE.struck(strike, 0.00002, random)),
        (-21.0, FLOOR.struck(strike, 0.00012, random)),
        slide(-13.0, rub, roll, random),
        thud(0.0, 0.0007, strike, random),
        knock(-23.0, 0.00015, stance, random),
        click(-22.0, stance, random),
        (-23.0, Rub { band_hz: (400.0, 13_000.0), ..rub }.under(stance, random)),
    ])
}

pub fn wood(footfall: &Footfall, random: &mut Random) -> Signal {
    const JOISTS: Body =
        Body { name: "joists", mode_count: 5, pitch_hz: (80.0, 190.0), t60_s: (0.2, 0.16) };
    const BOARD: Body =
        Body { name: "board", mode_count: 13, pitch_hz: (190.0, 720.0), t60_s: (0.13, 0.07) };
    const GRAIN: Body =
        Body { name: "grain", mode_count: 50, pitch_hz: (600.0, 6000.0), t60_s: (0.085, 0.025) };
    let rub = Rub { band_hz: (600.0, 8000.0), rise_s: 0.008, fall_s: 0.05, roughness_db: 3.0 };
    let roll = &footfall.stretched(0.98).cushioned(0.11);
    let strike = &roll.delayed(BRUSH_S).uneven(2, 0.018, random);
    let stance = &roll.stance(0.33, random);
    let joists_db = footfall.step_or_landing(-10.0, -2.0) + footfall.style.weight_db;
    Signal::mix([
        (joists_db, JOISTS.struck(strike, 0.0005, random)),
        (0.0, BOARD.struck(strike, 0.0002, random)),
        knock(-7.0, 0.0002, strike, random),
        (-16.0, GRAIN.struck(strike, 0.00014, random)),
        slide(-25.0, rub, roll, random),
        thud(-10.0, 0.0007, strike, random),
        (-23.0, BOARD.struck(stance, 0.0003, random)),
        (-30.0, Rub { band_hz: (300.0, 6000.0), ..rub }.under(stance, random)),
    ])
}

/// A wooden rung takes only the ball of the foot: one knock, and a lighter one as it settles.
pub fn ladder(footfall: &Footfall, random: &mut Random) -> Signal {
    const RAILS: Body =
        Body { name: "rails", mode_count: 4, pitch_hz: (85.0, 210.0), t60_s: (0.16, 0.12) };
    const RUNG: Body =
        Body { name: "rung", mode_count: 9, pitch_hz: (240.0, 780.0), t60_s: (0.1, 0.055) };
    const JOINT: Body =
        Body { name: "joint", mode_count: 30, pitch_hz: (750.0, 6000.0), t60_s: (0.05, 0.018) };
    let rub = Rub { band_hz: (900.0, 9000.0), rise_s: 0.004, fall_s: 0.02, roughness_db: 3.0 };
    let roll = &footfall.stretched(0.56).cushioned(0.027);
    let strike = &roll.uneven(1, 0.012, random);
    let stance = &roll.stance(0.16, random);
    let rails_db = footfall.step_or_landing(-8.0, -2.0) + footfall.style.weight_db;
    Signal::mix([
        (rails_db, RAILS.struck(strike, 0.0004, random)),
        (0.0, RUNG.struck(strike, 0.00014, random)),
        (-7.0, JOINT.struck(strike, 0.00022, random)),
        knock(-6.0, 0.0002, strike, random),
        slide(-24.0, rub, roll, random),
        thud(-16.0, 0.0007, strike, random),
        (-27.0, JOINT.struck(stance, 0.0003, random)),
    ])
}

/// The pile swallows the toe, and leaves one dull thud and a brush of fibres.
pub fn carpet(footfall: &Footfall, random: &mut Random) -> Signal {
    const UNDERLAY: Body =
        Body { name: "underlay", mode_count: 30, pitch_hz: (140.0, 1300.0), t60_s: (0.045, 0.025) };
    let pile = Rub { band_hz: (600.0, 10_000.0), rise_s: 0.008, fall_s: 0.016, roughness_db: 2.0 };
    let roll = &footfall.stretched(0.38).cushioned(0.018);
    let strike = &roll.delayed(BRUSH_S);
    let stance = &roll.stance(0.17, random);
    Signal::mix([
        (0.0, UNDERLAY.struck(strike, 0.00022, random)),
        slide(-15.0, pile, roll, random),
        thud(-1.0, 0.0007, strike, random),
        (-30.0, UNDERLAY.struck(stance, 0.0005, random)),
        (-31.0, Rub { rise_s: 0.02, fall_s: 0.03, ..pile }.under(stance, random)),
    ])
}
