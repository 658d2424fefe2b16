//! What needs bevy_animation.

mod blend;
mod torso;

use bevy_app::AnimationSystems;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
pub use torso::TorsoAnimation;

use crate::order::FootpaceSystems;

pub(crate) fn build(app: &mut App) {
    app.register_type::<TorsoAnimation>()
        .add_observer(blend::follow_the_lead)
        .configure_sets(PostUpdate, FootpaceSystems::Step.after(AnimationSystems))
        .add_systems(PostUpdate, torso::weigh_clips.before(AnimationSystems));
}
