//! Metalwork, which rings, and rattles against whatever holds it.

use super::{scuff, thud};
use crate::footfall::Footfall;
use crate::friction::rubbed;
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
    const PLATE: Body =
        Body { name: "plate", mode_count: 64, pitch_hz: (190.0, 3600.0), t60_s: (0.22, 0.17) };
    const EDGE: Body = Body {
        name: "plate edge",
        mode_count: 130,
        pitch_hz: (900.0, 12_000.0),
        t60_s: (0.22, 0.09),
    };
    const FRAME: Body =
        Body { name: "frame", mode_count: 80, pitch_hz: (300.0, 4800.0), t60_s: (0.7, 0.65) };
    const SPAN: Body =
        Body { name: "span", mode_count: 6, pitch_hz: (60.0, 170.0), t60_s: (0.55, 0.4) };
    let footfall = &footfall.stretched(1.25).cushioned(0.2);
    let chatter = bounces(footfall, 0.016, random).tilted(2500.0);
    Signal::mix([
        (0.0, PLATE.struck(footfall, 0.00007, random)),
        (-10.0, FRAME.struck(footfall, 0.00004, random)),
        (-4.0, EDGE.driven(footfall, &chatter, random)),
        (-18.0, scuff((1500.0, 12_000.0), 0.015, footfall, random)),
        (-7.0, SPAN.struck(footfall, 0.0007, random)),
        thud(-8.0, footfall, random),
    ])
}

pub fn grate(footfall: &Footfall, random: &mut Random) -> Signal {
    const BARS: Body =
        Body { name: "bars", mode_count: 9, pitch_hz: (560.0, 780.0), t60_s: (0.3, 0.26) };
    const MESH: Body =
        Body { name: "mesh", mode_count: 300, pitch_hz: (230.0, 13_000.0), t60_s: (0.2, 0.3) };
    const JOINTS: Particles = Particles {
        rate_hz: 520.0,
        cluster_size: 4.0,
        gap_s: 0.003,
        pitch_hz: (1200.0, 10_000.0),
        ring_cycles: 26.0,
        spread_db: 3.5,
    };
    let rolled = &footfall.stretched(1.75);
    let shake = stick_slip(rolled.load(0.02, 0.055), 0.05, 0.35, random);
    let rattle = JOINTS.shaken(&shake, random).high_pass(500.0);
    let chatter = Signal::mix([(0.0, bounces(rolled, 0.024, random)), (0.0, rattle.clone())]);
    Signal::mix([
        (footfall.step_or_landing(-5.0, -1.0), BARS.driven(rolled, &chatter, random)),
        (0.0, MESH.driven(rolled, &chatter, random)),
        (-3.0, rattle),
        (-5.0, rubbed(&shake, 3.0, random).band_pass((3000.0, 11_000.0))),
        thud(-17.0, rolled, random),
    ])
}

/// A thin sheet over a long air column: the sheet crashes briefly and the duct booms on.
pub fn vent(footfall: &Footfall, random: &mut Random) -> Signal {
    const SHEET: Body =
        Body { name: "sheet", mode_count: 60, pitch_hz: (55.0, 400.0), t60_s: (1.3, 0.95) };
    const CRASH: Body =
        Body { name: "crash", mode_count: 300, pitch_hz: (400.0, 12_000.0), t60_s: (1.05, 0.3) };
    let duct = |pitch_hz: f64, t60_s: f64| Body {
        name: "duct",
        mode_count: 3,
        pitch_hz: (0.96 * pitch_hz, 1.04 * pitch_hz),
        t60_s: (t60_s, t60_s),
    };
    let footfall = &footfall.stretched(2.0);
    // The heel buckles the sheet; the toe finds it already bent.
    let heel = &footfall.cushioned(0.07);
    let buckling = bounces(heel, 0.03, random).tilted(2500.0);
    let push = footfall.impacts(0.0002, random);
    Signal::mix([
        (2.0, SHEET.struck(footfall, 0.001, random)),
        (-2.5, duct(180.0, 1.3).driven(footfall, &push, random)),
        (-9.0, duct(370.0, 1.0).driven(footfall, &push, random)),
        (-15.0, duct(570.0, 0.85).driven(footfall, &push, random)),
        (-17.0, duct(750.0, 0.75).driven(footfall, &push, random)),
        (-15.0, scuff((500.0, 14_000.0), 0.07, heel, random)),
        (-14.0, CRASH.driven(footfall, &buckling, random)),
        thud(-12.0, footfall, random),
    ])
}
