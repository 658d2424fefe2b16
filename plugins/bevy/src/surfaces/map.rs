//! Many surfaces on one entity.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, Rect, UVec2, Vec2, Vec3};
use bevy_reflect::prelude::*;
use bevy_transform::prelude::*;

use super::material::GroundMaterial;

/// Many surfaces for one collider. Put it on the collider or an ancestor. Scenes leave it out.
///
/// Where no collider says what the ground is, as in a game with no physics, the map that lies
/// under the feet does. Where a map is silent, its entity's
/// [`FootstepSurface`](crate::FootstepSurface) or name counts, and then its ancestors'.
///
/// Tiles and weights lie in the entity's own X and Z, or X and Y in a 2D game or where Z is up.
#[derive(Clone, Component, Reflect)]
#[reflect(opaque, Clone, Debug)]
#[require(Transform)]
pub struct SurfaceMap(Arc<Lookup>);

/// Gives each material at a spot, or says what is wrong with the map.
type Lookup =
    dyn Fn(&GroundSpot, &mut dyn FnMut(&GroundMaterial)) -> Result<(), String> + Send + Sync;

/// Where a foot is, for [`SurfaceMap::from_fn`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroundSpot {
    /// In the world.
    pub point: Vec3,
    /// In the space of the map's entity, along the two axes that tiles lie in.
    pub on_map: Vec2,
    /// The collider's triangle, segment or part, if it has several.
    pub part: Option<u32>,
}

impl SurfaceMap {
    /// A material for each triangle of a trimesh, segment of a polyline or part of a compound, in the collider's order.
    ///
    /// ```
    /// # use bevy_footpace::prelude::*;
    /// let (names, of_triangles) = (["OakPlanks", "Cobbles"], [0, 0, 1, 1]);
    /// SurfaceMap::triangles(of_triangles.map(|index| names[index]));
    /// ```
    pub fn triangles(materials: impl IntoIterator<Item = impl Into<GroundMaterial>>) -> Self {
        let materials: Vec<_> =
            shared(materials.into_iter().map(|it| ((), it))).map(|it| it.1).collect();
        Self(Arc::new(move |spot, found| {
            let Some(part) = spot.part else { return Ok(()) };
            let count = materials.len();
            let too_few =
                || format!("it has {count} materials, and its collider a triangle {part}");
            materials.get(part as usize).map(found).ok_or_else(too_few)
        }))
    }

    /// A material for each tile that has one. `first` is where the tile (0, 0) lies.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_footpace::prelude::*;
    /// let tiles = [(IVec2::new(0, 0), Surface::GRASS), (IVec2::new(1, 0), Surface::WOOD)];
    /// SurfaceMap::tiles(Rect::new(0.0, 0.0, 16.0, 16.0), tiles);
    /// ```
    pub fn tiles(
        first: Rect,
        tiles: impl IntoIterator<Item = (IVec2, impl Into<GroundMaterial>)>,
    ) -> Self {
        let tiles: HashMap<_, _> = shared(tiles).collect();
        Self(Arc::new(move |spot, found| {
            let tile = share_of(first, spot.on_map)?.floor().as_ivec2();
            tiles.get(&tile).into_iter().for_each(found);
            Ok(())
        }))
    }

    /// A terrain's layers, each with a grid of weights, row by row from `area.min` to `area.max`.
    ///
    /// The heaviest surface is the step's, and the next is mixed in as its second surface.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_footpace::prelude::*;
    /// let layers = [("Grass", vec![1.0, 0.0, 1.0, 0.0]), ("Snow", vec![0.0, 1.0, 0.0, 1.0])];
    /// SurfaceMap::weights(Rect::new(-50.0, -50.0, 50.0, 50.0), UVec2::new(2, 2), layers);
    /// ```
    pub fn weights(
        area: Rect,
        grid: UVec2,
        layers: impl IntoIterator<Item = (impl Into<GroundMaterial>, Vec<f32>)>,
    ) -> Self {
        let layers: Vec<(GroundMaterial, _)> =
            layers.into_iter().map(|(material, weights)| (material.into(), weights)).collect();
        let (width, count) = (grid.x as usize, grid.as_u64vec2().element_product());
        Self(Arc::new(move |spot, found| {
            let mut lengths = layers.iter().map(|it| it.1.len() as u64);
            if let Some(length) = lengths.find(|&it| it != count || it == 0) {
                return Err(format!("a layer has {length} weights, for a grid of {grid}"));
            }
            let share = share_of(area, spot.on_map)?;
            if share != share.clamp(Vec2::ZERO, Vec2::ONE) {
                return Ok(());
            }
            let last = grid.saturating_sub(UVec2::ONE);
            let at = share * last.as_vec2();
            let [low, high] = [at.floor(), at.ceil()].map(|it| it.as_uvec2().min(last));
            for (material, weights) in &layers {
                let [near, far] = [low.y, high.y].map(|row| {
                    let [a, b] =
                        [low.x, high.x].map(|it| weights[row as usize * width + it as usize]);
                    a + (b - a) * at.x.fract()
                });
                let weight = material.weight * (near + (far - near) * at.y.fract());
                found(&GroundMaterial { weight, ..material.clone() });
            }
            Ok(())
        }))
    }

    /// A function of your own, which gives no material, one, or several with weights.
    ///
    /// ```
    /// # use bevy_footpace::prelude::*;
    /// SurfaceMap::from_fn(|spot| (spot.point.y > 900.0).then_some(Surface::SNOW));
    /// SurfaceMap::from_fn(|spot| [("Grass", 1.0), ("Mud", spot.on_map.x / 10.0)]);
    /// ```
    pub fn from_fn<I: IntoIterator<Item: Into<GroundMaterial>>>(
        materials_at: impl Fn(GroundSpot) -> I + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(move |spot, found| {
            materials_at(*spot).into_iter().for_each(|material| found(&material.into()));
            Ok(())
        }))
    }

    pub(super) fn look_up(
        &self,
        spot: &GroundSpot,
        found: &mut dyn FnMut(&GroundMaterial),
    ) -> Result<(), String> {
        self.0(spot, found)
    }
}

/// From 0 at the rectangle's least corner to 1 at its greatest.
fn share_of(area: Rect, point: Vec2) -> Result<Vec2, String> {
    match area.size().cmpgt(Vec2::ZERO).all() {
        true => Ok((point - area.min) / area.size()),
        false => Err(format!("its rectangle has a size of {}", area.size())),
    }
}

/// Neighbours that are alike share one copy of the name.
fn shared<K>(
    entries: impl IntoIterator<Item = (K, impl Into<GroundMaterial>)>,
) -> impl Iterator<Item = (K, GroundMaterial)> {
    entries.into_iter().scan(None, |last: &mut Option<GroundMaterial>, (key, material)| {
        let material = material.into();
        last.take_if(|last| *last != material);
        Some((key, last.get_or_insert(material).clone()))
    })
}

impl std::fmt::Debug for SurfaceMap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SurfaceMap").finish_non_exhaustive()
    }
}
