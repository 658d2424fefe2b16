//! The order of the plugin's systems.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;

/// The plugin's systems, to order a game's own by.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, SystemSet)]
#[non_exhaustive]
pub enum FootpaceSystems {
    /// Decides the steps: in `FixedLast` for characters that move in fixed ticks, and in
    /// `PostUpdate` for the rest.
    Step,
    /// Sends this frame's steps to the audio thread, in `PostUpdate`.
    Play,
}

/// The parts of [`FootpaceSystems::Step`].
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, SystemSet)]
pub(crate) enum Stage {
    Place,
    Follow,
    Feet,
    Rules,
    Sense,
    Decide,
    Watch,
}

/// How the level follows the game, before the steps of a frame.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, SystemSet)]
pub(crate) enum LevelStage {
    Gather,
    Build,
}

/// All of them but the rules, which a menu may change.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, SystemSet)]
pub(crate) struct Pausable;

pub(crate) fn build(app: &mut App) {
    let first = || (Stage::Place, Stage::Follow).chain();
    let stages = || {
        let last = (Stage::Sense, Stage::Decide, Stage::Watch).chain().in_set(Pausable);
        ((first(), Stage::Feet).chain().in_set(Pausable), Stage::Rules, last)
            .chain()
            .in_set(FootpaceSystems::Step)
    };
    let last = (FootpaceSystems::Step, FootpaceSystems::Play).after(TransformSystems::Propagate);
    let early = first().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop);
    let level = (LevelStage::Gather, LevelStage::Build).chain().after(TransformSystems::Propagate);
    app.configure_sets(PostUpdate, level.before(FootpaceSystems::Step))
        .configure_sets(RunFixedMainLoop, early)
        .configure_sets(FixedLast, stages())
        .configure_sets(PostUpdate, (stages(), last.chain()));
}
