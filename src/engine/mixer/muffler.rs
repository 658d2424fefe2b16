//! The filter on the muffled side of a bus: two one-pole low-passes in series, for each channel.

use super::bus::{Bus, MUFFLED};

/// −160 dB: the filter stops here, long before slow subnormal numbers.
const INAUDIBLE: f32 = 1e-8;

pub(super) struct Muffler<const N: usize> {
    poles: [[f32; N]; 2],
}

impl<const N: usize> Muffler<N> {
    pub const AT_REST: Self = Self { poles: [[0.0; _]; _] };

    /// Clears the bus, and keeps its muffled side in use while the filter rings.
    pub fn begin_chunk(&mut self, bus: &mut Bus<N>) {
        if bus.is_silent() {
            return;
        }
        bus.clear();
        if self.poles.as_flattened().iter().any(|state| state.abs() > INAUDIBLE) {
            bus.feed(MUFFLED);
        } else {
            *self = Self::AT_REST;
        }
    }

    /// Gives these frames of the muffled side, unless that is silent. Ask for each frame once, in order.
    #[inline(always)]
    pub fn read(
        &mut self,
        bus: &Bus<N>,
        frames: std::ops::Range<usize>,
        muffling: f32,
        mut write: impl FnMut(usize, [f32; N]),
    ) {
        let Some(lanes) = bus.get(MUFFLED) else { return };
        let [mut once, mut twice] = self.poles;
        for frame in frames {
            for channel in 0..N {
                once[channel] += muffling * (lanes[channel].0[frame] - once[channel]);
                twice[channel] += muffling * (once[channel] - twice[channel]);
            }
            write(frame, twice);
        }
        self.poles = [once, twice];
    }
}
