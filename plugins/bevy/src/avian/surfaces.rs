//! Which surface a collider has.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_reflect::prelude::*;

use crate::footing::FootstepSurface;
use crate::space::lineage;

/// Surfaces by an entity's `Name`, for levels made in an editor.
///
/// A collider is asked first and then each ancestor, for a [`FootstepSurface`] and then for its name.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// // Bevy names a glTF mesh by its material too, as in `Floor.OakPlanks`.
/// App::new().insert_resource(SurfaceNames::new([("plank", Surface::WOOD), ("lawn", Surface::GRASS)]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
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

    fn find(&self, name: &str) -> Option<&FootstepSurface> {
        let is_in_name = |part: &str| {
            let mut places = name.as_bytes().windows(part.len().max(1));
            places.any(|place| place.eq_ignore_ascii_case(part.as_bytes()))
        };
        let found = self.parts.iter().filter(|(part, _)| is_in_name(part));
        found.max_by_key(|(part, _)| part.len()).map(|(_, surface)| surface)
    }
}

#[derive(SystemParam)]
pub(super) struct Surfaces<'w, 's> {
    names: Res<'w, SurfaceNames>,
    labels: Query<'w, 's, (Option<&'static FootstepSurface>, Option<&'static Name>)>,
    pub parents: Query<'w, 's, &'static ChildOf>,
}

impl Surfaces<'_, '_> {
    pub fn label_of(&self, collider: Entity) -> Option<&FootstepSurface> {
        lineage(collider, &self.parents).find_map(|entity| {
            let (surface, name) = self.labels.get(entity).ok()?;
            surface.or_else(|| self.names.find(name?))
        })
    }

    pub fn of_ground(&self, collider: Entity) -> &FootstepSurface {
        self.label_of(collider).unwrap_or(&self.names.otherwise)
    }
}
