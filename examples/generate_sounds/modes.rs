//! Solid things, as banks of damped resonances that a force sets ringing.

use std::f64::consts::TAU;

use crate::filter::flush_to_zero;
use crate::footfall::Footfall;
use crate::random::{Random, Span};
use crate::signal::{RATE_HZ, Signal, TIME_CONSTANTS_PER_T60, frames};

/// An object with inharmonic modes, spread evenly in pitch.
pub struct Body {
    /// Seeds the pitches, so that every take strikes the same object.
    pub name: &'static str,
    pub mode_count: usize,
    pub pitch_hz: Span,
    /// How long the lowest and the highest mode take to fall by 60 dB.
    pub t60_s: Span,
}

struct Mode {
    pitch_hz: f64,
    t60_s: f64,
    /// How much the mode moves where the foot is.
    gain: f64,
}

impl Body {
    /// The sound of each contact striking its own spot, with an impact that peaks in `rise_s`.
    pub fn struck(&self, footfall: &Footfall, rise_s: f64, random: &mut Random) -> Signal {
        let modes = self.modes(footfall, random);
        let mut sound = Signal::silence();
        for contact in &footfall.contacts {
            let force = contact.impact(rise_s, random);
            ring_at_one_spot(&modes, &force, &mut sound, random);
        }
        sound
    }

    /// The sound of any force, applied at one spot.
    pub fn driven(&self, footfall: &Footfall, force: &Signal, random: &mut Random) -> Signal {
        let mut sound = Signal::silence();
        ring_at_one_spot(&self.modes(footfall, random), force, &mut sound, random);
        sound
    }

    fn modes(&self, footfall: &Footfall, random: &mut Random) -> Vec<Mode> {
        let between = |(low, high): Span, position| low * libm::pow(high / low, position);
        let mut object = Random::named(self.name);
        // The walker's mass loads the object, differently at each place and most in a landing.
        let detune = random.jitter(0.06) * footfall.step_or_landing(1.0, 0.88);
        let sustain = random.jitter(0.12) * footfall.step_or_landing(1.0, 1.15);
        (0..self.mode_count)
            .map(|index| {
                let position = (index as f64 + object.unit()) / self.mode_count as f64;
                Mode {
                    pitch_hz: between(self.pitch_hz, position) * detune * random.jitter(0.015),
                    t60_s: between(self.t60_s, position) * sustain * object.jitter(0.3),
                    gain: random.gain(2.0),
                }
            })
            .collect()
    }
}

fn ring_at_one_spot(modes: &[Mode], force: &Signal, sound: &mut Signal, random: &mut Random) {
    let is_pushing = |sample: &f64| *sample != 0.0;
    let first = force.0.iter().position(is_pushing).unwrap_or(0);
    let last = force.0.iter().rposition(is_pushing).unwrap_or(0);
    for mode in modes {
        // A spot lies anywhere from a node to an antinode of each mode.
        let coupling = mode.gain * random.sign() * random.within((0.25, 1.0));
        let angle = TAU * mode.pitch_hz / RATE_HZ;
        let radius = libm::exp(-TIME_CONSTANTS_PER_T60 / (mode.t60_s * RATE_HZ));
        let feedback = 2.0 * radius * libm::cos(angle);
        // Equal energy in every mode leaves the spectrum to the force.
        let input_gain = coupling * libm::sin(angle) / mode.t60_s.sqrt();
        let end = last + frames(1.5 * mode.t60_s);
        let (mut previous, mut earlier) = (0.0, 0.0);
        for (sample, push) in sound.0.iter_mut().zip(&force.0).take(end).skip(first) {
            let current = input_gain * push + feedback * previous - radius * radius * earlier;
            (earlier, previous) = (previous, flush_to_zero(current));
            *sample += current;
        }
    }
}
