#![doc = include_str!("../README.md")]
// A query's type is its meaning, as Bevy's own lints allow.
#![allow(clippy::type_complexity)]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "animation")]
mod animation;
mod character;
mod findings;
mod following;
mod footing;
mod footstep;
mod hearing;
mod level;
mod mistakes;
mod motion;
mod order;
mod physics;
mod plant;
mod plugin;
mod rules;
mod skeleton;
#[cfg(feature = "mixer")]
mod sound;
mod space;
mod spot;
mod stance;
mod stepping;
mod surfaces;
mod torso;
mod watch;
mod wiring;

pub use footpace;
pub use prelude::*;

/// All that a game needs.
pub mod prelude {
    pub use footpace::{EventKind, Foot, Gait, Preset, Rules, Surface};

    #[cfg(feature = "animation")]
    pub use crate::animation::TorsoAnimation;
    pub use crate::character::{FootstepState, Footsteps};
    pub use crate::footing::{Footing, FootstepSurface, WaterDepth};
    pub use crate::footstep::Footstep;
    pub use crate::hearing::{
        FootstepGain, FootstepListener, FootstepOcclusion, FootstepScreen, LocalFootsteps,
    };
    pub use crate::level::{
        FootstepDoor, FootstepLevel, FootstepWalls, HeardFootstep, HearsFootsteps, NotAWall,
    };
    pub use crate::mistakes::FootstepMistakes;
    pub use crate::order::FootpaceSystems;
    pub use crate::physics::{FootstepPhysics, OcclusionRays, PhysicsBody, PhysicsHit};
    pub use crate::plant::{PlantFoot, plant_foot};
    pub use crate::plugin::FootpacePlugin;
    pub use crate::rules::{
        AnimatedSteps, BodySize, DefaultFootstepRules, FootstepRules, RulesAsset,
    };
    pub use crate::skeleton::{FootBone, IgnoreSkeleton};
    #[cfg(feature = "mixer")]
    pub use crate::sound::{
        BankAsset, FootstepEngine, FootstepMix, FootstepOutput, FootstepRoom, FootstepSounds,
    };
    pub use crate::stance::{Locomotion, Stance};
    pub use crate::surfaces::{GroundMaterial, GroundSpot, SurfaceMap, SurfaceNames};
    pub use crate::torso::TorsoPose;
}
