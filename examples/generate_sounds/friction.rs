//! Rubbing and spray: contacts too many and too small to model one by one.

use crate::footfall::Footfall;
use crate::random::{Random, Span};
use crate::signal::{Signal, frames};

/// White noise that follows the load, its level wandering by `roughness_db` every few
/// milliseconds as the sole catches and slides.
pub fn rubbed(load: &Signal, roughness_db: f64, random: &mut Random) -> Signal {
    const MEAN_CATCH_S: f64 = 0.004;

    let mut sound = load.clone();
    let (mut grip, mut target_grip, mut next_catch) = (1.0, 1.0, 0);
    for (frame, sample) in sound.0.iter_mut().enumerate().filter(|(_, load)| **load != 0.0) {
        if frame >= next_catch {
            target_grip = random.gain(roughness_db);
            next_catch = frame + frames(random.wait(MEAN_CATCH_S));
        }
        grip += 0.05 * (target_grip - grip);
        *sample *= grip * random.within((-1.0, 1.0));
    }
    sound
}

/// The hiss of all the collisions too small to count. Like the counted ones, it follows the root
/// of the load, so that no straggler sounds alone in dead silence.
pub fn hiss(load: &Signal, band_hz: Span, random: &mut Random) -> Signal {
    let energy = Signal(load.0.iter().map(|level| level.sqrt()).collect());
    rubbed(&energy, 4.0, random).band_pass(band_hz)
}

/// A sole sliding a little on a surface, as each part of it takes the load.
#[derive(Clone, Copy)]
pub struct Rub {
    /// The noise falls by 6 dB an octave across this band.
    pub band_hz: Span,
    pub rise_s: f64,
    pub fall_s: f64,
    pub roughness_db: f64,
}

impl Rub {
    /// Each contact has its own colour, from the pocket of air between that part and the ground.
    pub fn under(&self, footfall: &Footfall, random: &mut Random) -> Signal {
        let (low_hz, high_hz) = self.band_hz;
        // A dragged sole keeps sliding from one contact to the next.
        let (rise_s, fall_s) =
            if footfall.is_scuff() { (0.025, 0.03) } else { (self.rise_s, self.fall_s) };
        let mut sound = Signal::silence();
        for contact in &footfall.contacts {
            let noise = rubbed(&contact.load(rise_s, fall_s), self.roughness_db, random);
            let pocket_hz = random.log_within((low_hz, 0.5 * high_hz));
            let pocket_db = random.within((0.0, 8.0));
            sound.add(&noise.resonant(pocket_hz, 0.5, pocket_db), 1.0);
        }
        let low_hz = low_hz / footfall.style.coarseness;
        sound.tilted(low_hz).band_pass((low_hz, high_hz))
    }
}
