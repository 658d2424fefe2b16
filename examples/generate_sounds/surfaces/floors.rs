//! Stiff, well-damped floors, where most of the sound is the impact itself.

use super::{scuff, thud};
use crate::footfall::Footfall;
use crate::modes::Body;
use crate::particles::Particles;
use crate::random::Random;
use crate::signal::Signal;

/// A slab hardly moves, so on stone it is the shoe that sounds.
const SHOE: Body =
    Body { name: "shoe", mode_count: 22, pitch_hz: (190.0, 1100.0), t60_s: (0.04, 0.018) };
const HEEL_CLICK: Body =
    Body { name: "heel", mode_count: 40, pitch_hz: (900.0, 12_000.0), t60_s: (0.022, 0.008) };
const GRIT: Particles = Particles {
    rate_hz: 260.0,
    cluster_size: 2.0,
    gap_s: 0.001,
    pitch_hz: (1500.0, 8000.0),
    ring_cycles: 5.0,
    spread_db: 6.0,
};

pub fn concrete(footfall: &Footfall, random: &mut Random) -> Signal {
    const SLAB: Body =
        Body { name: "slab", mode_count: 140, pitch_hz: (130.0, 3000.0), t60_s: (0.26, 0.16) };
    let footfall = &footfall.stretched(0.88).cushioned(0.11);
    Signal::mix([
        (0.0, SHOE.struck(footfall, 0.00016, random)),
        (-15.0, HEEL_CLICK.struck(footfall, 0.00005, random)),
        (-15.0, SLAB.struck(footfall, 0.0002, random)),
        (-18.0, scuff((600.0, 10_000.0), 0.075, footfall, random)),
        (-23.0, GRIT.shaken(&footfall.load(0.004, 0.022), random)),
        thud(-7.0, footfall, random),
    ])
}

pub fn tile(footfall: &Footfall, random: &mut Random) -> Signal {
    const BEDDING: Body =
        Body { name: "bedding", mode_count: 16, pitch_hz: (185.0, 620.0), t60_s: (0.06, 0.035) };
    const GLAZE: Body =
        Body { name: "glaze", mode_count: 20, pitch_hz: (1000.0, 9500.0), t60_s: (0.06, 0.03) };
    const FLOOR: Body = Body {
        name: "tiled floor",
        mode_count: 220,
        pitch_hz: (180.0, 7000.0),
        t60_s: (0.36, 0.24),
    };
    let footfall = &footfall.stretched(1.5).cushioned(0.45);
    Signal::mix([
        (0.0, BEDDING.struck(footfall, 0.0002, random)),
        (-16.0, HEEL_CLICK.struck(footfall, 0.00003, random)),
        (-16.0, GLAZE.struck(footfall, 0.00002, random)),
        (-13.0, FLOOR.struck(footfall, 0.00012, random)),
        (-21.0, scuff((1500.0, 13_000.0), 0.08, footfall, random)),
        thud(-5.0, footfall, random),
    ])
}

pub fn wood(footfall: &Footfall, random: &mut Random) -> Signal {
    const JOISTS: Body =
        Body { name: "joists", mode_count: 5, pitch_hz: (80.0, 190.0), t60_s: (0.2, 0.16) };
    const BOARD: Body =
        Body { name: "board", mode_count: 13, pitch_hz: (190.0, 720.0), t60_s: (0.13, 0.07) };
    const GRAIN: Body =
        Body { name: "grain", mode_count: 50, pitch_hz: (600.0, 6000.0), t60_s: (0.085, 0.025) };
    let footfall = &footfall.stretched(0.98).cushioned(0.11);
    Signal::mix([
        (footfall.step_or_landing(-9.0, -2.0), JOISTS.struck(footfall, 0.0005, random)),
        (0.0, BOARD.struck(footfall, 0.0002, random)),
        (-13.0, GRAIN.struck(footfall, 0.00014, random)),
        (-24.0, scuff((700.0, 9000.0), 0.05, footfall, random)),
        thud(-14.0, footfall, random),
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
    let footfall = &footfall.stretched(0.56).cushioned(0.027);
    Signal::mix([
        (footfall.step_or_landing(-8.0, -2.0), RAILS.struck(footfall, 0.0004, random)),
        (0.0, RUNG.struck(footfall, 0.00014, random)),
        (-6.0, JOINT.struck(footfall, 0.00022, random)),
        (-26.0, scuff((900.0, 9000.0), 0.02, footfall, random)),
        thud(-16.0, footfall, random),
    ])
}

/// The pile swallows the toe, and leaves one dull thud and a brush of fibres.
pub fn carpet(footfall: &Footfall, random: &mut Random) -> Signal {
    const UNDERLAY: Body =
        Body { name: "underlay", mode_count: 30, pitch_hz: (140.0, 1300.0), t60_s: (0.045, 0.025) };
    let footfall = &footfall.stretched(0.33).cushioned(0.018);
    Signal::mix([
        (0.0, UNDERLAY.struck(footfall, 0.00022, random)),
        (-13.0, scuff((600.0, 10_000.0), 0.013, footfall, random)),
        thud(-2.0, footfall, random),
    ])
}
