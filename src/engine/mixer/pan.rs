//! Panning: from a source's placement to its gains into the buses.

use super::gains::Gains;
use super::scene::{Placement, Scene, Source};
use crate::engine::hrtf::{CHANNELS, harmonics};

/// Short of 1, because a sound in one ear alone seems to come from inside it.
const WIDEST_PAN: f32 = 0.95;
/// Rounding must not decide whether a sound at the ears' height passes over the head or under it.
const BELOW: f32 = -0.005;

impl Placement {
    /// Constant power, and 1 at the centre.
    #[inline]
    pub fn stereo(&self) -> Gains<2> {
        let pan = self.bearing.pan(WIDEST_PAN);
        let (left, right) = ((1.0 - pan).sqrt(), (1.0 + pan).sqrt());
        Gains::product(self.levels(), [self.attenuation * left, self.attenuation * right])
    }

    #[inline]
    pub fn ambisonic(&self) -> Option<Gains<CHANNELS>> {
        self.is_binaural.then(|| self.over_the_sphere())
    }

    /// Half as wide as the step, since a ring comes from all round.
    #[inline]
    pub fn reverb(&self) -> Option<Gains<2>> {
        (self.ring > 0.0).then(|| {
            let pan = self.bearing.pan(WIDEST_PAN / 2.0);
            Gains::product(self.levels(), [1.0 - pan, 1.0 + pan].map(|it| self.ring * it.sqrt()))
        })
    }

    /// A source that drifts to the centre rises over the head, where it keeps its level.
    fn over_the_sphere(&self) -> Gains<CHANNELS> {
        let [right, ahead, up] = self.bearing.direction().0;
        let height = (1.0 - right * right - ahead * ahead).max(0.0).sqrt();
        let direction = [right, ahead, if up < BELOW { -height } else { height }];
        let [clear, muffled] = self.levels();
        Gains::product([clear * self.attenuation, muffled * self.attenuation], harmonics(direction))
    }

    /// Into the clear side and the muffled.
    #[inline]
    fn levels(&self) -> [f32; 2] {
        // Squared, so that the highs fall about evenly in decibels.
        let clear = (1.0 - self.occlusion) * (1.0 - self.occlusion) * self.shelf.highs;
        // A wall takes 18 dB from the lows too, in about even steps.
        let through = (1.0 - 0.405 * self.occlusion) * (1.0 - 0.405 * self.occlusion);
        let gain = self.gain * through * through;
        [gain * clear, gain * (self.shelf.lows - clear)]
    }
}

impl Scene {
    /// Its level in the louder ear, but a local character's is the highest.
    pub(super) fn priority(&self, source: &Source) -> f32 {
        if source.emitter.local { f32::MAX } else { self.place(source).stereo().loudest() }
    }
}

impl Gains<2> {
    /// The level in the louder ear.
    #[inline]
    pub fn loudest(self) -> f32 {
        let [[left, right], [muffled_left, muffled_right]] = self.0;
        let (left, right) = (left + muffled_left, right + muffled_right);
        // Gains are never NaN, and `max` pays for that case.
        if left > right { left } else { right }
    }
}
