use super::Surface;
use crate::accessors::setters;

/// What changes the sound of a step, and never a decision: the parts of a [`Frame`](crate::Frame) that an
/// [`Event`](crate::Event) does not carry. `Engine::set_surroundings` takes it, for events that are played.
///
/// ```
/// use footpace::{Surface, Surroundings};
///
/// let rainy_verge = Surroundings::default().wetness(0.8).second_surface(Surface::GRASS, 0.3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Surroundings {
    /// With its weight.
    pub(crate) second_surface: Option<(Surface, f32)>,
    pub(crate) wetness: f32,
    pub(crate) foliage: f32,
}

impl Surroundings {
    pub(crate) const PLAIN: Self = Self { second_surface: None, wetness: 0.0, foliage: 0.0 };

    setters! {
        /// How wet the ground is, from 0 to 1.
        wetness(share: f32) => wetness = share;
        /// How thick the foliage is, from 0 to 1.
        foliage(share: f32) => foliage = share;
    }

    /// A second surface underfoot, with its share of the sound from 0 to 1.
    pub fn second_surface(self, surface: Surface, weight: f32) -> Self {
        Self { second_surface: Some((surface, weight)), ..self }
    }

    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.second_surface.is_none() && self.wetness == 0.0 && self.foliage == 0.0
    }
}
