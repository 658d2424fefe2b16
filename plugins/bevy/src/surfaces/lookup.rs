//! Which surface an entity has at a point.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use footpace::Surface;

use super::map::{GroundSpot, SurfaceMap};
use super::material::Kind;
use super::names::SurfaceNames;
use crate::footing::FootstepSurface;
use crate::mistakes::FootstepMistakes;
use crate::space::Poses;

/// Seen from the side, feet are on a tile's edge, so a map is read this far below them.
const DEPTH_M: f32 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Underfoot {
    pub first: Surface,
    /// With its share of the sound.
    pub second: Option<(Surface, f32)>,
}

#[derive(SystemParam)]
pub(crate) struct Surfaces<'w, 's> {
    pub poses: Poses<'w, 's>,
    names: Res<'w, SurfaceNames>,
    labels: Query<'w, 's, (Option<&'static FootstepSurface>, Option<&'static Name>)>,
    maps: Query<'w, 's, (Entity, &'static SurfaceMap)>,
}

impl Surfaces<'_, '_> {
    /// The nearest of an entity and its ancestors to say anything, and the one surface that it names.
    pub fn namer_of(&self, entity: Entity) -> Option<(Entity, Option<&FootstepSurface>)> {
        self.poses.lineage(entity).find_map(|it| {
            let label = self.label_on(it);
            (label.is_some() || self.maps.contains(it)).then_some((it, label))
        })
    }

    /// By a component, and not by a name that may mean something else.
    pub fn is_marked(&self, entity: Entity) -> bool {
        matches!(self.labels.get(entity), Ok((Some(_), _))) || self.maps.contains(entity)
    }

    pub fn has_maps(&self) -> bool {
        !self.maps.is_empty()
    }

    /// What an entity or an ancestor says. `part` is asked only for a map.
    pub fn of(
        &self,
        entity: Entity,
        point: Vec3,
        part: &dyn Fn() -> Option<u32>,
        mistakes: &mut FootstepMistakes,
    ) -> Option<Underfoot> {
        self.poses.lineage(entity).find_map(|it| {
            let map = self.maps.get(it).ok();
            map.and_then(|map| self.on_map(map, point, part(), mistakes)).or_else(|| {
                Some(Underfoot { first: self.label_on(it)?.read(mistakes)?, second: None })
            })
        })
    }

    /// Of all maps that cover a point, the one that is drawn on top, or in 3D the nearest in height.
    pub fn on_any_map(&self, point: Vec3, mistakes: &mut FootstepMistakes) -> Option<Underfoot> {
        let covering = self.maps.iter().filter_map(|map| {
            let underfoot = self.on_map(map, point, None, mistakes)?;
            let (space, origin) = (&self.poses.space, self.poses.with_depth(map.0)?.translation);
            let depth =
                if space.is_flat { -origin.z } else { (point - origin).dot(space.up()).abs() };
            Some((depth, underfoot))
        });
        covering.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    pub fn otherwise(&self, mistakes: &mut FootstepMistakes) -> Option<Underfoot> {
        Some(Underfoot { first: self.names.otherwise.read(mistakes)?, second: None })
    }

    fn label_on(&self, entity: Entity) -> Option<&FootstepSurface> {
        let (surface, name) = self.labels.get(entity).ok()?;
        surface.or_else(|| self.names.find(name?))
    }

    fn on_map(
        &self,
        (entity, map): (Entity, &SurfaceMap),
        point: Vec3,
        part: Option<u32>,
        mistakes: &mut FootstepMistakes,
    ) -> Option<Underfoot> {
        let (space, pose) = (&self.poses.space, self.poses.of(entity).unwrap_or_default());
        let below = point - space.up() * DEPTH_M * space.units.units_per_metre();
        let local = pose.rotation.inverse() * (below - pose.translation) / pose.scale;
        let spot = GroundSpot { point, on_map: space.on_a_map(local), part };
        // Two layers of one surface count together.
        let mut weights = Vec::<(Surface, f32)>::new();
        let result = map.look_up(&spot, &mut |material| {
            let surface = match &*material.kind {
                Kind::Surface(surface) => Some(*surface),
                Kind::Named(name) => self.names.of_material(name, mistakes),
            };
            let Some(surface) = surface.filter(|_| material.weight > 0.0) else { return };
            match weights.iter_mut().find(|it| it.0 == surface) {
                Some((_, weight)) => *weight += material.weight,
                None => weights.push((surface, material.weight)),
            }
        });
        if let Err(cause) = result {
            mistakes.name("bad map", || format!("{entity}'s SurfaceMap is wrong: {cause}"));
        }
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        let &(first, most) = weights.first()?;
        Some(Underfoot {
            first,
            second: weights.get(1).map(|&(it, less)| (it, less / (most + less))),
        })
    }
}
