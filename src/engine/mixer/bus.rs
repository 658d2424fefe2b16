//! One chunk of the mix. Occluded sound shares a second bus, so one filter muffles every voice.

use super::CHUNK;
use super::kernel::Scratch;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lane(pub [f32; CHUNK]);

impl Default for Lane {
    fn default() -> Self {
        Self([0.0; CHUNK])
    }
}

#[derive(Default)]
pub(super) struct Buses {
    pub scratch: Scratch,
    pub clear: [Lane; 2],
    pub muffled: [Lane; 2],
    pub clear_in_use: bool,
    pub muffled_in_use: bool,
    /// Two one-pole low-passes in series, for each side.
    filter: [[f32; 2]; 2],
}

/// −160 dB: the filter stops here, long before slow subnormal numbers.
const INAUDIBLE: f32 = 1e-8;

impl Buses {
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.clear_in_use) {
            self.clear = Default::default();
        }
        if self.muffled_in_use {
            self.muffled = Default::default();
            self.muffled_in_use =
                self.filter.as_flattened().iter().any(|state| state.abs() > INAUDIBLE);
            if !self.muffled_in_use {
                self.filter = Default::default();
            }
        }
    }

    pub fn is_silent(&self) -> bool {
        !self.clear_in_use && !self.muffled_in_use
    }

    /// Writes the frames from `first` on, in order and once each.
    pub fn read(&mut self, first: usize, out: &mut [[f32; 2]], muffling: f32) {
        if self.is_silent() {
            return out.fill([0.0; 2]);
        }
        for (frame, sample) in out.iter_mut().zip(frames(&self.clear, first)) {
            *frame = sample;
        }
        if self.muffled_in_use {
            let [mut once, mut twice] = self.filter;
            for (frame, sample) in out.iter_mut().zip(frames(&self.muffled, first)) {
                for side in 0..2 {
                    once[side] += muffling * (sample[side] - once[side]);
                    twice[side] += muffling * (once[side] - twice[side]);
                    frame[side] += twice[side];
                }
            }
            self.filter = [once, twice];
        }
    }
}

fn frames([left, right]: &[Lane; 2], first: usize) -> impl Iterator<Item = [f32; 2]> + '_ {
    let first = first.min(CHUNK);
    left.0[first..].iter().zip(&right.0[first..]).map(|(&left, &right)| [left, right])
}
