//! What a frame says that changes only the sound, and never a decision.

use super::Surface;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Surroundings {
    /// With its weight.
    pub second_surface: Option<(Surface, f32)>,
    pub wetness: f32,
    pub foliage: f32,
}

impl Surroundings {
    pub const PLAIN: Self = Self { second_surface: None, wetness: 0.0, foliage: 0.0 };

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.second_surface.is_none() && self.wetness == 0.0 && self.foliage == 0.0
    }

    /// The name of a value that is not from 0 to 1.
    #[inline]
    pub fn out_of_range(&self) -> Option<&'static str> {
        let weight = self.second_surface.map_or(0.0, |(_, weight)| weight);
        [("second_weight", weight), ("wetness", self.wetness), ("foliage", self.foliage)]
            .into_iter()
            .find_map(|(name, share)| (!(0.0..=1.0).contains(&share)).then_some(name))
    }
}
