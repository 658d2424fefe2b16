//! Loose things, as random collisions whose rate and energy follow the load.

use crate::footfall::Footfall;
use crate::random::{Random, Span};
use crate::signal::{RATE_HZ, Signal, seconds};

const SIZES_UNDERFOOT: usize = 10;

/// A population of stones, crumbs, crystals or stems.
pub struct Particles {
    /// Clusters a second at full load.
    pub rate_hz: f64,
    /// The mean number of collisions in a cluster: one particle that slips upsets others.
    pub cluster_size: f64,
    /// The mean time between the collisions of a cluster.
    pub gap_s: f64,
    pub pitch_hz: Span,
    /// Cycles until a collision has died away: 3 is a tick, 30 a clink.
    pub ring_cycles: f64,
    /// The standard deviation of the clusters' levels. Small is a hiss, large a crackle.
    pub spread_db: f64,
}

impl Particles {
    pub fn shaken(&self, footfall: &Footfall, load: &Signal, random: &mut Random) -> Signal {
        // Larger particles ring lower, though less than in proportion, as they are also thicker.
        let size = libm::pow(footfall.style.coarseness, 0.6) * random.jitter(0.1);
        // A sole covers only so many, and the same ones collide again and again.
        let pitches_hz: Vec<_> =
            (0..SIZES_UNDERFOOT).map(|_| random.log_within(self.pitch_hz) / size).collect();
        let mut sound = Signal::silence();
        for (time_s, energy) in events(load, self.rate_hz, random) {
            let amplitude = energy * random.gain(self.spread_db);
            self.add_cluster(&mut sound, time_s, amplitude, &pitches_hz, random);
        }
        sound
    }

    fn add_cluster(
        &self,
        sound: &mut Signal,
        mut time_s: f64,
        mut amplitude: f64,
        pitches_hz: &[f64],
        random: &mut Random,
    ) {
        let collisions = (self.cluster_size * random.within((0.3, 1.7))).ceil() as usize;
        for _ in 0..collisions {
            let pitch_hz = random.pick(pitches_hz) * random.jitter(0.08);
            let t60_s = self.ring_cycles * random.jitter(0.5) / pitch_hz;
            // An irregular lump has overtones at no fixed ratio.
            for (ratios, share) in [((1.0, 1.0), 1.0), ((1.4, 2.3), 0.6), ((2.5, 4.5), 0.4)] {
                let ratio = random.within(ratios);
                if pitch_hz * ratio < 0.42 * RATE_HZ {
                    let partial = amplitude * share * random.sign();
                    sound.add_ring(time_s, pitch_hz * ratio, t60_s / ratio.sqrt(), partial);
                }
            }
            time_s += random.wait(self.gap_s);
            amplitude *= random.within((0.6, 1.1));
        }
    }
}

/// The `(time_s, energy)` of random events. Rate and energy each follow the root of the load,
/// so that a sound thins out into stragglers as well as fading.
pub fn events(load: &Signal, rate_hz: f64, random: &mut Random) -> Vec<(f64, f64)> {
    let mut events = Vec::new();
    // Waits are kept within bounds, or a sparse population could miss a whole contact.
    let mut until_next = 0.1;
    for (frame, level) in load.0.iter().enumerate() {
        let energy = level.sqrt();
        until_next -= energy * rate_hz / RATE_HZ;
        if until_next < 0.0 {
            events.push((seconds(frame), energy));
            until_next += random.wait(1.0).min(2.5);
        }
    }
    events
}

/// Breaks a smooth load into bursts about `period_s` apart, as packed material holds and then
/// gives way. Between bursts it falls to `floor`.
pub fn stick_slip(load: Signal, period_s: f64, floor: f64, random: &mut Random) -> Signal {
    let mut slips = Signal(vec![floor; load.0.len()]);
    let mut time_s = 0.0;
    while time_s < seconds(load.0.len()) {
        let length_s = period_s * random.within((0.5, 0.95));
        let size = random.within((0.5, 1.0));
        slips.add_shape(time_s, length_s, |age_s| {
            let progress = age_s / length_s;
            size * (8.0 * progress).min(1.0) * (1.0 - progress)
        });
        time_s += period_s * random.jitter(0.35);
    }
    load.times(&slips).with_unit_peak()
}
