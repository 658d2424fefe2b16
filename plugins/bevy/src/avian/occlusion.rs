//! Muffles characters that are behind something.

use avian3d::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use bevy_reflect::prelude::*;

use crate::character::Footsteps;
use crate::footstep::Footstep;
use crate::hearing::{FootstepListener, FootstepOcclusion, LocalFootsteps};
use crate::rules::RulesInForce;
use crate::space::{Poses, lineage};
use crate::stepping::Sensed;

/// Insert it to have each [`FootstepOcclusion`] set by a ray, from the nearest listener to the character's hip.
///
/// Characters that have just stepped come first, and the rest take turns. Sensors, characters and
/// the body that carries the listener hide nothing.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Resource)]
#[reflect(Resource, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OcclusionRays {
    /// The most rays that are cast in a frame. Default: 16.
    pub per_frame: usize,
    /// How muffled a hidden character is, from 0 to 1. Default: 0.8.
    pub amount: f32,
    /// The layers that hide. Default: all.
    pub walls: LayerMask,
}

impl OcclusionRays {
    /// With this budget of rays for each frame.
    pub const fn per_frame(per_frame: usize) -> Self {
        Self { per_frame, amount: 0.8, walls: LayerMask::ALL }
    }
}

impl Default for OcclusionRays {
    fn default() -> Self {
        Self::per_frame(16)
    }
}

pub(super) fn cast_rays(
    (rays, query, poses): (Res<OcclusionRays>, SpatialQuery, Poses),
    mut steps: MessageReader<Footstep>,
    listeners: Query<Entity, With<FootstepListener>>,
    mut others: Query<
        (Entity, &RulesInForce, Option<&Sensed>, &mut FootstepOcclusion),
        (With<Footsteps>, Without<LocalFootsteps>),
    >,
    (parents, kinds): (Query<&ChildOf>, Query<(Has<Sensor>, Has<Footsteps>)>),
    mut turn: Local<usize>,
) {
    let stepped = steps.read().map(|step| step.entity).filter(|&entity| others.contains(entity));
    let mut chosen: Vec<_> = stepped.collect();
    let count = others.iter().len();
    let turns = rays.per_frame.saturating_sub(chosen.len()).min(count);
    chosen.extend(others.iter().chain(&others).skip(*turn).take(turns).map(|(entity, ..)| entity));
    *turn = (*turn + turns) % count.max(1);

    let filter = SpatialQueryFilter::from_mask(rays.walls);
    for entity in chosen.into_iter().take(rays.per_frame) {
        let Ok((_, rules, sensed, mut occlusion)) = others.get_mut(entity) else { continue };
        let (Some(pose), Some(rules)) = (poses.of(entity), rules.get()) else { continue };
        let leg = rules.leg_length_m() * poses.space.units.units_per_metre();
        let feet = match sensed {
            Some(Sensed::Body(Some(frame))) => frame.get_position().map(Vec3::from),
            _ => None,
        };
        let hip = feet.unwrap_or(pose.translation) + poses.space.up() * leg;
        let ears = listeners.iter().filter_map(|it| Some((it, poses.of(it)?.translation)));
        let nearest = ears.min_by(|a, b| a.1.distance(hip).total_cmp(&b.1.distance(hip)));
        let is_hidden = nearest.is_some_and(|(listener, ear)| {
            let hides = |collider| {
                let is_character = |entity| matches!(kinds.get(entity), Ok((_, true)));
                matches!(kinds.get(collider), Ok((false, _)))
                    && !lineage(collider, &parents).any(is_character)
                    && lineage(listener, &parents).all(|carrier| carrier != collider)
            };
            Dir3::new_and_length(hip - ear).is_ok_and(|(way, length)| {
                query.cast_ray_predicate(ear, way, length, true, &filter, &hides).is_some()
            })
        });
        occlusion.set_if_neq(FootstepOcclusion(if is_hidden { rays.amount } else { 0.0 }));
    }
}
