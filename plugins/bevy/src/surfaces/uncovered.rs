//! The surface where physics has found no ground.

use bevy_ecs::prelude::*;

use super::lookup::Surfaces;
use crate::character::FootstepState;
use crate::mistakes::FootstepMistakes;
use crate::motion::Follower;

pub(crate) fn name_the_rest(
    surfaces: Surfaces,
    mut characters: ParamSet<(
        Query<(&Follower, &mut FootstepState)>,
        Query<(&Follower, &mut FootstepState), With<ChildOf>>,
    )>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let has_maps = surfaces.has_maps();
    let name = |(follower, mut state): (&Follower, Mut<FootstepState>)| {
        let Some(due) = follower.due else { return };
        let found = state.findings();
        if found.underfoot.is_some() || found.is_in_the_air {
            return;
        }
        let feet = found.feet.unwrap_or(due.position);
        let carrier = follower.riding.as_ref().and_then(|it| it.carrier);
        let on_carrier = carrier.and_then(|it| surfaces.of(it, feet, &|| None, &mut mistakes));
        // A level's root is a carrier too, and says less than the maps in it.
        found.underfoot = match found.ground_velocity.length_squared() > 0.0 {
            true if on_carrier.is_some() => on_carrier,
            _ => surfaces.on_any_map(feet, &mut mistakes).or(on_carrier),
        }
        .or_else(|| has_maps.then(|| surfaces.otherwise(&mut mistakes))?);
    };
    match has_maps {
        true => characters.p0().iter_mut().for_each(name),
        false => characters.p1().iter_mut().for_each(name),
    }
}
