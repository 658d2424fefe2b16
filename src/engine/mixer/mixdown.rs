//! From the buses to the two channels of the output.

use std::sync::Arc;

use super::bus::{Bus, CHUNK, CLEAR, MUFFLED};
use super::decoder::Decoder;
use super::playhead::Chunk;
use super::reverb::Reverb;
use super::sends::Buses;
use crate::engine::hrtf::{CHANNELS, Hrtf};

pub(super) struct Mixdown {
    stereo: Muffler<2>,
    ambisonic: Muffler<CHANNELS>,
    to_reverb: Muffler<2>,
    pub decoder: Decoder,
    pub reverb: Box<Reverb>,
}

impl Mixdown {
    pub fn new(hrtf: Arc<Hrtf>) -> Self {
        Self {
            stereo: Muffler::AT_REST,
            ambisonic: Muffler::AT_REST,
            to_reverb: Muffler::AT_REST,
            decoder: Decoder::new(hrtf),
            reverb: Box::new(Reverb::new()),
        }
    }

    /// Cuts off every tail.
    pub fn clear(&mut self) {
        (self.stereo, self.ambisonic) = (Muffler::AT_REST, Muffler::AT_REST);
        self.to_reverb = Muffler::AT_REST;
        self.decoder.clear();
        self.reverb.clear();
    }

    pub fn is_ringing(&self) -> bool {
        self.decoder.is_ringing() || self.reverb.is_ringing()
    }

    /// Clears the buses, and keeps in use those whose tails still ring.
    pub fn begin_chunk(&mut self, buses: &mut Buses, chunk: &Chunk) {
        if self.reverb.is_ringing() || !buses.reverb.is_silent() {
            self.feed_reverb(&mut buses.reverb, chunk);
        }
        self.stereo.begin_chunk(&mut buses.stereo);
        self.ambisonic.begin_chunk(&mut buses.ambisonic);
        self.decoder.begin_chunk();
    }

    #[inline(never)]
    fn feed_reverb(&mut self, bus: &mut Bus<2>, chunk: &Chunk) {
        let mut input = bus.get(CLEAR).map_or([[0.0; CHUNK]; 2], |lanes| lanes.map(|lane| lane.0));
        self.to_reverb.read(bus, 0..CHUNK, chunk.muffling, |frame, [left, right]| {
            input[0][frame] += left;
            input[1][frame] += right;
        });
        self.reverb.advance((!bus.is_silent()).then_some(input), chunk.rate_hz, chunk.set);
        self.to_reverb.begin_chunk(bus);
    }

    /// Writes the frames from `first` on, in order and once each.
    pub fn read(&mut self, buses: &Buses, first: usize, out: &mut [[f32; 2]], chunk: &Chunk) {
        let frames = first.min(CHUNK)..(first + out.len()).min(CHUNK);
        match buses.stereo.get(CLEAR) {
            None => out.fill([0.0; 2]),
            Some([left, right]) => {
                let clear = left.0[frames.clone()].iter().zip(&right.0[frames.clone()]);
                out.iter_mut().zip(clear).for_each(|(out, (&left, &right))| *out = [left, right]);
            }
        }
        self.stereo.read(&buses.stereo, frames.clone(), chunk.muffling, |frame, [left, right]| {
            let out = &mut out[frame - first];
            *out = [out[0] + left, out[1] + right];
        });
        if self.reverb.is_ringing() {
            let ring = self.reverb.output[frames.clone()].as_flattened();
            out.as_flattened_mut().iter_mut().zip(ring).for_each(|(out, ring)| *out += ring);
        }
        if !buses.ambisonic.is_silent() {
            let mut inputs = self.decoder.inputs(chunk.rate_hz);
            for (input, lane) in
                inputs.iter_mut().zip(buses.ambisonic.get(CLEAR).into_iter().flatten())
            {
                input[frames.clone()].copy_from_slice(&lane.0[frames.clone()]);
            }
            self.ambisonic.read(&buses.ambisonic, frames, chunk.muffling, |frame, samples| {
                inputs.iter_mut().zip(samples).for_each(|(input, sample)| input[frame] += sample);
            });
        }
        self.decoder.add_to(first, out, chunk.set);
    }
}

/// −160 dB: the filter stops here, long before slow subnormal numbers.
const INAUDIBLE: f32 = 1e-8;

/// The filter on the muffled side of a bus: two one-pole low-passes in series, for each channel.
struct Muffler<const N: usize> {
    poles: [[f32; N]; 2],
}

impl<const N: usize> Muffler<N> {
    const AT_REST: Self = Self { poles: [[0.0; _]; _] };

    /// Clears the bus, and keeps its muffled side in use while the filter rings.
    fn begin_chunk(&mut self, bus: &mut Bus<N>) {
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
    fn read(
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
