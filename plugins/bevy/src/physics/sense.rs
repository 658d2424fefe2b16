//! Finds what physics shows of each character whose turn it is.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::{StaticSystemParam, SystemParam};
use bevy_math::{Quat, Vec3};

use super::body::Body;
use super::ground::Probe;
use super::interface::FootstepPhysics;
use super::look::Look;
use crate::character::{FootstepState, Footsteps};
use crate::footing::Footing;
use crate::mistakes::FootstepMistakes;
use crate::motion::{Follower, Turnout};
use crate::rules::{BodySize, RulesInForce};
use crate::skeleton::Limbs;
use crate::stance::{Locomotion, Stance};
use crate::surfaces::Surfaces;
use crate::watch::name_scale;

/// A collider that is outside this, for a person, is in some other unit.
const PLAUSIBLE_HEIGHT_M: std::ops::Range<f32> = 0.1..15.0;
/// Longer than a dash through the air.
const HOVERING_S: f32 = 1.0;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Character {
    entity: Entity,
    rules: &'static RulesInForce,
    footing: &'static Footing,
    stance: &'static Stance,
    follower: &'static Follower,
    state: &'static mut FootstepState,
    limbs: Option<&'static mut Limbs>,
}

#[derive(SystemParam)]
pub(super) struct Sensing<'w, 's> {
    surfaces: Surfaces<'w, 's>,
    characters: Query<'w, 's, Character, With<Footsteps>>,
    all: Query<'w, 's, (), With<Footsteps>>,
    mistakes: ResMut<'w, FootstepMistakes>,
}

impl Sensing<'_, '_> {
    pub fn run(&mut self, physics: &dyn FootstepPhysics) {
        let Self { surfaces, characters, all, mistakes } = self;
        let (space, physics_speed) = (&*surfaces.poses.space, physics.speed());
        for mut character in characters {
            let (entity, due) = (character.entity, character.follower.due);
            let (Some(due), Some(rules)) = (due, character.rules.get()) else { continue };
            let Some(pose) = surfaces.poses.of(entity) else { continue };
            let pose = pose.with_translation(due.position);
            let up = character.footing.up_in(space);
            let metre = space.units.units_per_metre() * BodySize::ratio_in(rules);
            let body =
                Body::of(physics, entity, pose, if space.is_top_down() { Vec3::Y } else { *up });
            let is_slowed = body.as_ref().is_some_and(|it| it.is_simulated || physics_speed == 0.0);
            let speed = if is_slowed { physics_speed } else { 1.0 };
            character.state.findings().speed = Some(speed);
            if speed == 0.0 {
                continue;
            }
            let mut found = *character.state.findings();
            found.ground_velocity /= speed;
            let carrier = character.follower.riding.as_ref().and_then(|it| it.carrier);
            let mut own = surfaces.poses.lineage(entity).take_while(|&it| Some(it) != carrier);
            let owner =
                own.find(|&it| body.is_some() || physics.body(it, Quat::IDENTITY).is_some());
            let mut look = Look {
                probe: Probe {
                    physics,
                    surfaces,
                    entity,
                    body: owner.unwrap_or(entity),
                    up,
                    metre,
                },
                dt_s: due.dt_s as f32 * speed,
                physics_speed: physics_speed / speed,
                is_a_character: &|it| surfaces.poses.lineage(it).any(|it| all.contains(it)),
                senses: character.state.senses(),
                found: &mut found,
                mistakes,
            };
            match &body {
                _ if space.is_top_down() => look.down_at(body.as_ref(), due.position),
                Some(body) => look.at_body(body),
                None => look.at_point(due.position),
            }
            if let Some(limbs) = character.limbs.as_mut().filter(|_| !space.is_top_down()) {
                limbs.all.iter_mut().for_each(|limb| look.under_foot(limb));
            }
            *character.state.findings() = found;

            let Some(body) = body else { continue };
            let senses = character.state.senses();
            if !PLAUSIBLE_HEIGHT_M.contains(&(2.0 * body.half_height / metre)) {
                let height_m = 2.0 * body.half_height / space.units.units_per_metre();
                name_scale(mistakes, space, || format!("{entity} is {height_m:.2} m tall"));
            }
            if character.footing.grounded.is_some()
                || character.stance.locomotion != Locomotion::OnFoot
            {
                senses.hovered_s = 0.0;
            } else if senses.hovered_s > HOVERING_S {
                mistakes.name("no ground", || {
                    format!(
                        "{entity} makes no steps, since it moves with no collider under it that its \
                         layers meet. Set Footing::grounded if it walks, or Locomotion::Off if it flies"
                    )
                });
            }
        }
    }
}

pub(super) fn place<P>(
    physics: StaticSystemParam<P>,
    characters: Query<(Entity, &mut Follower)>,
    mut turnout: ResMut<Turnout>,
) where
    P: for<'w, 's> SystemParam<Item<'w, 's>: FootstepPhysics>,
{
    for (entity, mut follower) in characters {
        follower.placed = physics.position(entity);
        turnout.anyone_placed |= follower.placed.is_some();
    }
}
