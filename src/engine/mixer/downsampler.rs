//! For an output whose rate is well under the takes', as on a headset with its microphone on.
//!
//! Each voice would need a filter of its own there. Instead the mix runs at the takes' rate, a
//! fraction of a millisecond ahead of the output, and one filter serves every voice.

use super::bus::CHUNK;
use super::resample::LARGEST_UNFILTERED_RATIO;
use crate::dsp::{InstructionSet, LOBES, LowPass, Position};

/// From 48 kHz to 8. For a lower output, each voice is filtered as well.
const LARGEST_RATIO: u32 = 6;
const LONGEST_REACH: usize = LOBES * LARGEST_RATIO as usize;
const CAPACITY: usize = 2 * LONGEST_REACH + 4 * CHUNK;

/// The rate to mix at, where the highest among the takes is `takes_hz`.
pub(super) fn mix_rate_hz(takes_hz: u32, output_hz: u32) -> u32 {
    match f64::from(takes_hz) > LARGEST_UNFILTERED_RATIO * f64::from(output_hz) {
        true => takes_hz.min(LARGEST_RATIO * output_hz),
        false => output_hz,
    }
}

pub(super) struct Downsampler {
    set: InstructionSet,
    filter: LowPass,
    is_filtering: bool,
    /// The mix, from [`LONGEST_REACH`] before `next` or earlier, up to `mixed`.
    channels: Box<[[f32; CAPACITY]; 2]>,
    mixed: usize,
    /// Where the next frame of the output lies.
    next: Position,
    /// All is silent from here on.
    silent_from: usize,
}

impl Downsampler {
    pub fn new(set: InstructionSet) -> Self {
        Self {
            set,
            filter: LowPass::with_room_for(LARGEST_RATIO.into()),
            is_filtering: false,
            channels: Box::new([[0.0; _]; _]),
            mixed: LONGEST_REACH,
            next: Position::from_samples(LONGEST_REACH as f64),
            silent_from: 0,
        }
    }

    /// Ringing steps carry on with no click. What was mixed ahead is kept, and if nothing was,
    /// the output's last frame stands in for the filter's past.
    pub fn set_rates(&mut self, mix_hz: u32, output_hz: u32, last_frame: [f32; 2]) {
        if self.next.whole() == self.mixed {
            for (channel, sample) in self.channels.iter_mut().zip(last_frame) {
                channel[..self.mixed].fill(sample);
            }
            self.silent_from = if last_frame == [0.0; 2] { 0 } else { self.mixed };
        }
        self.is_filtering = mix_hz != output_hz;
        match self.is_filtering {
            true => self.filter.tune(f64::from(mix_hz) / f64::from(output_hz)),
            false => self.next = Position::from_samples(self.next.whole() as f64),
        }
    }

    /// Puts the output this share of a frame further into the mix.
    pub fn shift(&mut self, frames: f64) {
        self.next = self.next.after(Position::from_samples(frames), 1);
    }

    /// If not, the mix goes straight to the output once [`read`](Self::read) has nothing left.
    pub fn is_filtering(&self) -> bool {
        self.is_filtering
    }

    /// By how many of its frames the mix is ahead of the output.
    pub fn frames_ahead(&self) -> f64 {
        self.mixed as f64 - self.next.samples()
    }

    pub fn is_silent(&self) -> bool {
        self.silent_from + if self.is_filtering { self.filter.reach() } else { 0 }
            <= self.next.whole()
    }

    pub fn clear(&mut self) {
        let sounding = std::mem::take(&mut self.silent_from);
        self.channels.iter_mut().for_each(|channel| channel[..sounding].fill(0.0));
    }

    /// How many more frames of the mix these frames of the output need, up to a chunk.
    pub fn lacks_for(&self, frames: usize) -> usize {
        let last = self.next.after(self.filter.step(), frames.clamp(1, CHUNK) - 1);
        (last.whole() + self.filter.reach() + 1).saturating_sub(self.mixed).min(CHUNK)
    }

    /// Takes up to a chunk, once all that can be has been read.
    pub fn write(&mut self, frames: &[[f32; 2]]) {
        if self.mixed + frames.len() > CAPACITY {
            let past = self.next.whole() - LONGEST_REACH;
            self.channels.iter_mut().for_each(|channel| channel.copy_within(past..self.mixed, 0));
            (self.mixed, self.next) = (self.mixed - past, self.next.before(past));
            self.silent_from = self.silent_from.saturating_sub(past);
        }
        let [left, right] = self.channels.each_mut().map(|channel| &mut channel[self.mixed..]);
        for ((left, right), frame) in left.iter_mut().zip(right).zip(frames) {
            [*left, *right] = *frame;
        }
        if let Some(last) = frames.iter().rposition(|&frame| frame != [0.0; 2]) {
            self.silent_from = self.mixed + last + 1;
        }
        self.mixed += frames.len();
    }

    /// Fills as much of `out` as it can, and gives the rest.
    #[inline]
    pub fn read<'a>(&mut self, out: &'a mut [[f32; 2]]) -> &'a mut [[f32; 2]] {
        if self.next.whole() == self.mixed {
            return out;
        }
        let (step, reach) = match self.is_filtering {
            true => (self.filter.step(), self.filter.reach()),
            false => (Position::from_samples(1.0), 0),
        };
        let end = Position::from_samples((self.mixed - reach) as f64);
        let ready = end.0.saturating_sub(self.next.0).div_ceil(step.0) as usize;
        let (out, rest) = out.split_at_mut(ready.min(out.len()));
        let [left, right] = &*self.channels;
        if self.is_silent() {
            out.fill([0.0; 2]);
        } else if self.is_filtering {
            self.filter.read(self.set, [left, right], self.next, out);
        } else {
            out.iter_mut()
                .zip(self.next.whole()..)
                .for_each(|(out, at)| *out = [left[at], right[at]]);
        }
        self.next = self.next.after(step, out.len());
        rest
    }
}
