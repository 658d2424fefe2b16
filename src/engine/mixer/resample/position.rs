/// A place in a take, or a step through it, in samples with 32 fractional bits: no error piles up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position(pub(super) u64);

const ONE: f64 = (1_u64 << 32) as f64;

impl Position {
    pub const fn from_samples(samples: f64) -> Self {
        Self((samples * ONE + 0.5) as u64)
    }

    pub(super) fn samples(self) -> f64 {
        self.0 as f64 / ONE
    }

    pub fn whole(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn after(self, step: Self, frames: usize) -> Self {
        Self(self.0.saturating_add(step.0.saturating_mul(frames as u64)))
    }

    /// The same place in a loop of `length` samples, at least `margin` samples in.
    pub fn wrapped(self, length: usize, margin: usize) -> Self {
        let (length, margin) = ((length as u64) << 32, (margin as u64) << 32);
        Self(self.0.saturating_sub(margin) % length + margin)
    }
}
