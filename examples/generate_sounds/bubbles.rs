//! Liquids, as the ringing of the air bubbles that a foot traps in them.

use std::f64::consts::TAU;

use crate::footfall::Footfall;
use crate::particles::events;
use crate::random::{Random, Span};
use crate::signal::{RATE_HZ, Signal, TIME_CONSTANTS_PER_T60};

/// A bubble in water rings at this figure divided by its radius.
const RESONANCE_HZ_MM: f64 = 3000.0;

pub struct Bubbles {
    /// Bubbles a second at full load.
    pub rate_hz: f64,
    pub radius_mm: Span,
    /// Damping, as a multiple of that in clean water.
    pub viscosity: f64,
    /// The fraction by which pitch climbs in one time constant, as a bubble nears the surface.
    pub rise: Span,
    /// The standard deviation of the bubbles' levels, which stands for their depth.
    pub spread_db: f64,
}

impl Bubbles {
    pub fn stirred(&self, footfall: &Footfall, load: &Signal, random: &mut Random) -> Signal {
        let size = footfall.style.coarseness * random.jitter(0.1);
        let mut sound = Signal::silence();
        for (time_s, energy) in events(load, self.rate_hz, random) {
            let radius_mm = size * random.log_within(self.radius_mm);
            let pitch_hz = RESONANCE_HZ_MM / radius_mm;
            // Heat and radiation losses, both greater in a small bubble.
            let damping_per_s = self.viscosity * pitch_hz * (0.043 + 0.0014 * pitch_hz.sqrt());
            let climb_per_s = random.within(self.rise) * damping_per_s;
            let amplitude = energy * random.gain(self.spread_db) * random.sign();
            sound.add_shape(time_s, TIME_CONSTANTS_PER_T60 / damping_per_s, |age_s| {
                if pitch_hz * (1.0 + climb_per_s * age_s) > 0.45 * RATE_HZ {
                    return 0.0;
                }
                let cycles = pitch_hz * age_s * (1.0 + 0.5 * climb_per_s * age_s);
                amplitude * libm::exp(-damping_per_s * age_s) * libm::sin(TAU * cycles)
            });
        }
        sound
    }
}
