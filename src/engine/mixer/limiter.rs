//! Keeps the sum under full scale. It does not look ahead, since that would delay every step.

use crate::engine::Stats;

/// −0.2 dBFS.
const CEILING: f32 = 0.977;
/// Less than this is let go, so that ordinary levels pass bit for bit again.
const NEGLIGIBLE_CUT: f32 = 1e-4;
/// 0.1 dB.
const COUNTED_CUT: f32 = 0.0116;
const RELEASE_S: f32 = 0.08;

#[derive(Default)]
pub(super) struct Limiter {
    /// One over the gain, less one.
    cut: f32,
}

impl Limiter {
    pub fn apply(&mut self, frames: &mut [[f32; 2]], rate_hz: u32, stats: &mut Stats) {
        let any_over = frames
            .as_flattened()
            .iter()
            .fold(false, |over, sample| over | (sample.abs() > CEILING));
        if self.cut == 0.0 && !any_over {
            return;
        }
        // The share of the cut that is left after one sample.
        let release = libm::expf(-(1.0 / rate_hz as f32) / RELEASE_S);
        let mut deepest_cut = 0.0_f32;
        for frame in frames {
            let needed = frame[0].abs().max(frame[1].abs()) / CEILING - 1.0;
            let left_over = if self.cut < NEGLIGIBLE_CUT { 0.0 } else { self.cut * release };
            self.cut = left_over.max(needed);
            *frame = [frame[0] / (1.0 + self.cut), frame[1] / (1.0 + self.cut)];
            deepest_cut = deepest_cut.max(self.cut);
            stats.limited_frames += u64::from(self.cut > COUNTED_CUT);
        }
        let millibels = (2000.0 * libm::log10f(1.0 + deepest_cut)) as u64;
        stats.deepest_limiting_millibels = stats.deepest_limiting_millibels.max(millibels);
    }
}
