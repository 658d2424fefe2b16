//! A recording's level over time, and the bursts of sound in it: heels, toes and stray stones.

use std::f32::consts::PI;

use super::filter::remove_rumble;
use super::units::frames;

/// Times here are counted in hops.
pub(super) const HOP_S: f32 = 0.005;
/// Half of a window that joins the grains of a crunch, and leaves a sprint's steps apart.
const SMOOTHING_HOPS: usize = 16;
const RANGE_DB: f32 = 60.0;
/// How far the level must rise, and then fall, to make a burst.
const PROMINENCE_DB: f32 = 4.5;
const AUDIBLE_DB: f32 = -40.0;
/// In an attack the level over this time is this far above that just before, and near the loudest.
const ATTACK_HOPS: usize = 10;
const ATTACK_DB: f32 = 2.0;
const BEAT_DB: f32 = -8.0;
/// A burst begins within this of its peak.
const ONSET_DB: f32 = 22.0;
/// A dip this short, as between a heel and its toe, is within the burst.
const LULL_HOPS: usize = 4;

/// Levels are in dB under the loudest moment.
pub(super) struct Envelope {
    pub hop_frames: usize,
    fine_db: Vec<f32>,
    smooth_db: Vec<f32>,
    pub noise_db: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Burst {
    pub onset: usize,
    pub level_db: f32,
    /// The lowest level since the burst before.
    pub trough_db: f32,
}

impl Envelope {
    pub fn of(samples: &[f32], rate_hz: u32) -> Self {
        let mut samples = samples.to_vec();
        remove_rumble(&mut samples, rate_hz);
        let hop_frames = frames(HOP_S, rate_hz);
        let hops = samples.chunks(hop_frames);
        let energy: Vec<f32> = hops.map(|hop| hop.iter().map(|s| s * s).sum()).collect();
        let bell = (1..2 * SMOOTHING_HOPS)
            .map(|i| libm::sinf(PI / 2.0 * i as f32 / SMOOTHING_HOPS as f32));
        let smooth = averaged(&energy, &bell.map(|sine| sine * sine).collect::<Vec<_>>());
        let loudest = smooth.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        let in_db = |energy: &f32| (10.0 * libm::log10f(energy / loudest)).max(-RANGE_DB);
        let smooth_db: Vec<f32> = smooth.iter().map(in_db).collect();
        let mut sorted = smooth_db.clone();
        sorted.sort_by(f32::total_cmp);
        let noise_db = sorted[sorted.len() / 10];
        let fine_db = averaged(&energy, &[1.0; 2]).iter().map(in_db).collect();
        Self { hop_frames, fine_db, smooth_db, noise_db }
    }

    pub fn hops(&self) -> usize {
        self.smooth_db.len()
    }

    pub fn bursts(&self) -> Vec<Burst> {
        let mut bursts = Vec::new();
        let (mut trough, mut trough_db, mut peak) = (0, -RANGE_DB, None::<usize>);
        for (hop, &level_db) in self.smooth_db.iter().enumerate() {
            match peak {
                None if level_db <= trough_db => (trough, trough_db) = (hop, level_db),
                None if level_db > trough_db + PROMINENCE_DB => peak = Some(hop),
                Some(top) if level_db > self.smooth_db[top] => peak = Some(hop),
                Some(top) if level_db < self.smooth_db[top] - PROMINENCE_DB => {
                    bursts.push(self.burst(trough, top));
                    (trough, trough_db, peak) = (hop, level_db, None);
                }
                _ => {}
            }
        }
        // The file can end before its last step has.
        bursts.extend(peak.map(|top| self.burst(trough, top)));
        bursts.retain(|burst| burst.level_db > self.noise_db + PROMINENCE_DB);
        bursts
    }

    /// The last hop of these that stands out of the noise.
    pub fn last_sound(&self, mut hops: std::ops::Range<usize>) -> Option<usize> {
        hops.rfind(|&hop| self.smooth_db[hop] > self.noise_db + PROMINENCE_DB / 2.0)
    }

    /// From the first sound that a player would hear to the last.
    pub fn audible_hops(&self) -> usize {
        let is_audible = |&level_db: &f32| level_db > AUDIBLE_DB.max(self.noise_db + PROMINENCE_DB);
        let mut levels = self.smooth_db.iter();
        levels.position(is_audible).and_then(|_| levels.rposition(is_audible)).unwrap_or(0)
    }

    /// The loudest level in these hops.
    pub fn peak_db(&self, hops: std::ops::Range<usize>) -> f32 {
        self.smooth_db.get(hops).unwrap_or_default().iter().copied().fold(-RANGE_DB, f32::max)
    }

    /// Whether so many loud attacks follow each other evenly, at one of these intervals. It finds
    /// steps that are too close to make a burst each.
    pub fn has_beats(&self, count: usize, mut intervals: std::ops::Range<usize>) -> bool {
        let level_db = |hops: &[f32]| hops.iter().sum::<f32>() / hops.len() as f32;
        let padded = [&[-RANGE_DB; ATTACK_HOPS][..], &self.fine_db].concat();
        let attacks: Vec<_> = padded
            .windows(2 * ATTACK_HOPS)
            .zip(&self.smooth_db[ATTACK_HOPS.min(self.hops())..])
            .map(|(around, &smooth_db)| {
                let (before, after) = around.split_at(ATTACK_HOPS);
                smooth_db > BEAT_DB && level_db(after) > level_db(before) + ATTACK_DB
            })
            .collect();
        let is_attack = |hop: usize| attacks.get(hop) == Some(&true);
        intervals.any(|interval| {
            (0..attacks.len())
                .any(|first| (0..count).all(|beat| is_attack(first + beat * interval)))
        })
    }

    fn burst(&self, since: usize, peak: usize) -> Burst {
        let quietest = |a: &usize, b: &usize| self.smooth_db[*a].total_cmp(&self.smooth_db[*b]);
        let trough = (since..=peak).min_by(quietest).unwrap_or(since);
        let (level_db, trough_db) = (self.smooth_db[peak], self.smooth_db[trough]);
        // A file that opens on a step has no quiet before it.
        if trough == 0 && trough_db > self.noise_db + PROMINENCE_DB {
            return Burst { onset: 0, level_db, trough_db: self.noise_db };
        }
        let floor_db = trough_db.max(self.noise_db);
        let quiet_db = (floor_db + PROMINENCE_DB).max(level_db - ONSET_DB).min(level_db - 3.0);
        // From well up the rise, which noise cannot reach, back to its foot.
        let rising_db = (quiet_db + 6.0).min(level_db);
        let mut onset = (trough..peak).find(|&hop| self.fine_db[hop] >= rising_db).unwrap_or(peak);
        let just_before = |onset: usize| onset.saturating_sub(LULL_HOPS).max(trough)..onset;
        while let Some(hop) = just_before(onset).find(|&hop| self.fine_db[hop] > quiet_db) {
            onset = hop;
        }
        Burst { onset, level_db, trough_db }
    }
}

/// The weighted mean about each value. An even window looks back.
fn averaged(values: &[f32], window: &[f32]) -> Vec<f32> {
    let mean = |centre: usize| {
        let (sum, weights) = window.iter().enumerate().fold((0.0, 0.0), |sums, (index, weight)| {
            let value = (centre + index).checked_sub(window.len() / 2).and_then(|i| values.get(i));
            value.map_or(sums, |value| (sums.0 + weight * value, sums.1 + weight))
        });
        sum / weights
    };
    (0..values.len()).map(mean).collect()
}
