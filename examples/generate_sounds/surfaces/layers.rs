//! Sounds that play on top of any surface. They have no thud: the step beneath gives that.

use super::wet::droplets;
use crate::bubbles::Bubbles;
use crate::footfall::Footfall;
use crate::friction::{Rub, hiss};
use crate::particles::{Particles, stick_slip};
use crate::random::Random;
use crate::signal::Signal;

/// A film of water: squeezed out at each contact, and peeling off the sole as it lifts.
pub fn wet(footfall: &Footfall, random: &mut Random) -> Signal {
    const FILM: Particles = Particles {
        rate_hz: 500.0,
        cluster_size: 3.0,
        gap_s: 0.0007,
        pitch_hz: (1800.0, 10_000.0),
        ring_cycles: 7.0,
        spread_db: 6.0,
    };
    const SUDS: Bubbles = Bubbles {
        rate_hz: 400.0,
        radius_mm: (0.4, 2.2),
        viscosity: 1.8,
        rise: (0.0, 0.06),
        spread_db: 6.0,
    };
    const SQUIRT: Rub =
        Rub { band_hz: (2000.0, 13_000.0), rise_s: 0.012, fall_s: 0.012, roughness_db: 5.0 };
    let roll = &footfall.cushioned(0.12);
    let peeling = roll.stance(0.26, random).load(0.008, 0.012);
    Signal::mix([
        (0.0, FILM.shaken(roll, &roll.load(0.014, 0.011), random).high_pass(1000.0)),
        (-5.0 + footfall.style.slide_db, SQUIRT.under(roll, random)),
        (
            -3.0 + footfall.style.weight_db,
            SUDS.stirred(roll, &roll.load(0.02, 0.015), random).high_pass(800.0),
        ),
        (-9.0, droplets(roll, &peeling, random)),
    ])
}

/// Leaves that a leg sweeps aside, and that swing back against each other.
pub fn foliage(footfall: &Footfall, random: &mut Random) -> Signal {
    const LEAVES: Particles = Particles {
        rate_hz: 1500.0,
        cluster_size: 3.0,
        gap_s: 0.001,
        pitch_hz: (1500.0, 10_000.0),
        ring_cycles: 4.0,
        spread_db: 6.0,
    };
    const TWIGS: Particles = Particles {
        rate_hz: 35.0,
        cluster_size: 3.0,
        gap_s: 0.004,
        pitch_hz: (700.0, 2600.0),
        ring_cycles: 8.0,
        spread_db: 5.0,
    };
    const SWEEP: Rub =
        Rub { band_hz: (1500.0, 12_000.0), rise_s: 0.06, fall_s: 0.045, roughness_db: 3.0 };
    let leg = &footfall.stretched(1.4);
    let mut sway = leg.load(0.06, 0.035);
    sway.add(&leg.stance(0.38, random).load(0.025, 0.02), 0.2);
    let sway = stick_slip(sway, 0.07, 0.5, random);
    Signal::mix([
        (0.0, LEAVES.shaken(leg, &sway, random).band_pass((900.0, 12_000.0))),
        (-3.0 + footfall.style.slide_db, SWEEP.under(leg, random)),
        (-8.0, hiss(&sway, (1200.0, 8000.0), random)),
        (-10.0 + footfall.style.weight_db, TWIGS.shaken(leg, &sway, random).high_pass(500.0)),
    ])
}
