/// A place among samples, or a step through them, with 32 fractional bits: no error piles up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position(pub u64);

const ONE: f64 = (1_u64 << 32) as f64;

impl Position {
    pub const fn from_samples(samples: f64) -> Self {
        Self((samples * ONE + 0.5) as u64)
    }

    pub fn samples(self) -> f64 {
        self.0 as f64 / ONE
    }

    #[inline(always)]
    pub fn whole(self) -> usize {
        (self.0 >> 32) as usize
    }

    #[inline(always)]
    pub fn after(self, step: Self, frames: usize) -> Self {
        Self(self.0 + step.0 * frames as u64)
    }

    pub fn before(self, samples: usize) -> Self {
        Self(self.0.saturating_sub((samples as u64) << 32))
    }

    /// The same place in a loop of `length` samples, at least `margin` samples in.
    pub fn wrapped(self, length: usize, margin: usize) -> Self {
        Self(self.before(margin).0 % ((length as u64) << 32) + ((margin as u64) << 32))
    }
}
