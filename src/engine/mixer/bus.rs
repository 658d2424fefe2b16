//! The buses that voices are added to. `pan` decides a voice's gains, and `mixdown` the output.
//!
//! Each has a clear side and a muffled one. Occluded sound shares the muffled side, so one filter
//! serves every voice.

/// The mixer's grid, in frames.
pub(super) const CHUNK: usize = 128;
pub(super) const WIDEST_VECTOR: usize = 16;

/// One channel of one bus.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lane(pub [f32; CHUNK]);

/// One voice, resampled, with room for a last vector to run over.
#[repr(align(64))]
pub(super) struct Scratch(pub [f32; CHUNK + WIDEST_VECTOR]);

pub(super) const CLEAR: usize = 0;
pub(super) const MUFFLED: usize = 1;

/// One chunk of `N` channels.
pub(super) struct Bus<const N: usize> {
    sides: [[Lane; N]; 2],
    in_use: [bool; 2],
}

impl<const N: usize> Bus<N> {
    pub const SILENT: Self = Self { sides: [[Lane([0.0; _]); _]; _], in_use: [false; _] };

    pub fn clear(&mut self) {
        for (lanes, in_use) in self.sides.iter_mut().zip(&mut self.in_use) {
            if std::mem::take(in_use) {
                lanes.fill(Lane([0.0; _]));
            }
        }
    }

    pub fn is_silent(&self) -> bool {
        self.in_use == [false; _]
    }

    /// That side's channels, unless it is silent in this chunk.
    pub fn get(&self, side: usize) -> Option<&[Lane; N]> {
        self.in_use[side].then(|| &self.sides[side])
    }

    /// Puts that side to use, and gives its channels.
    #[inline(always)]
    pub fn feed(&mut self, side: usize) -> &mut [Lane; N] {
        self.in_use[side] = true;
        &mut self.sides[side]
    }
}
