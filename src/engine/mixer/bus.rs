//! The buses that voices are added to. `pan` decides a voice's gains, and `mixdown` the output.
//!
//! Each has a clear side and a muffled one. Occluded sound shares the muffled side, so one filter
//! serves every voice.

use super::chunk::{Lane, Scratch};
use crate::engine::hrtf::CHANNELS;

pub(super) const CLEAR: usize = 0;
pub(super) const MUFFLED: usize = 1;

/// One chunk of `N` channels.
pub(super) struct Bus<const N: usize> {
    sides: [[Lane; N]; 2],
    in_use: [bool; 2],
}

impl<const N: usize> Bus<N> {
    const SILENT: Self = Self { sides: [[Lane([0.0; _]); _]; _], in_use: [false; _] };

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

/// One chunk of the mix.
pub(super) struct Buses {
    pub scratch: Scratch,
    pub stereo: Bus<2>,
    pub ambisonic: Bus<CHANNELS>,
}

impl Buses {
    pub const SILENT: Self =
        Self { scratch: Scratch([0.0; _]), stereo: Bus::SILENT, ambisonic: Bus::SILENT };

    pub fn clear(&mut self) {
        self.stereo.clear();
        self.ambisonic.clear();
    }

    pub fn is_silent(&self) -> bool {
        self.stereo.is_silent() && self.ambisonic.is_silent()
    }
}
