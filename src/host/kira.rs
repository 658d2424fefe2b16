//! The processor as one long-lived kira sound, or as an effect that adds to its track.

use std::convert::Infallible;

use kira::effect::{Effect, EffectBuilder};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use crate::Processor;

/// kira's own chunk, unless the game has set another.
const PIECE_FRAMES: usize = 128;

/// Play it on a track of the game's own, whose volume, effects and pause then apply. While the track
/// is paused the rules keep running and give events. Use a plain track: footpace does its own 3D.
/// kira drops it off the audio thread.
impl SoundData for Processor {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(OnTrack(self)), ()))
    }
}

/// For hosts that take effects but no custom sounds. The steps are added to what the track plays.
impl EffectBuilder for Processor {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(OnTrack(self)), ())
    }
}

struct OnTrack(Processor);

impl OnTrack {
    fn add_to(&mut self, frames: &mut [kira::Frame], dt: f64) {
        // A new rate shows only as a new `dt`.
        let sample_rate_hz = (dt.recip() + 0.5) as u32;
        let mut piece = [[0.0; 2]; PIECE_FRAMES];
        for frames in frames.chunks_mut(PIECE_FRAMES) {
            self.0.render(&mut piece[..frames.len()], sample_rate_hz);
            for (frame, &[left, right]) in frames.iter_mut().zip(&piece) {
                *frame += kira::Frame { left, right };
            }
        }
    }
}

impl Sound for OnTrack {
    fn on_start_processing(&mut self) {
        self.0.begin_callback();
    }

    fn process(&mut self, out: &mut [kira::Frame], dt: f64, _: &Info) {
        out.fill(kira::Frame::ZERO);
        self.add_to(out, dt);
    }

    fn finished(&self) -> bool {
        self.0.is_finished()
    }
}

impl Effect for OnTrack {
    fn on_start_processing(&mut self) {
        self.0.begin_callback();
    }

    fn process(&mut self, input: &mut [kira::Frame], dt: f64, _: &Info) {
        self.add_to(input, dt);
    }
}
