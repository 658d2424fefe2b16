//! Keeps the sum under full scale. It does not look ahead, since that would delay every step.

/// −0.2 dBFS.
const CEILING: f32 = 0.977;
/// Less than this is let go, so that ordinary levels pass bit for bit again.
const NEGLIGIBLE_CUT: f32 = 1e-4;

#[derive(Default)]
pub(super) struct Limiter {
    /// One over the gain, less one.
    cut: f32,
}

impl Limiter {
    /// `release` is the share of the cut that is left after one sample.
    pub fn apply(&mut self, frames: &mut [[f32; 2]], release: f32) {
        let any_over = frames
            .as_flattened()
            .iter()
            .fold(false, |over, sample| over | (sample.abs() > CEILING));
        if self.cut == 0.0 && !any_over {
            return;
        }
        for frame in frames {
            let needed = frame[0].abs().max(frame[1].abs()) / CEILING - 1.0;
            let left_over = if self.cut < NEGLIGIBLE_CUT { 0.0 } else { self.cut * release };
            self.cut = left_over.max(needed);
            *frame = frame.map(|sample| sample / (1.0 + self.cut));
        }
    }
}
