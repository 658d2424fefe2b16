//! The systems, resources and types that every game gets, whatever its settings.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

use crate::character::{FootstepState, Footsteps};
use crate::following::follow;
use crate::footing::{Footing, FootstepSurface};
use crate::footstep::Footstep;
use crate::hearing::{
    FootstepGain, FootstepListener, FootstepOcclusion, FootstepScreen, LocalFootsteps,
};
use crate::level;
use crate::mistakes::FootstepMistakes;
use crate::motion::{BeforeTicks, EachFrame, EachTick, Pass, Turnout};
use crate::order::{self, FootpaceSystems, Stage};
use crate::physics::OcclusionRays;
use crate::plant::{self, PlantFoot};
use crate::rules::{self, AnimatedSteps, BodySize, DefaultFootstepRules, FootstepRules};
use crate::skeleton::{self, FootBone, IgnoreSkeleton, Limbs};
use crate::stance::Stance;
use crate::stepping::{CharacterCount, step};
use crate::surfaces::{SurfaceMap, SurfaceNames, name_the_rest};
use crate::torso::TorsoPose;
use crate::watch;

pub(crate) fn build(app: &mut App) {
    app.init_resource::<FootstepMistakes>()
        .init_resource::<SurfaceNames>()
        .init_resource::<Turnout>()
        .init_resource::<CharacterCount>()
        .add_message::<Footstep>()
        .add_observer(plant::plant)
        .add_systems(RunFixedMainLoop, follow::<BeforeTicks>.in_set(Stage::Follow))
        .add_systems(PostUpdate, skeleton::search.before(FootpaceSystems::Step))
        .add_systems(PostUpdate, (watch::look, watch::listen).in_set(Stage::Watch));
    order::build(app);
    level::build(app);
    add_pass::<EachTick>(app, FixedLast);
    add_pass::<EachFrame>(app, PostUpdate);
    register_types(app);
}

fn add_pass<P: Pass>(app: &mut App, schedule: impl ScheduleLabel) {
    let anyone = |turnout: Res<Turnout>| turnout.anyone;
    let resolve = rules::resolve.run_if(move |it: Res<Turnout>| it.anyone || !P::IS_FIXED);
    let decide = (name_the_rest, level::name_floors, step::<P>).chain().run_if(anyone);
    let feet = skeleton::place_feet.run_if(any_with_component::<Limbs>).in_set(Stage::Feet);
    let stages = (follow::<P>.in_set(Stage::Follow), feet, resolve.in_set(Stage::Rules));
    app.add_systems(schedule, (stages, decide.in_set(Stage::Decide)));
}

fn register_types(app: &mut App) {
    app.register_type::<AnimatedSteps>()
        .register_type::<BodySize>()
        .register_type::<DefaultFootstepRules>()
        .register_type::<FootBone>()
        .register_type::<Footing>()
        .register_type::<Footstep>()
        .register_type::<FootstepGain>()
        .register_type::<FootstepListener>()
        .register_type::<FootstepMistakes>()
        .register_type::<FootstepOcclusion>()
        .register_type::<FootstepRules>()
        .register_type::<FootstepScreen>()
        .register_type::<FootstepState>()
        .register_type::<FootstepSurface>()
        .register_type::<Footsteps>()
        .register_type::<IgnoreSkeleton>()
        .register_type::<LocalFootsteps>()
        .register_type::<OcclusionRays>()
        .register_type::<PlantFoot>()
        .register_type::<Stance>()
        .register_type::<SurfaceMap>()
        .register_type::<SurfaceNames>()
        .register_type::<TorsoPose>();
}
