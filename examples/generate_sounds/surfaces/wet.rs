//! Mud and water: spray and ticks, with bubbles among them.

use super::{knock, slide, thud};
use crate::bubbles::Bubbles;
use crate::footfall::Footfall;
use crate::friction::{Rub, hiss, rubbed};
use crate::particles::{Particles, stick_slip};
use crate::random::Random;
use crate::signal::Signal;

const FOAM: Bubbles = Bubbles {
    rate_hz: 1600.0,
    radius_mm: (0.28, 2.4),
    viscosity: 1.3,
    rise: (0.0, 0.06),
    spread_db: 5.0,
};
const CHURN: Bubbles = Bubbles {
    rate_hz: 380.0,
    radius_mm: (2.0, 10.0),
    viscosity: 2.2,
    rise: (0.0, 0.09),
    spread_db: 5.0,
};

/// Thrown water falling back. Every drop ticks as it lands, and few trap a bubble.
pub fn droplets(footfall: &Footfall, load: &Signal, random: &mut Random) -> Signal {
    const TICKS: Particles = Particles {
        rate_hz: 150.0,
        cluster_size: 2.0,
        gap_s: 0.002,
        pitch_hz: (1400.0, 9000.0),
        ring_cycles: 5.0,
        spread_db: 6.0,
    };
    const TRAPPED: Bubbles = Bubbles {
        rate_hz: 30.0,
        radius_mm: (0.6, 2.4),
        viscosity: 1.5,
        rise: (0.0, 0.06),
        spread_db: 4.0,
    };
    Signal::mix([
        (0.0, TICKS.shaken(footfall, load, random)),
        (-6.0, TRAPPED.stirred(footfall, load, random)),
        (-6.0, hiss(load, (1200.0, 9000.0), random)),
    ])
    .high_pass(900.0)
}

/// A thud, a squelch as the foot sinks, and suction as it starts to lift.
pub fn mud(footfall: &Footfall, random: &mut Random) -> Signal {
    const SQUELCH: Bubbles = Bubbles {
        rate_hz: 380.0,
        radius_mm: (1.0, 6.0),
        viscosity: 4.5,
        rise: (0.02, 0.16),
        spread_db: 5.5,
    };
    const FILMS: Particles = Particles {
        rate_hz: 450.0,
        cluster_size: 4.0,
        gap_s: 0.0009,
        pitch_hz: (1400.0, 10_000.0),
        ring_cycles: 6.0,
        spread_db: 6.0,
    };
    let smear = Rub { band_hz: (1000.0, 15_000.0), rise_s: 0.02, fall_s: 0.05, roughness_db: 5.0 };
    let roll = &footfall.stretched(1.1).cushioned(0.3);
    let strike = &roll.cushioned(0.15).delayed(0.012).uneven(1, 0.02, random);
    let stance = &roll.stance(0.42, random);
    let load = stick_slip(roll.load(0.028, 0.025), 0.05, 0.35, random);
    let mut suction = stance.load(0.008, 0.012);
    suction.add(&roll.cushioned(0.03).load(0.04, 0.015).delayed(random.within((0.24, 0.32))), 0.8);
    Signal::mix([
        (2.5, SQUELCH.stirred(roll, &load, random)),
        (0.7 * roll.style.slide_db, FILMS.shaken(roll, &load, random).high_pass(700.0)),
        slide(-7.0, smear, roll, random),
        knock(-9.0, 0.0004, strike, random),
        thud(-6.0, 0.001, strike, random),
        (-8.0, FILMS.shaken(roll, &suction, random).high_pass(700.0)),
        (-15.0, SQUELCH.stirred(roll, &suction, random)),
        (-14.0, Rub { band_hz: (350.0, 12_000.0), ..smear }.under(stance, random)),
    ])
}

