//! Rubbing and spray: contacts too many and too small to model one by one.

use crate::random::Random;
use crate::signal::{Signal, frames};

/// White noise that follows the load, its level wandering by `roughness_db` every few
/// milliseconds as the sole catches and slides.
pub fn rubbed(load: &Signal, roughness_db: f64, random: &mut Random) -> Signal {
    const MEAN_CATCH_S: f64 = 0.004;

    let mut sound = load.clone();
    let (mut grip, mut target_grip, mut next_catch) = (1.0, 1.0, 0);
    for (frame, sample) in sound.0.iter_mut().enumerate() {
        if frame >= next_catch {
            target_grip = random.gain(roughness_db);
            next_catch = frame + frames(random.wait(MEAN_CATCH_S));
        }
        grip += 0.05 * (target_grip - grip);
        *sample *= grip * random.normal();
    }
    sound
}
