use super::values::Settings;

const SPANS: usize = 32;

/// How a character compares with a person. Lengths scale with its size, and times and speeds with
/// the square root, which keeps its gait the same under the same gravity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Body {
    pub size: f32,
    pub time_scale: f32,
    /// The time scale, and what fitting to another run speed has made of it.
    pub speed_scale: f32,
    pub legs: u8,
    pub leg: Leg,
    /// The cadence is a power of the speed, which would be a sixth of a frame's cost to work out.
    /// These are at even steps of the speed's square root, where the curve is nearly straight.
    steps_per_s: [f32; SPANS + 1],
}

/// What feet are measured by. Under the shooter rules nothing else has a size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leg {
    pub length_m: f32,
    pub time_scale: f32,
    pub per_time_scale: f32,
    /// Turns a speed into legs in a person's second.
    pub per_m_per_s: f32,
}

impl Leg {
    fn of(length_m: f32) -> Self {
        let time_scale = (length_m / Body::LEG_LENGTH_M).sqrt();
        let (per_time_scale, per_m_per_s) = (time_scale.recip(), time_scale / length_m);
        Self { length_m, time_scale, per_time_scale, per_m_per_s }
    }
}

impl Body {
    pub const LEG_LENGTH_M: f32 = 0.9;
    pub const WALK_M_PER_S: f32 = 1.4;
    const RUN_M_PER_S: f32 = 5.0;
    /// The speed of a step at its surface's loud volume, beyond which the cadence rises no more either.
    pub const TOP_M_PER_S: f32 = 10.0;

    pub(super) fn of(settings: &Settings) -> Self {
        let size =
            if settings.natural_rules { settings.leg_length_m / Self::LEG_LENGTH_M } else { 1.0 };
        let time_scale = size.sqrt();
        let rise = settings.run_steps_per_minute / settings.walk_steps_per_minute;
        let exponent = libm::log2f(rise) / libm::log2f(Self::RUN_M_PER_S / Self::WALK_M_PER_S);
        let at_knot = |knot: usize| {
            let speed_m_per_s = Self::TOP_M_PER_S * (knot * knot) as f32 / (SPANS * SPANS) as f32;
            settings.walk_steps_per_minute / (60.0 * time_scale)
                * libm::powf(speed_m_per_s / Self::WALK_M_PER_S, exponent)
        };
        Self {
            size,
            time_scale,
            speed_scale: time_scale * settings.run_speed_m_per_s / Self::RUN_M_PER_S,
            legs: settings.legs,
            leg: Leg::of(settings.leg_length_m),
            steps_per_s: std::array::from_fn(at_knot),
        }
    }

    /// On two legs, at the speed that a person would have, up to the top one.
    #[inline]
    pub fn steps_per_s(&self, speed_m_per_s: f32) -> f32 {
        let place = speed_m_per_s.sqrt() * (SPANS as f32 / Self::TOP_M_PER_S.sqrt());
        let knot = (place as u8).min(SPANS as u8 - 1);
        let (low, high) =
            (self.steps_per_s[usize::from(knot)], self.steps_per_s[usize::from(knot) + 1]);
        low + (high - low) * (place - f32::from(knot))
    }
}
