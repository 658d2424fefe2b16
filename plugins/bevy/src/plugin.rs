//! The plugin, and where its systems run.

use bevy_app::prelude::*;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_transform::TransformSystems;
use footpace::World as Units;

use crate::character::{CharacterCount, FootstepState, Footsteps};
use crate::clock::{EachFrame, EachTick, SlowestClock};
use crate::footing::{Footing, FootstepSurface};
use crate::footstep::Footstep;
use crate::hearing::{
    FootstepGain, FootstepListener, FootstepOcclusion, FootstepScreen, LocalFootsteps,
};
use crate::mistakes::FootstepMistakes;
use crate::plant::{self, PlantFoot};
use crate::rules::{self, AnimatedSteps, BodySize, DefaultFootstepRules, FootstepRules};
use crate::space::Space;
use crate::stance::Stance;
use crate::torso::TorsoPose;
use crate::{scale, stepping};

/// Gives footsteps to every entity that has [`Footsteps`].
///
/// It needs only Bevy's `TimePlugin`. It sounds through bevy_seedling or Bevy's own audio, whichever
/// the app has, and the order of the plugins does not matter.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// App::new().add_plugins((MinimalPlugins, FootpacePlugin::default().rules(Preset::Consistent)));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct FootpacePlugin {
    space: Space,
    rules: FootstepRules,
    is_silent: bool,
    #[cfg(feature = "sound")]
    pub(crate) output: crate::sound::OutputSettings,
}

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

/// Says that this much of the plugin has been added.
#[derive(Default, Resource)]
struct Added {
    loaders: bool,
    #[cfg(feature = "sound")]
    host: bool,
}

impl FootpacePlugin {
    /// For a 2D game seen from above. Choose the scale at which a person is about 1.8 m tall.
    ///
    /// # Panics
    ///
    /// Unless the scale lies between 0.001 and 1,000,000.
    pub fn top_down_2d(pixels_per_metre: f32) -> Self {
        Self::flat(Units::TOP_DOWN_2D.with_units_per_metre(pixels_per_metre))
    }

    /// [`FootpacePlugin::top_down_2d`] for a game seen from the side.
    pub fn side_on_2d(pixels_per_metre: f32) -> Self {
        Self::flat(Units::SIDE_ON_2D.with_units_per_metre(pixels_per_metre))
    }

    fn flat(units: Units) -> Self {
        Self { space: Space { units, is_flat: true }, ..Self::default() }
    }

    /// The game's unit and axes. Default: metres, Y up.
    pub fn world(mut self, world: Units) -> Self {
        self.space.units = world;
        self
    }

    /// The first [`DefaultFootstepRules`]. Default: the `natural` preset.
    pub fn rules(mut self, rules: impl Into<FootstepRules>) -> Self {
        self.rules = rules.into();
        self
    }

    /// Gives events and plays nothing, for a test or a server, with or without the sound features.
    pub fn silent(mut self) -> Self {
        self.is_silent = true;
        self
    }
}

impl Plugin for FootpacePlugin {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<Added>() {
            return app.world_mut().resource_mut::<FootstepMistakes>().name("two plugins", || {
                "FootpacePlugin was added twice, which would make two engines; \
                 the second and its settings are ignored"
                    .into()
            });
        }
        if !app.world().contains_resource::<DefaultFootstepRules>() {
            app.insert_resource(DefaultFootstepRules(self.rules.clone()));
        }
        app.init_resource::<Added>()
            .insert_resource(self.space)
            .init_resource::<FootstepMistakes>()
            .init_resource::<SlowestClock>()
            .init_resource::<CharacterCount>()
            .add_message::<Footstep>()
            .add_observer(plant::plant)
            .configure_sets(
                PostUpdate,
                (FootpaceSystems::Step, FootpaceSystems::Play)
                    .chain()
                    .after(TransformSystems::Propagate),
            )
            .add_systems(
                FixedLast,
                (rules::resolve, stepping::step::<EachTick>).chain().in_set(FootpaceSystems::Step),
            )
            .add_systems(
                PostUpdate,
                (rules::resolve, stepping::step::<EachFrame>, scale::watch)
                    .chain()
                    .in_set(FootpaceSystems::Step),
            );
        register_types(app);
        #[cfg(feature = "animation")]
        crate::animation::build(app);
        #[cfg(feature = "avian")]
        crate::avian::build(app);
        #[cfg(feature = "sound")]
        crate::sound::build(app, (!self.is_silent).then_some(&self.output));
        add_loaders(app);
    }

    fn finish(&self, app: &mut App) {
        add_loaders(app);
        #[cfg(feature = "sound")]
        if !std::mem::replace(&mut app.world_mut().resource_mut::<Added>().host, true) {
            crate::sound::choose_host(app);
        }
    }

    /// So that a second one is named, where Bevy would panic.
    fn is_unique(&self) -> bool {
        false
    }
}

/// As soon as there is an asset server, since later plugins may load while they are built.
fn add_loaders(app: &mut App) {
    let has_server = app.world().contains_resource::<AssetServer>();
    let mut added = app.world_mut().resource_mut::<Added>();
    if has_server && !std::mem::replace(&mut added.loaders, true) {
        rules::add_loader(app);
        #[cfg(feature = "sound")]
        crate::sound::add_loader(app);
    }
}

fn register_types(app: &mut App) {
    app.register_type::<AnimatedSteps>()
        .register_type::<BodySize>()
        .register_type::<DefaultFootstepRules>()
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
        .register_type::<LocalFootsteps>()
        .register_type::<PlantFoot>()
        .register_type::<Stance>()
        .register_type::<TorsoPose>();
}
