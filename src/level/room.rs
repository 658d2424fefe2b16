//! How a space rings.

use crate::accessors::getters;

/// Of a furnished room.
pub(super) const USUAL_ABSORPTION: f32 = 0.2;
/// The ring is as loud as it would be beside a direct sound from this near. A true distance would drown the steps.
const DIRECT_FROM_M: f32 = 0.5;
/// A room's surface over the square of its mean free path: 13.5 for a cube, and more for a flat room.
const SURFACE_PER_PATH_SQUARED: f32 = 15.0;

/// How long and how loud a space rings. A level works it out, or a game gives one to `Engine::set_room`.
///
/// ```
/// use footpace::level::Room;
///
/// let hall = Room::of_size_m([20.0, 8.0, 15.0]);
/// assert!((hall.reverb_s() - 1.49).abs() < 0.01);
/// let cave = Room::new(3.0, 0.3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    reverb_s: f32,
    gain: f32,
}

impl Room {
    pub(crate) const LONGEST_REVERB_S: f32 = 20.0;

    /// Open ground, which does not ring.
    pub const OPEN: Self = Self::new(0.0, 0.0);

    /// One that takes this long to fall by 60 dB, from 0 to 20 s. At a gain of 1 the whole ring has
    /// the energy of the step; the gain may be from 0 to 16.
    pub const fn new(reverb_s: f32, gain: f32) -> Self {
        Self { reverb_s, gain }
    }

    /// A furnished room with these three sides, in metres.
    pub fn of_size_m(sides_m: impl Into<[f32; 3]>) -> Self {
        let [x, y, z] = sides_m.into().map(f32::abs);
        Self::eyring(2.0 * x * y * z / (x * y + y * z + z * x), USUAL_ABSORPTION)
    }

    /// For a sound that goes this far between bounces, and loses this share of its energy in each.
    pub(super) fn eyring(free_path_m: f32, absorption: f32) -> Self {
        let reverb_s = 0.161 * free_path_m / 4.0 / -libm::logf(1.0 - absorption);
        let surface_m2 = SURFACE_PER_PATH_SQUARED * free_path_m * free_path_m;
        let energy = 16.0 * std::f32::consts::PI * (1.0 - absorption) / (surface_m2 * absorption);
        Self::new(
            reverb_s.clamp(0.0, Self::LONGEST_REVERB_S),
            (DIRECT_FROM_M * energy.sqrt()).min(1.0),
        )
    }

    getters! {
        /// The time in which its ring falls by 60 dB.
        reverb_s -> f32 = reverb_s;
        /// The linear gain of its ring.
        gain -> f32 = gain;
    }
}
