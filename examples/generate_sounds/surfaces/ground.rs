//! Loose ground, which sounds for as long as the load keeps it moving.

use super::{scuff, thud};
use crate::footfall::Footfall;
use crate::friction::rubbed;
use crate::particles::{Particles, stick_slip};
use crate::random::Random;
use crate::signal::Signal;

pub fn dirt(footfall: &Footfall, random: &mut Random) -> Signal {
    const CLODS: Particles = Particles {
        rate_hz: 900.0,
        cluster_size: 3.0,
        gap_s: 0.002,
        pitch_hz: (260.0, 1500.0),
        ring_cycles: 5.0,
        spread_db: 4.0,
    };
    const CRUMBS: Particles = Particles {
        rate_hz: 700.0,
        cluster_size: 3.0,
        gap_s: 0.0012,
        pitch_hz: (1000.0, 7000.0),
        ring_cycles: 4.0,
        spread_db: 7.0,
    };
    let footfall = &footfall.stretched(1.15).cushioned(0.25);
    let load = stick_slip(footfall.load(0.008, 0.036), 0.04, 0.4, random);
    Signal::mix([
        (0.0, CLODS.shaken(&load, random).high_pass(150.0)),
        (-4.0, CRUMBS.shaken(&load, random)),
        (-9.0, scuff((600.0, 13_000.0), 0.075, footfall, random)),
        thud(-2.0, &footfall.cushioned(0.12), random),
    ])
}

pub fn gravel(footfall: &Footfall, random: &mut Random) -> Signal {
    const STONES: Particles = Particles {
        rate_hz: 260.0,
        cluster_size: 5.0,
        gap_s: 0.0022,
        pitch_hz: (500.0, 1900.0),
        ring_cycles: 7.0,
        spread_db: 7.0,
    };
    const CHIPS: Particles = Particles {
        rate_hz: 420.0,
        cluster_size: 4.0,
        gap_s: 0.0015,
        pitch_hz: (1400.0, 8000.0),
        ring_cycles: 6.0,
        spread_db: 7.0,
    };
    const STRAGGLERS: Particles = Particles {
        rate_hz: 22.0,
        cluster_size: 2.0,
        gap_s: 0.011,
        pitch_hz: (900.0, 5500.0),
        ring_cycles: 7.0,
        spread_db: 5.0,
    };
    let footfall = &footfall.stretched(1.6);
    let load = stick_slip(footfall.load(0.012, 0.045), 0.07, 0.1, random);
    let settling = footfall.stretched(1.4).load(0.1, 0.035);
    Signal::mix([
        (0.0, STONES.shaken(&load, random).high_pass(300.0)),
        (-7.0, CHIPS.shaken(&load, random).high_pass(700.0)),
        (-10.0, STRAGGLERS.shaken(&settling, random).high_pass(600.0)),
        (-11.0, scuff((500.0, 11_000.0), 0.09, footfall, random)),
        thud(-15.0, footfall, random),
    ])
}

pub fn grass(footfall: &Footfall, random: &mut Random) -> Signal {
    const BLADES: Particles = Particles {
        rate_hz: 3200.0,
        cluster_size: 2.0,
        gap_s: 0.0006,
        pitch_hz: (2200.0, 11_000.0),
        ring_cycles: 4.0,
        spread_db: 4.5,
    };
    const STEMS: Particles = Particles {
        rate_hz: 170.0,
        cluster_size: 3.0,
        gap_s: 0.0015,
        pitch_hz: (600.0, 3500.0),
        ring_cycles: 5.0,
        spread_db: 6.0,
    };
    let footfall = &footfall.stretched(1.7);
    let load = footfall.load(0.06, 0.048);
    Signal::mix([
        (0.0, BLADES.shaken(&load, random).low_pass(13_000.0)),
        (-5.0, STEMS.shaken(&load, random)),
        (-7.0, scuff((350.0, 9000.0), 0.08, footfall, random)),
        thud(-4.0, &footfall.cushioned(0.15), random),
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
    let footfall = &footfall.stretched(1.5).cushioned(0.16);
    let load = footfall.load(0.055, 0.028);
    Signal::mix([
        (0.0, FLOW.shaken(&load, random).band_pass((300.0, 5000.0))),
        (-6.0, GRAINS.shaken(&load, random).low_pass(9000.0)),
        (
            footfall.step_or_landing(-17.0, -2.0),
            rubbed(&load, 2.0, random).band_pass((90.0, 350.0)),
        ),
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
    let footfall = &footfall.stretched(1.13);
    let packing = footfall.load(0.035, 0.022);
    let load = stick_slip(packing.clone(), 0.04, 0.03, random);
    Signal::mix([
        (0.0, POCKETS.shaken(&load, random)),
        (-11.0, CRYSTALS.shaken(&load, random)),
        (-15.0, rubbed(&packing, 2.0, random).tilted(700.0).high_pass(300.0)),
        thud(-11.0, footfall, random),
    ])
}
