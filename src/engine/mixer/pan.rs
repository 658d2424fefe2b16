//! Panning: from a source's placement to its gains into the buses.

use super::bus::Gains;
use super::scene::{Placement, Scene, Source};

/// Short of 1, because a sound in one ear alone seems to come from inside it.
const WIDEST_PAN: f32 = 0.95;
/// Nearer than this a source drifts to the centre, so that it cannot flip sides in one frame.
const CENTRED_WITHIN_M: f32 = 0.5;

impl Placement {
    /// Constant power, and 1 at the centre.
    #[inline]
    pub fn pan(self) -> Gains {
        let pan = WIDEST_PAN * self.rightwards_m / self.distance_m.max(CENTRED_WITHIN_M);
        let [left, right] = [1.0 - pan, 1.0 + pan].map(|power| self.attenuation * power.sqrt());
        // Squared, so that the highs fall about evenly in decibels.
        let clear = (1.0 - self.occlusion) * (1.0 - self.occlusion) * self.shelf.highs;
        let (clear, muffled) = (self.gain * clear, self.gain * (self.shelf.lows - clear));
        Gains([left * clear, right * clear, left * muffled, right * muffled])
    }
}

impl Scene {
    /// Its level in the louder ear, but a local character's is the highest.
    pub(super) fn priority(&self, source: &Source) -> f32 {
        if source.emitter.local { f32::MAX } else { self.place(source).pan().loudest() }
    }
}

impl Gains {
    /// The level in the louder ear.
    pub fn loudest(self) -> f32 {
        let [left, right, muffled_left, muffled_right] = self.0;
        let (left, right) = (left + muffled_left, right + muffled_right);
        // Gains are never NaN, and `max` pays for that case.
        if left > right { left } else { right }
    }
}
