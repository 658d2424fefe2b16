//! Metalwork, which rings, and rattles against whatever holds it.

use super::{knock, slide, thud};
use crate::footfall::Footfall;
use crate::friction::{Rub, rubbed};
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
        Body { name: "plate", mode_count: 64, pitch_hz: (190.0, 3600.0), t60_s: (0.27, 0.23) };
    /// The few modes with a node under the foot, which it cannot damp.
    const RING: Body =
        Body { name: "plate ring", mode_count: 14, pitch_hz: (700.0, 6500.0), t60_s: (0.6, 0.35) };
    const EDGE: Body = Body {
        name: "plate edge",
        mode_count: 170,
        pitch_hz: (900.0, 14_000.0),
        t60_s: (0.2, 0.08),
    };
    const FRAME: Body =
        Body { name: "frame", mode_count: 260, pitch_hz: (300.0, 13_000.0), t60_s: (0.7, 0.3) };
    const SPAN: Body =
        Body { name: "span", mode_count: 6, pitch_hz: (60.0, 170.0), t60_s: (0.55, 0.4) };
    let rub = Rub { band_hz: (1200.0, 13_000.0), rise_s: 0.005, fall_s: 0.05, roughness_db: 4.0 };
    let roll = &footfall.stretched(1.25).cushioned(0.2);
    let strike = &roll.delayed(0.004).uneven(1, 0.018, random);
    let stance = &roll.stance(0.3, random);
    // A soft foot lets the plate down gently onto its frame.
    let chatter = bounces(strike, 0.016, random).tilted(2500.0 / footfall.foot.softness);
    let span_db = footfall.step_or_landing(-13.0, -4.0) + footfall.style.weight_db;
    Signal::mix([
        (0.0, PLATE.struck(strike, 0.00006, random)),
        (-9.0, FRAME.struck(roll, 0.00006, random).delayed(0.004)),
        (-11.0, RING.struck(strike, 0.00004, random)),
        (-4.0 + footfall.foot.bite_db + 2.0 * random.normal(), EDGE.driven(roll, &chatter, random)),
        slide(-19.0, rub, roll, random),
        (span_db, SPAN.struck(strike, 0.0007, random)),
        knock(-9.0, 0.00016, strike, random),
        thud(-15.0, 0.0007, strike, random),
        (-29.0, rub.under(stance, random)),
    ])
}

pub fn grate(footfall: &Footfall, random: &mut Random) -> Signal {
    const BARS: Body =
        Body { name: "bars", mode_count: 9, pitch_hz: (560.0, 780.0), t60_s: (0.3, 0.26) };
    const MESH: Body =
        Body { name: "mesh", mode_count: 420, pitch_hz: (230.0, 13_000.0), t60_s: (0.2, 0.24) };
    const JOINTS: Particles = Particles {
        rate_hz: 620.0,
        cluster_size: 4.0,
        gap_s: 0.003,
        pitch_hz: (1200.0, 10_000.0),
        ring_cycles: 26.0,
        spread_db: 3.5,
    };
    let roll = &footfall.stretched(1.75);
    // The grate takes up its slack before it strikes the frame.
    let strike = &roll.delayed(0.008);
    let shake = stick_slip(roll.load(0.02, 0.05), 0.05, 0.35, random);
    let rattle = JOINTS.shaken(roll, &shake, random).high_pass(500.0);
    let chatter = Signal::mix([(-2.0, bounces(strike, 0.024, random)), (0.0, rattle.clone())]);
    let style = footfall.style;
    let bars_db = footfall.step_or_landing(-5.0, -1.0) + 0.5 * style.weight_db;
    Signal::mix([
        (bars_db, BARS.driven(roll, &chatter, random)),
        (0.0, MESH.driven(roll, &chatter, random)),
        (-3.0, rattle),
        (-4.0 + style.slide_db, rubbed(&shake, 3.0, random).band_pass((2000.0, 11_000.0))),
        thud(-18.0, 0.0007, strike, random),
    ])
}

/// A thin sheet over a long air column: the sheet crashes briefly and the duct booms on.
pub fn vent(footfall: &Footfall, random: &mut Random) -> Signal {
    const SHEET: Body =
        Body { name: "sheet", mode_count: 60, pitch_hz: (55.0, 400.0), t60_s: (1.3, 0.95) };
    const CRASH: Body =
        Body { name: "crash", mode_count: 600, pitch_hz: (400.0, 12_000.0), t60_s: (1.0, 0.3) };
    let duct = |pitch_hz: f64, t60_s: f64| Body {
        name: "duct",
        mode_count: 5,
        pitch_hz: (0.93 * pitch_hz, 1.07 * pitch_hz),
        t60_s: (t60_s, t60_s),
    };
    let rub = Rub { band_hz: (500.0, 14_000.0), rise_s: 0.006, fall_s: 0.085, roughness_db: 3.0 };
    let roll = &footfall.stretched(2.0);
    // The heel buckles the sheet; the toe finds it already bent.
    let heel = &roll.cushioned(0.07);
    let buckling = bounces(heel, 0.03, random).tilted(2500.0);
    let push = roll.impacts(0.0002, random);
    // Each spot along the duct lies nearer to the nodes of some of its resonances.
    let [first, second, third, fourth, crash] =
        [-2.5, -9.0, -15.0, -17.0, -15.0].map(|energy_db| energy_db + 2.5 * random.normal());
    let sheet_db = footfall.step_or_landing(2.0, 4.0) + 0.5 * footfall.style.weight_db;
    Signal::mix([
        (sheet_db, SHEET.struck(roll, 0.001, random)),
        (first, duct(180.0, 1.3).driven(roll, &push, random)),
        (second, duct(370.0, 1.0).driven(roll, &push, random)),
        (third, duct(570.0, 0.85).driven(roll, &push, random)),
        (fourth, duct(750.0, 0.75).driven(roll, &push, random)),
        slide(-14.0, rub, heel, random),
        (crash, CRASH.driven(roll, &buckling, random)),
        thud(-12.0, 0.0007, roll, random),
    ])
}
