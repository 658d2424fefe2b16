//! Seeded random numbers, in the distributions that the models need.

use std::f64::consts::TAU;

use crate::signal::gain_from_db;

/// The lowest and highest value of a quantity.
pub type Span = (f64, f64);

pub struct Random(fastrand::Rng);

impl Random {
    /// Seeds from the FNV-1a hash of `name`; the standard hasher may change between releases.
    pub fn named(name: &str) -> Self {
        let seed = name.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Uniform in (0, 1], so that its logarithm is finite.
    pub fn unit(&mut self) -> f64 {
        ((self.0.u64(..) >> 11) + 1) as f64 / (1_u64 << 53) as f64
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() <= probability
    }

    pub fn pick(&mut self, values: &[f64]) -> f64 {
        values[(self.0.u64(..) % values.len() as u64) as usize]
    }

    pub fn sign(&mut self) -> f64 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }

    pub fn within(&mut self, (low, high): Span) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Equally likely in every octave of the span.
    pub fn log_within(&mut self, (low, high): Span) -> f64 {
        low * libm::pow(high / low, self.unit())
    }

    /// A factor near one, off by at most `fraction`.
    pub fn jitter(&mut self, fraction: f64) -> f64 {
        self.within((1.0 - fraction, 1.0 + fraction))
    }

    /// Standard normal, held to 2.5 deviations so that no outlier takes over a take.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(self.unit())).sqrt();
        (radius * libm::cos(TAU * self.unit())).clamp(-2.5, 2.5)
    }

    /// A gain whose level is normally distributed about 0 dB.
    pub fn gain(&mut self, deviation_db: f64) -> f64 {
        gain_from_db(deviation_db * self.normal())
    }

    /// The wait for the next of a series of independent events, in the unit of `mean`.
    pub fn wait(&mut self, mean: f64) -> f64 {
        -mean * libm::log(self.unit())
    }
}
