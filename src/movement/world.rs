use crate::accessors::getters;
use crate::enumeration::enumeration;

/// The game's unit of length and its axes. Frames, listeners and events are all in this world.
///
/// ```
/// use footpace::{Axis, World};
///
/// let centimetres = World::METRIC.with_units_per_metre(100.0).with_up(Axis::Z).left_handed();
/// let top_down_pixels = World::TOP_DOWN_2D.with_units_per_metre(32.0);
/// assert_eq!(centimetres.up(), top_down_pixels.up());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub(crate) units_per_metre: f32,
    pub(crate) up: Axis,
    pub(crate) left_handed: bool,
}

enumeration! {
    /// The direction that is up.
    pub enum Axis {
        /// +Y.
        Y "y",
        /// +Z.
        Z "z",
        /// −Y, as in screen coordinates.
        NegativeY "negative_y",
    }
}

impl World {
    /// Metres, Y up, right-handed, as in Bevy and Godot. The default.
    pub const METRIC: Self = Self { units_per_metre: 1.0, up: Axis::Y, left_handed: false };
    /// Source units (40 to the metre), Z up, right-handed.
    pub const SOURCE: Self = Self { units_per_metre: 40.0, up: Axis::Z, left_handed: false };
    /// A 2D game seen from above: `[x, y, 0]` is the floor.
    ///
    /// If Y points down the screen, the axes are [left-handed](World::left_handed).
    pub const TOP_DOWN_2D: Self = Self::METRIC.with_up(Axis::Z);
    /// A 2D game seen from the side: `[x, y, 0]` with Y up. For Y down, add `with_up(Axis::NegativeY)`.
    pub const SIDE_ON_2D: Self = Self::METRIC;

    const UNITS_PER_METRE: std::ops::RangeInclusive<f32> = 1e-3..=1e6;
    pub(crate) const INVALID_UNIT: &str = "units_per_metre must lie between 0.001 and 1,000,000";

    /// The same axes with another unit: 100 for centimetres, or a 2D game's pixels per metre.
    ///
    /// # Panics
    ///
    /// Unless it lies between 0.001 and 1,000,000.
    #[must_use]
    pub const fn with_units_per_metre(mut self, units_per_metre: f32) -> Self {
        assert!(Self::is_valid_unit(units_per_metre), "{}", Self::INVALID_UNIT);
        self.units_per_metre = units_per_metre;
        self
    }

    pub(crate) const fn is_valid_unit(units_per_metre: f32) -> bool {
        units_per_metre >= *Self::UNITS_PER_METRE.start()
            && units_per_metre <= *Self::UNITS_PER_METRE.end()
    }

    /// The same unit with another up axis.
    #[must_use]
    pub const fn with_up(mut self, up: Axis) -> Self {
        self.up = up;
        self
    }

    /// Left-handed axes. This only decides which side of a listener is its right.
    #[must_use]
    pub const fn left_handed(mut self) -> Self {
        self.left_handed = true;
        self
    }

    getters! {
        /// How many of the world's units make a metre.
        units_per_metre -> f32 = units_per_metre;
        /// The up axis.
        up -> Axis = up;
        /// Whether the axes are left-handed.
        is_left_handed -> bool = left_handed;
    }
}

impl Default for World {
    fn default() -> Self {
        Self::METRIC
    }
}
