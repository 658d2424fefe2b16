use super::vector::Vector;

/// The settings of the clean-up, which the rules' table describes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CleanupSettings {
    pub check_velocity: bool,
    pub follow_share: f32,
    pub trust_first_velocity: bool,
    pub smooth_positions: bool,
    pub window_s: f32,
    pub noise_m: f32,
    /// How long it takes a body at rest to be at home in a new place.
    pub settling_s: f32,
    pub jitter_s: f32,
    pub longest_gap_s: f32,
    pub detect_teleports: bool,
    pub teleport_m_per_s: f32,
    pub gravity_m_per_s2: f32,
}

impl CleanupSettings {
    /// A little under the window, so that rounded frame times do not add a frame to it.
    pub(super) fn short_span_s(&self) -> f32 {
        self.window_s * 0.96
    }

    /// What the window grows to when positions come unevenly.
    pub(super) fn long_span_s(&self) -> f32 {
        self.short_span_s() * 4.0
    }

    pub(super) fn shortest_segment_s(&self) -> f32 {
        self.short_span_s() / 3.0
    }

    /// A distance that even a bad moment of noise does not reach.
    pub(super) fn beyond_noise_m(&self) -> f32 {
        self.noise_m * 2.5
    }

    /// Whether a move made in one go could be from one tile to the next.
    pub(super) fn is_tile(&self, metres: f32) -> bool {
        metres > self.beyond_noise_m() && metres < self.teleport_m_per_s * self.window_s
    }

    /// How long a position may repeat after a move of this length, with the walk still going on.
    pub(super) fn longest_wait_s(&self, metres: f32) -> f32 {
        self.longest_gap_s * if self.is_tile(metres) { 2.5 } else { 1.0 }
    }

    /// How far a body that shakes within the noise gets from any one point of its way.
    #[inline]
    pub(super) fn tether_m(&self) -> f32 {
        self.noise_m * 1.5
    }

    /// The longest that a body that shakes goes one way.
    pub(super) fn swing_s(&self) -> f32 {
        self.window_s * 1.7
    }

    /// Whether a body in flight at this velocity cannot have made this move in this time.
    pub fn is_teleport(&self, moved_m: [f32; 3], velocity: [f32; 3], seconds: f32) -> bool {
        let (moved_m, velocity) = (Vector(moved_m), Vector(velocity));
        // It may have been stopped at once, or the last position may have been an old one.
        let flown_s = moved_m.dot(velocity) / velocity.dot(velocity).max(f32::MIN_POSITIVE);
        let off_course_m = moved_m - velocity * flown_s.min(seconds + self.longest_gap_s).max(0.0);
        let reach_m = self.teleport_m_per_s * seconds + 2.0 * self.beyond_noise_m();
        self.detect_teleports && off_course_m.length() > reach_m
    }
}
