//! Muffles characters that are behind something.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::{Dir3, Ray3d};

use super::interface::FootstepPhysics;
use super::rays::OcclusionRays;
use crate::character::{FootstepState, Footsteps};
use crate::footstep::Footstep;
use crate::hearing::{FootstepListener, FootstepOcclusion, LocalFootsteps};
use crate::level::FootstepLevel;
use crate::rules::RulesInForce;
use crate::space::Poses;

type Other =
    (Entity, &'static RulesInForce, &'static FootstepState, &'static mut FootstepOcclusion);

#[derive(SystemParam)]
pub(super) struct Occluding<'w, 's> {
    rays: Res<'w, OcclusionRays>,
    level: Res<'w, FootstepLevel>,
    poses: Poses<'w, 's>,
    steps: MessageReader<'w, 's, Footstep>,
    listeners: Query<'w, 's, Entity, With<FootstepListener>>,
    others: Query<'w, 's, Other, (With<Footsteps>, Without<LocalFootsteps>)>,
    characters: Query<'w, 's, (), With<Footsteps>>,
    turn: Local<'s, usize>,
}

impl Occluding<'_, '_> {
    pub fn run(&mut self, physics: &dyn FootstepPhysics) {
        let Self { rays, level, poses, steps, listeners, others, characters, turn } = self;
        let stepped = steps.read().map(|step| step.entity).filter(|&it| others.contains(it));
        let mut chosen: Vec<_> = stepped.collect();
        let count = others.iter().len();
        let turns = rays.per_frame.saturating_sub(chosen.len()).min(count);
        chosen.extend(others.iter().chain(&*others).skip(**turn).take(turns).map(|it| it.0));
        **turn = (**turn + turns) % count.max(1);

        for entity in chosen.into_iter().take(rays.per_frame) {
            let Ok((_, rules, state, mut occlusion)) = others.get_mut(entity) else { continue };
            let (Some(pose), Some(rules)) = (poses.of(entity), rules.get()) else { continue };
            let leg = rules.leg_length_m() * poses.space.units.units_per_metre();
            let feet =
                pose.translation + state.senses.as_ref().map(|it| it.to_feet).unwrap_or_default();
            let hip = if poses.space.is_top_down() { feet } else { feet + poses.space.up() * leg };
            let ears = listeners.iter().filter_map(|it| Some((it, poses.of(it)?.translation)));
            let nearest = ears.min_by(|a, b| a.1.distance(hip).total_cmp(&b.1.distance(hip)));
            // A level does this better, and both would muffle twice.
            let nearest = nearest.filter(|_| level.with_walls().is_none());
            let is_hidden = nearest.is_some_and(|(listener, ear)| {
                let hides = |collider| {
                    !physics.is_sensor(collider)
                        && physics.is_wall(collider)
                        && !poses.lineage(collider).any(|it| characters.contains(it))
                        && poses.lineage(listener).all(|carrier| carrier != collider)
                };
                Dir3::new_and_length(hip - ear).is_ok_and(|(way, length)| {
                    physics.cast_ray(Ray3d::new(ear, way), length, &hides).is_some()
                })
            });
            occlusion.set_if_neq(FootstepOcclusion(if is_hidden { rays.amount } else { 0.0 }));
        }
    }
}
