//! The surface where physics has found no ground.

use bevy_ecs::prelude::*;

use super::lookup::Surfaces;
use crate::character::FootstepState;
use crate::mistakes::FootstepMistakes;
use crate::motion::Follower;
use crate::skeleton::Limbs;

type Character<'a> = (&'a Follower, &'a mut FootstepState, Option<&'a mut Limbs>);

pub(crate) fn name_the_rest(
    surfaces: Surfaces,
    mut characters: ParamSet<(Query<Character>, Query<Character, With<ChildOf>>)>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let has_maps = surfaces.has_maps();
    let name =
        |(follower, mut state, limbs): (&Follower, Mut<FootstepState>, Option<Mut<Limbs>>)| {
            let Some(due) = follower.due else { return };
            let found = state.findings();
            if found.underfoot.is_some() || found.is_in_the_air {
                return;
            }
            let carrier = follower.riding.as_ref().and_then(|it| it.carrier);
            let is_carried = found.ground_velocity.length_squared() > 0.0;
            let mut under = |point| {
                let on_carrier =
                    carrier.and_then(|it| surfaces.of(it, point, &|| None, &mut mistakes));
                // A level's root is a carrier too, and says less than the maps in it.
                match is_carried {
                    true if on_carrier.is_some() => on_carrier,
                    _ => surfaces.on_any_map(point, &mut mistakes).or(on_carrier),
                }
                .or_else(|| has_maps.then(|| surfaces.otherwise(&mut mistakes))?)
            };
            for limb in limbs.into_iter().flat_map(|it| &mut it.into_inner().all) {
                let Some(place) = limb.place else { continue };
                limb.sole.surface = under(place).map(|it| it.first);
            }
            found.underfoot = under(found.feet.unwrap_or(due.position));
        };
    match has_maps {
        true => characters.p0().iter_mut().for_each(name),
        false => characters.p1().iter_mut().for_each(name),
    }
}
