/// The settings of the clean-up, which the rules' table describes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CleanupSettings {
    pub check_velocity: bool,
    pub follow_share: f32,
    pub trust_first_velocity: bool,
    pub smooth_positions: bool,
    pub window_s: f32,
    pub noise_m: f32,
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
}
