//! From the buses to the stereo output.

use super::bus::{Bus, Buses};
use super::chunk::{CHUNK, Lane};

/// −160 dB: the filter stops here, long before slow subnormal numbers.
const INAUDIBLE: f32 = 1e-8;

#[derive(Default)]
pub(super) struct Mixdown {
    /// Two one-pole low-passes in series, for each side.
    muffler: [[f32; 2]; 2],
}

impl Mixdown {
    /// Clears the buses, and keeps in use those whose tails still ring.
    pub fn begin_chunk(&mut self, buses: &mut Buses) {
        if buses.is_silent() {
            return;
        }
        buses.clear();
        if self.muffler.as_flattened().iter().any(|state| state.abs() > INAUDIBLE) {
            buses.feed(Bus::Muffled);
        } else {
            self.muffler = Default::default();
        }
    }

    /// Writes the frames from `first` on, in order and once each.
    pub fn read(&mut self, buses: &Buses, first: usize, out: &mut [[f32; 2]], muffling: f32) {
        for &bus in Bus::ALL {
            let frames = buses.get(bus).and_then(|lanes| stereo(lanes, first));
            match (bus, frames) {
                // The first bus overwrites the output, and the others add to it.
                (Bus::Clear, None) => out.fill([0.0; 2]),
                (Bus::Clear, Some(frames)) => out.iter_mut().zip(frames).for_each(|(a, b)| *a = b),
                (Bus::Muffled, None) => {}
                (Bus::Muffled, Some(frames)) => self.add_muffled(frames, out, muffling),
            }
        }
    }

    fn add_muffled(
        &mut self,
        frames: impl Iterator<Item = [f32; 2]>,
        out: &mut [[f32; 2]],
        muffling: f32,
    ) {
        let [mut once, mut twice] = self.muffler;
        for (frame, sample) in out.iter_mut().zip(frames) {
            for side in 0..2 {
                once[side] += muffling * (sample[side] - once[side]);
                twice[side] += muffling * (once[side] - twice[side]);
                frame[side] += twice[side];
            }
        }
        self.muffler = [once, twice];
    }
}

fn stereo(lanes: &[Lane], first: usize) -> Option<impl Iterator<Item = [f32; 2]>> {
    let [left, right] = lanes.first_chunk()?.each_ref().map(|lane| &lane.0[first.min(CHUNK)..]);
    Some(left.iter().zip(right).map(|(&left, &right)| [left, right]))
}
