//! What a character is doing, which no transform shows.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::{Frame, Support};

/// What a character is doing. It comes with [`Footsteps`](crate::Footsteps), and may be left alone.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// # #[derive(Resource)] struct Controls { sneak: bool }
/// fn sneak(controls: Res<Controls>, mut player: Single<&mut Stance, With<LocalFootsteps>>) {
///     player.crouch = controls.sneak;
/// }
/// ```
#[derive(Clone, Copy, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// Quieter under `natural`, and a quiet mode under the shooter rules.
    pub crouch: bool,
    /// The walk key is down: a quiet mode under the shooter rules.
    pub walk: bool,
    /// The aim key is down: the same.
    pub aim: bool,
    /// The character is sprinting.
    pub sprint: bool,
    /// How it gets along.
    pub locomotion: Locomotion,
    /// It has just jumped. This is cleared once it is read. A rigid body's jumps are seen without it.
    pub jump: bool,
    /// It has just been put somewhere else. This is cleared once it is read, and is seldom needed.
    pub teleport: bool,
    /// Plain running speed with the current load, for the shooter rules. Default: the rules' own.
    pub run_speed: Option<f32>,
    /// Where it looks, for the shooter rules, which forgive a quick turn. Default: as its transform does.
    pub yaw_degrees: Option<f32>,
}

/// How a character gets along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Locomotion {
    /// Walking, jumping, falling or swimming.
    #[default]
    OnFoot,
    /// In a slide or a knockback: it lands, but makes no steps.
    Sliding,
    /// On a ladder.
    Climbing,
    /// Dead, flying or in a vehicle: it makes no sound.
    Off,
    /// On hands and knees, or prone: it makes slow scuffs and no steps.
    Crawling,
}

impl Stance {
    /// Also clears what is said only once.
    #[inline]
    pub(crate) fn add_to(stance: &mut Mut<Self>, mut frame: Frame) -> Frame {
        let Self { crouch, walk, aim, sprint, locomotion, jump, teleport, run_speed, yaw_degrees } =
            **stance;
        if jump || teleport {
            (stance.jump, stance.teleport) = (false, false);
            frame = frame.jump(jump || frame.get_jump()).teleport(teleport);
        }
        if let Some(speed) = run_speed {
            frame = frame.run_speed(speed);
        }
        if let Some(degrees) = yaw_degrees {
            frame = frame.yaw_degrees(degrees);
        }
        let support = match (locomotion, frame.get_support()) {
            (Locomotion::OnFoot, support) => support,
            (Locomotion::Sliding | Locomotion::Crawling, Support::Air) => Support::Air,
            (Locomotion::Crawling, _) => Support::Crawling,
            (Locomotion::Sliding, _) => Support::Sliding,
            (Locomotion::Climbing, _) => Support::Ladder,
            (Locomotion::Off, _) => Support::Off,
        };
        frame.support(support).crouch(crouch).walk(walk).aim(aim).sprint(sprint)
    }
}
