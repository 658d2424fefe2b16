//! Metalwork, which rings, and rattles against whatever holds it.

use super::{scuff, thud};
use crate::footfall::Footfall;
use crate::modes::Body;
use crate::particles::{Particles, stick_slip};
use crate::random::Random;
use crate::signal::Signal;

/// The force of a loose panel bouncing on its frame after each contact, ever sooner and weaker.
fn bounces(footfall: &Footfall, first_gap_s: f64, random: &mut Random) -> Signal {
    const BOUNCES: usize = 5;

    let mut force = Signal::silence();
    for contact in &footfall.contacts {
        let (mut time_s, mut strength) = (contact.time_s, contact.strength);
        let mut gap_s = first_gap_s * random.jitter(0.4);
        for _ in 0..BOUNCES {
            // Metal on metal is over within a few frames.
            force.add_shape(time_s, 0.00006, |_| strength);
            let restitution = random.within((0.5, 0.8));
            time_s += gap_s;
            gap_s *= restitution;
            strength *= restitution;
        }
    }
    force
}

/// A tread plate. The foot stays on it and damps it, which makes a clank and not a bell.
pub fn metal(footfall: &Footfall, random: &mut Random) -> Signal {
    const PLATE: Body = Body {
        name: "plate",
        mode_count: 64,
        pitch_hz: (190.0, 3600.0),
        t60_s: (0.36, 0.3),
    };
    const EDGE: Body = Body {
        name: "plate edge",
        mode_count: 130,
        pitch_hz: (900.0, 12_000.0),
        t60_s: (0.36, 0.1),
    };
    let footfall = &footfall.stretched(1.1).cushioned(0.2);
    let chatter = bounces(footfall, 0.016, random).tilted(2500.0);
    Signal::mix([
        (0.0, PLATE.struck(footfall, 0.00007, random)),
        (-6.0, EDGE.driven(footfall, &chatter, random)),
        (-18.0, scuff((1500.0, 12_000.0), 0.015, footfall, random)),
        thud(-5.0, footfall, random),
    ])
}

pub fn grate(footfall: &Footfall, random: &mut Random) -> Signal {
    const BARS: Body = Body {
        name: "bars",
        mode_count: 9,
        pitch_hz: (560.0, 780.0),
        t60_s: (0.3, 0.26),
    };
    const MESH: Body = Body {
        name: "mesh",
        mode_count: 240,
        pitch_hz: (260.0, 12_000.0),
        t60_s: (0.18, 0.3),
    };
    const JOINTS: Particles = Particles {
        rate_hz: 230.0,
        cluster_size: 4.0,
        gap_s: 0.003,
        pitch_hz: (900.0, 9000.0),
        ring_cycles: 26.0,
        spread_db: 4.0,
    };
    let rolled = &footfall.stretched(1.9);
    let shake = stick_slip(rolled.load(0.012, 0.065), 0.05, 0.2, random);
    let rattle = JOINTS.shaken(&shake, random);
    let chatter = Signal::mix([(0.0, bounces(rolled, 0.024, random)), (0.0, rattle.clone())]);
    Signal::mix([
        (-4.0, BARS.driven(rolled, &chatter, random)),
        (0.0, MESH.driven(rolled, &chatter, random)),
        (-2.0, rattle),
        thud(-14.0, rolled, random),
    ])
}

/// A thin sheet over a long air column: the sheet crashes briefly and the duct booms on.
pub fn vent(footfall: &Footfall, random: &mut Random) -> Signal {
    const SHEET: Body = Body {
        name: "sheet",
        mode_count: 60,
        pitch_hz: (60.0, 420.0),
        t60_s: (1.25, 0.85),
    };
    const CRASH: Body = Body {
        name: "crash",
        mode_count: 300,
        pitch_hz: (400.0, 12_000.0),
        t60_s: (0.9, 0.28),
    };
    let duct = |pitch_hz: f64, t60_s: f64| Body {
        name: "duct",
        mode_count: 3,
        pitch_hz: (0.96 * pitch_hz, 1.04 * pitch_hz),
        t60_s: (t60_s, t60_s),
    };
    let footfall = &footfall.stretched(1.4);
    let buckling = bounces(footfall, 0.03, random).tilted(900.0);
    let push = footfall.impacts(0.0002, random);
    Signal::mix([
        (0.0, SHEET.struck(footfall, 0.0007, random)),
        (-3.0, duct(180.0, 1.3).driven(footfall, &push, random)),
        (-11.0, duct(370.0, 1.0).driven(footfall, &push, random)),
        (-15.0, duct(570.0, 0.85).driven(footfall, &push, random)),
        (-17.0, duct(750.0, 0.75).driven(footfall, &push, random)),
        (-11.0, CRASH.driven(footfall, &buckling, random)),
        thud(-12.0, footfall, random),
    ])
}
