//! What a way costs a sound, beyond the straight distance.

const WALL_DB: f32 = 20.0;
/// For each room on the way, or each great thickness. It is small so that no edge makes the loss jump.
const FURTHER_ROOM_DB: f32 = 1.4;
/// From the first of these on, the space between two faces begins to count as a room.
const ROOM_BETWEEN_M: [f32; 2] = [0.5, 2.0];
const WALL_DULLING_DB: f32 = 18.0;
pub(super) const DOOR_DB: f32 = 10.0;
const DOOR_DULLING_DB: f32 = 8.0;
/// An edge this near to both ends shadows less, since sound is no ray at that scale.
const SOFTENING_M: f32 = 1.0;
/// Nearer than this, a sound gets no louder.
const NEAREST_M: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Loss {
    pub all_db: f32,
    /// What the highs lose besides.
    pub highs_db: f32,
}

impl Loss {
    pub const ONE_WALL: Self = Self { all_db: WALL_DB, highs_db: WALL_DULLING_DB };

    /// Given where the straight line meets each face, in order.
    pub fn through(faces_m: &[f32]) -> Self {
        let [least_m, most_m] = ROOM_BETWEEN_M;
        let room = |[near_m, far_m]: &[f32; 2]| {
            ((far_m - near_m - least_m) / (most_m - least_m)).clamp(0.0, 1.0)
        };
        let rooms: f32 = faces_m.array_windows().map(room).sum();
        Self { all_db: WALL_DB + FURTHER_ROOM_DB * rooms, ..Self::ONE_WALL }
    }

    /// It goes by the one bend, half way along, that would make the way this long. Unlike the sum
    /// of the real bends, that does not jump when another way becomes the shortest.
    pub fn round(straight_m: f32, length_m: f32, shut_doors: f32) -> Self {
        let cosine = ((straight_m + SOFTENING_M) / (length_m + SOFTENING_M)).min(1.0);
        // Of half the bend. Both curves fit the uniform theory of diffraction to 0.2 dB, at 400 Hz and 4.4 kHz.
        let sine = (1.0 - cosine * cosine).sqrt();
        let spreading_db = 20.0 * libm::log10f((length_m / straight_m.max(NEAREST_M)).max(1.0));
        Self {
            all_db: spreading_db + 5.75 * sine + DOOR_DB * shut_doors,
            highs_db: sine * (14.0 - 5.4 * sine) + DOOR_DULLING_DB * shut_doors,
        }
    }

    /// A length beyond which a way round loses more than this.
    pub fn longest_m(straight_m: f32, all_db: f32) -> f32 {
        let (mut short_m, mut long_m) = (straight_m, straight_m.max(NEAREST_M) * ratio(all_db));
        for _ in 0..4 {
            let middle_m = (short_m + long_m) / 2.0;
            let is_over = Self::round(straight_m, middle_m, 0.0).all_db > all_db;
            *(if is_over { &mut long_m } else { &mut short_m }) = middle_m;
        }
        long_m
    }
}

/// Of two amplitudes, or of the distances at which a sound has them.
pub(crate) fn ratio(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}
