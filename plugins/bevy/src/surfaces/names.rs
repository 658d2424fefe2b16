//! Surfaces by the names that an editor gave.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::Surface;

use crate::footing::FootstepSurface;
use crate::mistakes::FootstepMistakes;

/// Surfaces by an entity's `Name`, and by the materials' names in a [`SurfaceMap`](crate::SurfaceMap).
///
/// A collider is asked first and then each ancestor, for a [`FootstepSurface`] and then for its name.
/// A material that has the very name of a built-in surface needs no entry.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// // Bevy names a glTF mesh by its material too, as in `Floor.OakPlanks`.
/// App::new().insert_resource(SurfaceNames::new([("plank", Surface::WOOD), ("lawn", Surface::GRASS)]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
#[type_path = "bevy_footpace::avian::surfaces"] // As scenes have it.
#[non_exhaustive]
pub struct SurfaceNames {
    /// A part of a name, in any ASCII letter case, and its surface. The longest that matches counts.
    pub parts: Vec<(String, FootstepSurface)>,
    /// For ground that nothing names. Default: concrete.
    pub otherwise: FootstepSurface,
}

impl SurfaceNames {
    /// A table of these [parts](SurfaceNames::parts).
    pub fn new(
        parts: impl IntoIterator<Item = (impl Into<String>, impl Into<FootstepSurface>)>,
    ) -> Self {
        let parts = parts.into_iter().map(|(part, surface)| (part.into(), surface.into()));
        Self { parts: parts.collect(), ..Self::default() }
    }

    pub(super) fn of_material(
        &self,
        name: &str,
        mistakes: &mut FootstepMistakes,
    ) -> Option<Surface> {
        let is_listed = self.parts.iter().any(|(part, _)| part.eq_ignore_ascii_case(name));
        let mut built_in = Surface::BUILT_IN.iter().copied().filter(|_| !is_listed);
        built_in
            .find(|it| it.name().eq_ignore_ascii_case(name))
            .or_else(|| self.find(name).unwrap_or(&self.otherwise).read(mistakes))
    }

    pub(super) fn find(&self, name: &str) -> Option<&FootstepSurface> {
        let is_in_name = |part: &str| {
            let mut places = name.as_bytes().windows(part.len().max(1));
            places.any(|place| place.eq_ignore_ascii_case(part.as_bytes()))
        };
        let found = self.parts.iter().filter(|(part, _)| is_in_name(part));
        found.max_by_key(|(part, _)| part.len()).map(|(_, surface)| surface)
    }
}
