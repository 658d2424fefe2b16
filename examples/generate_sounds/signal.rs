//! A mono buffer that holds a sound, a force or a control curve.

use std::f64::consts::TAU;

pub const RATE_HZ: f64 = 48_000.0;
/// Room for the longest take; mastering cuts off what is unused.
const LENGTH_S: f64 = 1.4;
/// An amplitude falls by 60 dB in this many time constants.
pub const TIME_CONSTANTS_PER_T60: f64 = 6.907_755_278_982_137;

pub fn frames(seconds: f64) -> usize {
    (seconds * RATE_HZ).round() as usize
}

pub fn seconds(frame: usize) -> f64 {
    frame as f64 / RATE_HZ
}

pub fn gain_from_db(level_db: f64) -> f64 {
    libm::pow(10.0, level_db / 20.0)
}

#[derive(Clone)]
pub struct Signal(pub Vec<f64>);

impl Signal {
    pub fn silence() -> Self {
        Self(vec![0.0; frames(LENGTH_S)])
    }

    /// Sums layers, each first brought to the energy given in dB. A recipe's balance then
    /// holds whatever the raw output level of its models.
    pub fn mix<const N: usize>(layers: [(f64, Signal); N]) -> Self {
        let mut sum = Self::silence();
        for (energy_db, layer) in layers {
            let energy: f64 = layer.0.iter().map(|sample| sample * sample).sum();
            if energy > 0.0 {
                sum.add(&layer, gain_from_db(energy_db) / energy.sqrt());
            }
        }
        sum
    }

    pub fn add(&mut self, other: &Signal, gain: f64) {
        for (sample, added) in self.0.iter_mut().zip(&other.0) {
            *sample += gain * added;
        }
    }

    /// Adds `shape`, a function of the seconds since `start_s`, called once a frame in order.
    pub fn add_shape(&mut self, start_s: f64, length_s: f64, mut shape: impl FnMut(f64) -> f64) {
        let samples = self.0.iter_mut().skip(frames(start_s));
        for (frame, sample) in samples.take(frames(length_s)).enumerate() {
            *sample += shape(seconds(frame));
        }
    }

    /// Adds a sine that dies away by 60 dB in `t60_s`.
    pub fn add_ring(&mut self, start_s: f64, pitch_hz: f64, t60_s: f64, amplitude: f64) {
        let radius = libm::exp(-TIME_CONSTANTS_PER_T60 / (t60_s * RATE_HZ));
        let (sine, cosine) = libm::sincos(TAU * pitch_hz / RATE_HZ);
        let (mut current, mut next) = (0.0, amplitude * radius * sine);
        self.add_shape(start_s, t60_s, |_| {
            let sample = current;
            (current, next) = (next, radius * (2.0 * cosine * next - radius * current));
            sample
        });
    }

    pub fn delayed(mut self, delay_s: f64) -> Self {
        let delay = frames(delay_s);
        self.0.rotate_right(delay);
        self.0[..delay].fill(0.0);
        self
    }

    pub fn times(mut self, curve: &Signal) -> Self {
        for (sample, factor) in self.0.iter_mut().zip(&curve.0) {
            *sample *= factor;
        }
        self
    }

    pub fn peak(&self) -> f64 {
        self.0.iter().fold(0.0, |peak, x| x.abs().max(peak))
    }

    pub fn with_unit_peak(self) -> Self {
        let mut scaled = Self::silence();
        scaled.add(&self, 1.0 / self.peak().max(f64::MIN_POSITIVE));
        scaled
    }
}
