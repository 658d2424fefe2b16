//! Mud and water: bubbles, with spray or slosh between them.

use super::{scuff, thud};
use crate::bubbles::Bubbles;
use crate::footfall::Footfall;
use crate::friction::rubbed;
use crate::particles::{Particles, stick_slip};
use crate::random::Random;
use crate::signal::Signal;

/// Thrown water falling back.
const DROPLETS: Bubbles = Bubbles {
    rate_hz: 70.0,
    radius_mm: (0.6, 2.8),
    viscosity: 0.7,
    rise: (0.05, 0.16),
    spread_db: 4.5,
};

/// A thud, a squelch as the foot sinks, and suction as it starts to lift.
pub fn mud(footfall: &Footfall, random: &mut Random) -> Signal {
    const SQUELCH: Bubbles = Bubbles {
        rate_hz: 420.0,
        radius_mm: (0.9, 6.0),
        viscosity: 3.2,
        rise: (0.1, 0.35),
        spread_db: 5.5,
    };
    const FILMS: Particles = Particles {
        rate_hz: 650.0,
        cluster_size: 4.0,
        gap_s: 0.0009,
        pitch_hz: (1300.0, 9000.0),
        ring_cycles: 6.0,
        spread_db: 6.5,
    };
    let footfall = &footfall.stretched(1.2);
    let mut load = footfall.load(0.015, 0.04);
    let suction = footfall.cushioned(0.04).load(0.05, 0.025);
    load.add(&suction.delayed(random.within((0.2, 0.27))), 0.35);
    let load = stick_slip(load, 0.06, 0.35, random);
    Signal::mix([
        (0.0, SQUELCH.stirred(&load, random)),
        (1.0, FILMS.shaken(&load, random).high_pass(700.0)),
        (-7.0, rubbed(&load, 4.0, random).tilted(1200.0).high_pass(300.0)),
        (-13.0, scuff((500.0, 12_000.0), 0.1, footfall, random)),
        thud(-3.5, &footfall.cushioned(0.1), random),
    ])
}

/// A puddle: heel and toe each slap up a splash, too shallow to hold a large bubble.
pub fn water(footfall: &Footfall, random: &mut Random) -> Signal {
    const FIZZ: Bubbles = Bubbles {
        rate_hz: 1500.0,
        radius_mm: (0.2, 1.1),
        viscosity: 1.0,
        rise: (0.02, 0.1),
        spread_db: 7.0,
    };
    const PLOPS: Bubbles = Bubbles {
        rate_hz: 130.0,
        radius_mm: (1.1, 3.6),
        viscosity: 1.0,
        rise: (0.04, 0.14),
        spread_db: 4.0,
    };
    const CAVITIES: Bubbles = Bubbles {
        rate_hz: 200.0,
        radius_mm: (4.0, 14.0),
        viscosity: 5.0,
        rise: (0.05, 0.15),
        spread_db: 3.0,
    };
    let footfall = &footfall.stretched(1.35);
    let splash = footfall.load(0.014, 0.022);
    let spray = footfall.load(0.006, 0.035);
    let fallback = footfall.load(0.05, 0.03).delayed(0.03);
    Signal::mix([
        (0.0, FIZZ.stirred(&splash, random).high_pass(1200.0)),
        (-7.0, PLOPS.stirred(&splash, random).high_pass(650.0)),
        (-5.0, rubbed(&spray, 4.0, random).high_pass(1200.0).band_pass((1200.0, 9000.0))),
        (-11.0, DROPLETS.stirred(&fallback, random).high_pass(750.0)),
        (footfall.step_or_landing(-40.0, -2.0), CAVITIES.stirred(&splash, random)),
    ])
}

/// A leg pushing through deep water: it breaks the surface, raises a swell and sheds drops.
pub fn wade(footfall: &Footfall, random: &mut Random) -> Signal {
    const CHURN: Bubbles = Bubbles {
        rate_hz: 380.0,
        radius_mm: (2.0, 10.0),
        viscosity: 1.6,
        rise: (0.03, 0.14),
        spread_db: 5.0,
    };
    const FOAM: Bubbles = Bubbles {
        rate_hz: 1600.0,
        radius_mm: (0.28, 2.4),
        viscosity: 1.0,
        rise: (0.02, 0.1),
        spread_db: 5.0,
    };
    const PLUNGE: Bubbles = Bubbles {
        rate_hz: 90.0,
        radius_mm: (10.0, 28.0),
        viscosity: 4.0,
        rise: (0.05, 0.15),
        spread_db: 3.0,
    };
    let footfall = &footfall.stretched(1.5);
    let entry = footfall.cushioned(0.05).load(0.01, 0.04);
    let mut swell = footfall.load(0.13, 0.045).delayed(0.07);
    swell.add(&entry, footfall.step_or_landing(0.3, 1.3));
    let swell = stick_slip(swell, 0.09, 0.7, random);
    let fallback = footfall.load(0.12, 0.03).delayed(0.27);
    Signal::mix([
        (0.0, CHURN.stirred(&swell, random).high_pass(220.0)),
        (-1.0, FOAM.stirred(&swell, random)),
        (-4.0, rubbed(&swell, 2.5, random).tilted(1500.0).high_pass(300.0)),
        (-10.0, DROPLETS.stirred(&fallback, random).high_pass(750.0)),
        (footfall.step_or_landing(-30.0, -1.0), PLUNGE.stirred(&entry, random)),
    ])
}
