//! The force that a foot puts on the ground: the one input of every surface.
//!
//! It has three time scales. The impact of each contact lasts about a millisecond and rings solid
//! things. The load that follows lasts a tenth of a second, and crushes or displaces loose ones.
//! The stance lasts until the foot lifts, and disturbs both a little.

use crate::feet::Foot;
use crate::random::Random;
use crate::signal::Signal;
use crate::styles::{Action, Style};

/// One part of a sole meeting the ground.
#[derive(Clone, Copy)]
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
    pub foot: &'static Foot,
    pub style: &'static Style,
}

impl Footfall {
    pub fn new(foot: &'static Foot, style: &'static Style, random: &mut Random) -> Self {
        let pace = random.jitter(0.08);
        let (softness, dwell) = match style.action {
            Action::Step => (1.0, 1.0),
            Action::Landing => (1.3, 1.3),
            Action::Impact => (1.5, 1.45),
            Action::Scuff => (1.0, 1.2),
        };
        let contacts = style.contacts.iter().map(|&(time_s, strength)| Contact {
            time_s: time_s * pace,
            strength: strength * random.jitter(0.15),
            softness: softness * foot.softness * random.jitter(0.3),
            dwell: dwell * foot.dwell * random.jitter(0.25),
        });
        Self { contacts: contacts.collect(), foot, style }
    }

    /// The same footfall with its gaps scaled, since ground that yields slows the roll.
    pub fn stretched(&self, factor: f64) -> Self {
        let factor = if self.is_scuff() { 1.0 } else { factor };
        self.reshaped(|contact| Contact { time_s: contact.time_s * factor, ..*contact })
    }

    /// The same footfall with later contacts weakened, by half for each `half_life_s`.
    pub fn cushioned(&self, half_life_s: f64) -> Self {
        let half_life_s = if self.is_scuff() {
            f64::INFINITY
        } else {
            half_life_s * self.step_or_landing(1.0, 1.8)
        };
        self.reshaped(|contact| Contact {
            strength: contact.strength * libm::exp2(-contact.time_s / half_life_s),
            ..*contact
        })
    }

    /// The same footfall, later: the foot has met something else on its way down.
    pub fn delayed(&self, delay_s: f64) -> Self {
        self.reshaped(|contact| Contact { time_s: contact.time_s + delay_s, ..*contact })
    }

    /// Adds `count` lesser contacts after each main one, about `gap_s` apart, as lugs and edges
    /// of the sole find the ground.
    pub fn uneven(&self, count: usize, gap_s: f64, random: &mut Random) -> Self {
        const SHARE: f64 = 0.14;

        let mut contacts = self.contacts.clone();
        for main in &self.contacts {
            let mut time_s = main.time_s;
            for _ in 0..count {
                time_s += gap_s * random.within((0.3, 1.7));
                contacts.push(main.lesser(time_s, SHARE, random));
            }
        }
        Self { contacts, ..*self }
    }

    /// The small shifts of the sole while the body passes over it, which end after `length_s`.
    pub fn stance(&self, length_s: f64, random: &mut Random) -> Self {
        const SHIFTS: usize = 9;

        let first = self.contacts[0];
        let pace = match self.style.action {
            Action::Step => random.jitter(0.12),
            Action::Landing | Action::Impact => 1.25,
            Action::Scuff => 0.65,
        };
        let length_s = length_s * pace * self.foot.dwell;
        let shifts = (0..SHIFTS).map(|index| {
            let progress = (index as f64 + 1.0 + random.unit()) / (SHIFTS + 1) as f64;
            first.lesser(progress * length_s, 1.0 - 0.8 * progress, random)
        });
        Self { contacts: shifts.collect(), ..*self }
    }

    fn reshaped(&self, change: impl Fn(&Contact) -> Contact) -> Self {
        Self { contacts: self.contacts.iter().map(change).collect(), ..*self }
    }

    pub fn is_scuff(&self) -> bool {
        self.style.action == Action::Scuff
    }

    pub fn step_or_landing(&self, step: f64, landing: f64) -> f64 {
        match self.style.action {
            Action::Step | Action::Scuff => step,
            Action::Landing | Action::Impact => landing,
        }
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
            load.add(&contact.load(rise_s, fall_s), 1.0);
        }
        load.with_unit_peak()
    }
}

impl Contact {
    fn lesser(&self, time_s: f64, share: f64, random: &mut Random) -> Self {
        Self {
            time_s,
            strength: self.strength * share * random.gain(3.0),
            softness: self.softness * random.log_within((0.5, 2.5)),
            dwell: self.dwell * random.jitter(0.4),
        }
    }

    pub fn load(&self, rise_s: f64, fall_s: f64) -> Signal {
        let (rise_s, fall_s) = (rise_s * self.dwell, fall_s * self.dwell);
        let mut load = Signal::silence();
        load.add_shape(self.time_s, rise_s + 9.0 * fall_s, |age_s| {
            let progress = (age_s / rise_s).min(1.0);
            let release = libm::exp(-(age_s - rise_s).max(0.0) / fall_s);
            self.strength * progress * progress * (3.0 - 2.0 * progress) * release
        });
        load
    }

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