/// A puddle: heel and toe each slap up a splash, too shallow to hold a large bubble.
pub fn water(footfall: &Footfall, random: &mut Random) -> Signal {
    const FIZZ: Bubbles = Bubbles {
        rate_hz: 900.0,
        radius_mm: (0.2, 1.1),
        viscosity: 1.4,
        rise: (0.0, 0.05),
        spread_db: 8.0,
    };
    const PLOPS: Bubbles = Bubbles {
        rate_hz: 110.0,
        radius_mm: (1.1, 3.2),
        viscosity: 1.8,
        rise: (0.0, 0.07),
        spread_db: 5.0,
    };
    const CAVITIES: Bubbles = Bubbles {
        rate_hz: 200.0,
        radius_mm: (4.0, 14.0),
        viscosity: 5.0,
        rise: (0.02, 0.1),
        spread_db: 3.0,
    };
    let spray =
        Rub { band_hz: (2800.0, 15_000.0), rise_s: 0.012, fall_s: 0.028, roughness_db: 6.0 };
    let roll = &footfall.stretched(1.35);
    let splash = roll.load(0.018, 0.016);
    let fallback = roll.stance(0.36, random).load(0.015, 0.016);
    let cavities_db = footfall.step_or_landing(-40.0, -2.0) + footfall.style.weight_db;
    Signal::mix([
        (0.0, FIZZ.stirred(roll, &splash, random).high_pass(1200.0)),
        (-5.0 + footfall.style.weight_db, PLOPS.stirred(roll, &splash, random).high_pass(650.0)),
        slide(-3.0, spray, roll, random),
        (-10.0, droplets(roll, &fallback, random)),
        (cavities_db, CAVITIES.stirred(roll, &splash, random)),
    ])
}

/// Deep water that a limb pushes aside for as long as `swell` lasts.
fn slosh(footfall: &Footfall, swell: Signal, random: &mut Random) -> Signal {
    let swell = stick_slip(swell, 0.09, 0.7, random);
    let style = footfall.style;
    Signal::mix([
        (0.5 * style.weight_db.max(-4.0), CHURN.stirred(footfall, &swell, random).high_pass(220.0)),
        (-2.0 + 0.5 * style.slide_db, FOAM.stirred(footfall, &swell, random)),
        (-4.0 + style.slide_db, rubbed(&swell, 4.0, random).tilted(1500.0).high_pass(300.0)),
    ])
}

/// The pocket of air that a limb drags under.
const PLUNGE: Bubbles = Bubbles {
    rate_hz: 90.0,
    radius_mm: (10.0, 24.0),
    viscosity: 4.0,
    rise: (0.02, 0.1),
    spread_db: 3.0,
};

/// A leg pushing through deep water: it breaks the surface, raises a swell and sheds drops.
pub fn wade(footfall: &Footfall, random: &mut Random) -> Signal {
    let roll = &footfall.stretched(1.5);
    let entry = roll.cushioned(0.05).load(0.01, 0.04);
    let mut swell = roll.load(0.13, 0.042).delayed(0.05);
    swell.add(&entry, footfall.step_or_landing(0.3, 1.3));
    let fallback = roll.load(0.12, 0.02).delayed(0.25);
    let plunge_db = footfall.step_or_landing(-30.0, -1.0) + footfall.style.weight_db;
    Signal::mix([
        (3.0, slosh(roll, swell, random)),
        (-10.0, droplets(roll, &fallback, random)),
        (plunge_db, PLUNGE.stirred(roll, &entry, random)),
    ])
}

/// A swimmer's arm: the hand slaps in, pulls under the surface, and drips as it comes out.
pub fn stroke(footfall: &Footfall, random: &mut Random) -> Signal {
    let hand = &footfall.stretched(0.5).cushioned(0.04);
    let entry = hand.load(0.05, 0.04);
    let pull = footfall.stretched(1.4).load(0.24, 0.07).delayed(random.within((0.03, 0.08)));
    let recovery = footfall.load(0.08, 0.022).delayed(random.within((0.42, 0.5)));
    Signal::mix([
        (-8.0, slosh(hand, entry.clone(), random)),
        (-14.0 + footfall.style.weight_db, PLUNGE.stirred(hand, &entry, random)),
        // Water over the arm muffles the pull.
        (0.0, slosh(footfall, pull, random).tilted(2000.0)),
        (-16.0, droplets(footfall, &recovery, random)),
    ])
}
