//! The force that a foot puts on the ground: the one input of every surface.
//!
//! It has two time scales. The impact of each contact lasts about a millisecond and rings solid
//! things. The load that follows lasts a tenth of a second, and crushes or displaces loose ones.

use crate::random::Random;
use crate::signal::Signal;

/// One way of putting a foot down, as the `(time_s, strength)` of each contact.
pub struct Style {
    contacts: &'static [(f64, f64)],
    is_landing: bool,
}

const fn step(contacts: &'static [(f64, f64)]) -> Style {
    Style { contacts, is_landing: false }
}

const fn landing(contacts: &'static [(f64, f64)]) -> Style {
    Style { contacts, is_landing: true }
}

/// Takes differ in their rhythm, which is more telling than a difference in their noise.
pub const STEPS: [Style; 6] = [
    // Heel, then toe.
    step(&[(0.0, 1.0), (0.084, 0.55)]),
    // A slow roll along the outer edge.
    step(&[(0.0, 1.0), (0.043, 0.3), (0.108, 0.6)]),
    // A light heel, with the weight on the ball of the foot.
    step(&[(0.0, 0.7), (0.072, 1.0), (0.135, 0.22)]),
    // Nearly flat, then a shift of weight.
    step(&[(0.0, 1.0), (0.019, 0.45), (0.061, 0.5), (0.15, 0.12)]),
    // A hard heel, and a toe that comes down in two parts.
    step(&[(0.0, 1.0), (0.096, 0.4), (0.121, 0.3)]),
    // The heel skips before it bites.
    step(&[(0.0, 0.55), (0.014, 1.0), (0.092, 0.75)]),
];

/// Both forefeet, both heels, then a shuffle for balance.
pub const LANDINGS: [Style; 2] = [
    landing(&[(0.0, 1.0), (0.017, 0.9), (0.052, 0.7), (0.081, 0.55), (0.19, 0.28)]),
    landing(&[(0.0, 0.9), (0.033, 1.0), (0.069, 0.6), (0.118, 0.5), (0.225, 0.25)]),
];

/// One part of a sole meeting the ground.
pub struct Contact {
    pub time_s: f64,
    pub strength: f64,
    /// Scales the rise time of the impact: parts of a sole differ in stiffness.
    softness: f64,
    /// Scales the duration of the load.
    dwell: f64,
}

pub struct Footfall {
    pub contacts: Vec<Contact>,
    pub is_landing: bool,
}

impl Footfall {
    pub fn new(style: &Style, random: &mut Random) -> Self {
        let pace = random.jitter(0.06);
        let weight = if style.is_landing { 1.3 } else { 1.0 };
        let contacts = style.contacts.iter().map(|&(time_s, strength)| Contact {
            time_s: time_s * pace,
            strength: strength * random.jitter(0.12),
            softness: weight * random.jitter(0.25),
            dwell: weight * random.jitter(0.25),
        });
        Self { contacts: contacts.collect(), is_landing: style.is_landing }
    }

    /// The same footfall with its gaps scaled, since ground that yields slows the roll.
    pub fn stretched(&self, factor: f64) -> Self {
        self.reshaped(|contact| Contact { time_s: contact.time_s * factor, ..*contact })
    }

    /// The same footfall with later contacts weakened, by half for each `half_life_s`.
    pub fn cushioned(&self, half_life_s: f64) -> Self {
        let half_life_s = half_life_s * self.step_or_landing(1.0, 1.8);
        self.reshaped(|contact| Contact {
            strength: contact.strength * libm::exp2(-contact.time_s / half_life_s),
            ..*contact
        })
    }

    fn reshaped(&self, change: impl Fn(&Contact) -> Contact) -> Self {
        Self { contacts: self.contacts.iter().map(change).collect(), is_landing: self.is_landing }
    }

    pub fn step_or_landing(&self, step: f64, landing: f64) -> f64 {
        if self.is_landing { landing } else { step }
    }

    /// The impacts of all contacts, as one force.
    pub fn impacts(&self, rise_s: f64, random: &mut Random) -> Signal {
        let mut force = Signal::silence();
        for contact in &self.contacts {
            force.add(&contact.impact(rise_s, random), 1.0);
        }
        force
    }

    /// How hard the foot is working the ground, from 0 to 1. Each contact's share rises for
    /// about `rise_s`, then dies away with the time constant `fall_s`.
    pub fn load(&self, rise_s: f64, fall_s: f64) -> Signal {
        let mut load = Signal::silence();
        for contact in &self.contacts {
            let (rise_s, fall_s) = (rise_s * contact.dwell, fall_s * contact.dwell);
            load.add_shape(contact.time_s, rise_s + 9.0 * fall_s, |age_s| {
                let progress = (age_s / rise_s).min(1.0);
                let release = libm::exp(-(age_s - rise_s).max(0.0) / fall_s);
                contact.strength * progress * (2.0 - progress) * release
            });
        }
        load.with_unit_peak()
    }
}

impl Contact {
    /// A pulse that peaks after about `rise_s`, then lesser ones as the tread beds in.
    pub fn impact(&self, rise_s: f64, random: &mut Random) -> Signal {
        const TREAD_PULSES: usize = 7;
        const TREAD_GAP_S: f64 = 0.0035;
        const TREAD_FADE_S: f64 = 0.012;

        let mut force = Signal::silence();
        let mut push = |delay_s: f64, rise_s: f64, momentum: f64| {
            force.add_shape(self.time_s + delay_s, 16.0 * rise_s, |age_s| {
                momentum * age_s / (rise_s * rise_s) * libm::exp(-age_s / rise_s)
            });
        };
        let rise_s = rise_s * self.softness;
        push(0.0, rise_s, self.strength);
        let mut delay_s = 0.0;
        for _ in 0..TREAD_PULSES {
            delay_s += random.wait(TREAD_GAP_S);
            let share = random.within((0.1, 0.5)) * libm::exp(-delay_s / TREAD_FADE_S);
            push(delay_s, rise_s * random.within((0.6, 1.6)), self.strength * share);
        }
        force
    }
}
