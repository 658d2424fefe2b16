//! The surface from the level's floors, where nothing else has named one.

use bevy_ecs::prelude::*;

use super::state::FootstepLevel;
use crate::character::FootstepState;
use crate::mistakes::FootstepMistakes;
use crate::motion::Follower;
use crate::surfaces::{Surfaces, Underfoot};

pub(crate) fn name_floors(
    (level, surfaces): (Res<FootstepLevel>, Surfaces),
    characters: Query<(&Follower, &mut FootstepState)>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let Some(level) = level.with_walls() else { return };
    for (follower, mut state) in characters {
        let Some(due) = follower.due else { continue };
        let found = state.findings();
        if found.underfoot.is_none() && !found.is_in_the_air {
            let floor = level.surface_under(found.feet.unwrap_or(due.position)).ok().flatten();
            let floor = floor.map(|first| Underfoot { first, second: None });
            found.underfoot = floor.or_else(|| surfaces.otherwise(&mut mistakes));
        }
    }
}
