//! The list of buses, and a voice's gain into each of their channels.
//!
//! The kernels add to whatever is listed here. `pan` decides the gains, and `mixdown` the output.

use std::ops::Range;

use super::chunk::{Lane, Scratch};
use crate::enumeration::enumeration;

enumeration! {
    pub(super) enum Bus {
        Clear "clear",
        /// Occluded sound shares it, so one filter muffles every voice.
        Muffled "muffled",
    }
}

impl Bus {
    /// Most voices feed this one alone, so it has the fused path.
    #[cfg(target_arch = "x86_64")]
    pub const USUAL: Self = Self::Clear;

    pub const fn channels(self) -> usize {
        match self {
            Self::Clear | Self::Muffled => 2,
        }
    }

    #[inline(always)]
    fn lanes(self) -> Range<usize> {
        FIRST_LANES[self as usize]..FIRST_LANES[self as usize + 1]
    }
}

const FIRST_LANES: [usize; Bus::ALL.len() + 1] = {
    let (mut first, mut bus) = ([0; _], 0);
    while bus < Bus::ALL.len() {
        assert!(Bus::ALL[bus].channels().is_multiple_of(2), "the kernels add channels in pairs");
        first[bus + 1] = first[bus] + Bus::ALL[bus].channels();
        bus += 1;
    }
    first
};
const LANES: usize = FIRST_LANES[Bus::ALL.len()];

/// For each channel of each bus, in order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(16))]
pub(super) struct Gains(pub [f32; LANES]);

impl Gains {
    pub const SILENT: Self = Self([0.0; _]);

    #[inline(always)]
    pub fn of(&self, bus: Bus) -> &[f32] {
        &self.0[bus.lanes()]
    }

    #[inline(always)]
    pub fn feeds(&self, bus: Bus) -> bool {
        bits(self.of(bus)) != 0
    }

    #[inline(always)]
    pub fn is_silent(&self) -> bool {
        bits(&self.0) == 0
    }
}

/// Testing these is quicker than comparing each float.
#[inline(always)]
fn bits(gains: &[f32]) -> u64 {
    gains.as_chunks::<2>().0.iter().fold(0, |bits, &pair| bits | bytemuck::cast::<_, u64>(pair))
}

/// One chunk of the mix.
pub(super) struct Buses {
    pub scratch: Scratch,
    lanes: [Lane; LANES],
    in_use: [bool; Bus::ALL.len()],
}

impl Buses {
    pub const SILENT: Self =
        Self { scratch: Scratch([0.0; _]), lanes: [Lane([0.0; _]); _], in_use: [false; _] };

    pub fn clear(&mut self) {
        for (bus, in_use) in Bus::ALL.iter().zip(&mut self.in_use) {
            if std::mem::take(in_use) {
                self.lanes[bus.lanes()].fill(Lane([0.0; _]));
            }
        }
    }

    pub fn is_silent(&self) -> bool {
        !self.in_use.contains(&true)
    }

    /// Its channels, unless it is silent in this chunk.
    pub fn get(&self, bus: Bus) -> Option<&[Lane]> {
        self.in_use[bus as usize].then(|| &self.lanes[bus.lanes()])
    }

    /// Puts it to use, and gives its channels beside the scratch that is to be added to them.
    #[inline(always)]
    pub fn feed(&mut self, bus: Bus) -> (&mut [Lane], &Scratch) {
        self.in_use[bus as usize] = true;
        (&mut self.lanes[bus.lanes()], &self.scratch)
    }
}
