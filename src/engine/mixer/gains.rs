//! A voice's gains into a bus, and how they follow a change.

use std::array::from_fn;

/// For each side of a bus, and each channel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(super) struct Gains<const N: usize>(pub [[f32; N]; 2]);

impl<const N: usize> Gains<N> {
    pub const SILENT: Self = Self([[0.0; _]; _]);

    /// From each side's level and each channel's share.
    #[inline(always)]
    pub fn product(levels: [f32; 2], shares: [f32; N]) -> Self {
        Self(levels.map(|level| shares.map(|share| share * level)))
    }

    /// Testing the bits is quicker than comparing each float.
    #[inline(always)]
    pub fn feeds(&self, side: usize) -> bool {
        let pairs = self.0[side].as_chunks::<2>().0;
        pairs.iter().fold(0, |bits, &pair| bits | bytemuck::cast::<_, u64>(pair)) != 0
    }

    #[inline(always)]
    pub fn is_silent(&self) -> bool {
        !(self.feeds(0) | self.feeds(1))
    }
}

/// The gains at the start of a chunk, and at its end.
#[derive(Clone, Copy)]
pub(super) struct Ramp<'a, const N: usize> {
    pub from: &'a Gains<N>,
    pub to: &'a Gains<N>,
}

impl<const N: usize> Ramp<'_, N> {
    #[inline(always)]
    pub fn feeds(&self, side: usize) -> bool {
        self.from.feeds(side) || self.to.feeds(side)
    }
}

/// Gains on their way to a target.
pub(super) struct Glide<const N: usize> {
    pub now: Gains<N>,
    pub target: Gains<N>,
}

impl<const N: usize> Glide<N> {
    pub const SILENT: Self = Self { now: Gains::SILENT, target: Gains::SILENT };

    pub fn start_at(&mut self, share: f32) {
        self.now = Gains(self.target.0.map(|side| side.map(|gain| gain * share)));
    }

    /// Goes this share of the way, and gives the gains that it had.
    #[inline(always)]
    pub fn advance(&mut self, share: f32) -> Gains<N> {
        let next = |now: f32, target: f32| {
            // Arriving ends the ramp, and keeps clear of slow subnormal numbers.
            if (target - now).abs() < 1e-6 { target } else { now + (target - now) * share }
        };
        let (now, target) = (&self.now.0, &self.target.0);
        let next = Gains(from_fn(|side| from_fn(|n| next(now[side][n], target[side][n]))));
        std::mem::replace(&mut self.now, next)
    }

    #[inline(always)]
    pub fn has_arrived(&self) -> bool {
        let pairs = self.now.0.as_flattened().iter().zip(self.target.0.as_flattened());
        pairs.fold(true, |same, (now, target)| same & (now == target))
    }
}
