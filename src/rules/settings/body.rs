use super::values::Settings;

/// How a character compares with a person. Lengths scale with its size, and times and speeds with
/// the square root, which keeps its gait the same under the same gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub size: f32,
    pub time_scale: f32,
    /// The time scale, and what fitting to another run speed has made of it.
    pub speed_scale: f32,
    pub has_four_legs: bool,
    walk_steps_per_s: f32,
    /// The cadence rises as this power of the speed.
    exponent: f32,
}

impl Body {
    pub const LEG_LENGTH_M: f32 = 0.9;
    pub const WALK_M_PER_S: f32 = 1.4;
    const RUN_M_PER_S: f32 = 5.0;

    pub(super) fn of(settings: &Settings) -> Self {
        let size = settings.leg_length_m / Self::LEG_LENGTH_M;
        let time_scale = size.sqrt();
        let rise = settings.run_steps_per_minute / settings.walk_steps_per_minute;
        Self {
            size,
            time_scale,
            speed_scale: time_scale * settings.run_speed_m_per_s / Self::RUN_M_PER_S,
            has_four_legs: settings.legs == 4,
            walk_steps_per_s: settings.walk_steps_per_minute / (60.0 * time_scale),
            exponent: libm::log2f(rise) / libm::log2f(Self::RUN_M_PER_S / Self::WALK_M_PER_S),
        }
    }

    /// On two legs, at the speed that a person would have.
    #[inline]
    pub fn steps_per_s(&self, speed_m_per_s: f32) -> f32 {
        let octaves = libm::log2f(speed_m_per_s / Self::WALK_M_PER_S);
        self.walk_steps_per_s * libm::exp2f(self.exponent * octaves)
    }
}
