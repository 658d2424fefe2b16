//! A voice's gains into a bus, and how they follow a change.

/// For each side of a bus, and each channel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(super) struct Gains<const N: usize>(pub [[f32; N]; 2]);

impl<const N: usize> Gains<N> {
    pub const SILENT: Self = Self([[0.0; _]; _]);

    /// From each side's level and each channel's share.
    #[inline(always)]
    pub fn product(levels: [f32; 2], shares: [f32; N]) -> Self {
        let mut gains = [shares; 2];
        for side in 0..2 {
            for gain in &mut gains[side] {
                // An unused side must be +0, whatever the sign of a share.
                *gain = *gain * levels[side] + 0.0;
            }
        }
        Self(gains)
    }

    /// Testing the bits is quicker than comparing each float.
    #[inline(always)]
    pub fn feeds(&self, side: usize) -> bool {
        let mut bits = 0;
        for &pair in self.0[side].as_chunks::<2>().0 {
            bits |= bytemuck::cast::<_, u64>(pair);
        }
        bits != 0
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
        self.from.feeds(side) | self.to.feeds(side)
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
        self.now = self.target;
        self.now.0.as_flattened_mut().iter_mut().for_each(|gain| *gain *= share);
    }

    /// The gains this share of the way on.
    #[inline(always)]
    pub fn next(&self, share: f32) -> Gains<N> {
        let mut next = self.now;
        let (gains, target) = (next.0.as_flattened_mut(), self.target.0.as_flattened());
        for gain in 0..2 * N {
            let left = target[gain] - gains[gain];
            // Arriving ends the ramp, and keeps clear of slow subnormal numbers.
            gains[gain] = if left.abs() < 1e-6 { target[gain] } else { gains[gain] + left * share };
        }
        next
    }

    /// Goes there, if there is a share, and gives the gains that it had.
    #[inline(always)]
    pub fn advance(&mut self, share: Option<f32>) -> Gains<N> {
        let before = self.now;
        if let Some(share) = share {
            self.now = self.next(share);
        }
        before
    }

    #[inline(always)]
    pub fn has_arrived(&self) -> bool {
        let (now, target) = (self.now.0.as_flattened(), self.target.0.as_flattened());
        let mut is_there = true;
        for gain in 0..2 * N {
            is_there &= now[gain] == target[gain];
        }
        is_there
    }
}
