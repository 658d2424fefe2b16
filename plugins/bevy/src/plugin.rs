//! The plugin.

use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use footpace::World as Units;

use crate::mistakes::FootstepMistakes;
use crate::order::Pausable;
use crate::physics::{self, FootstepPhysics};
use crate::rules::{self, DefaultFootstepRules, FootstepRules};
use crate::space::Space;
use crate::wiring;

/// Gives footsteps to every entity that has [`Footsteps`](crate::Footsteps).
///
/// It needs only Bevy's `TimePlugin`. It uses whichever audio and physics the app has, of those
/// whose features are on, and the order of the plugins does not matter.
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
    has_walls_from_colliders: bool,
    own_physics: Option<fn(&mut App)>,
    conditions: Vec<Condition>,
    #[cfg(feature = "mixer")]
    output: crate::sound::OutputSettings,
}

#[derive(Clone)]
struct Condition(Arc<dyn Fn(&mut App) + Send + Sync>);

impl std::fmt::Debug for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Condition").finish_non_exhaustive()
    }
}

/// Says that this much of the plugin has been added.
#[derive(Default, Resource)]
struct Added {
    loaders: bool,
    #[cfg(feature = "mixer")]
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

    /// Makes a [level](crate::FootstepLevel) of avian's or rapier's static colliders, and keeps it up to
    /// date on another thread. Guards and the player then hear through its walls and doors, and its rooms ring.
    pub fn walls_from_colliders(mut self) -> Self {
        self.has_walls_from_colliders = true;
        self
    }

    /// Stops every character's time unless the condition holds. Give it the one under which your characters move.
    ///
    /// A game that pauses `Time<Virtual>` does not need it. The condition must be `Clone`, as `in_state` and closures are.
    pub fn run_if<M>(
        mut self,
        condition: impl SystemCondition<M> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.conditions.push(Condition(Arc::new(move |app| {
            app.configure_sets(FixedLast, Pausable.run_if(condition.clone()))
                .configure_sets(PostUpdate, Pausable.run_if(condition.clone()));
        })));
        self
    }

    /// Reads physics of your own, in place of avian's and rapier's. [`FootstepPhysics`] has an example.
    pub fn physics<P>(mut self) -> Self
    where
        P: for<'w, 's> SystemParam<Item<'w, 's>: FootstepPhysics> + 'static,
    {
        self.own_physics = Some(physics::add::<P>);
        self
    }

    /// Changes the engine's settings, such as its `voices`, its `hrtf`, or its `max_characters`, which is 4,096 here.
    ///
    /// Its world, rules and bank are the plugin's to set. It is sent no frames, so it has no rustle and records nothing.
    #[cfg(feature = "mixer")]
    pub fn engine(
        mut self,
        configure: impl Fn(footpace::EngineBuilder) -> footpace::EngineBuilder + Send + Sync + 'static,
    ) -> Self {
        self.output.configure = Some(Arc::new(configure));
        self
    }

    /// Plays through a host of your own, which is given the [`FootstepOutput`](crate::FootstepOutput) entity and the processor.
    #[cfg(feature = "mixer")]
    pub fn host(
        mut self,
        host: impl Fn(EntityWorldMut, footpace::Processor) + Send + Sync + 'static,
    ) -> Self {
        self.output.host = Some(Arc::new(host));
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
        app.init_resource::<Added>().insert_resource(self.space);
        wiring::build(app);
        self.conditions.iter().for_each(|condition| condition.0(app));
        let engines = self.own_physics.as_ref().map_or(physics::BUILT_IN, std::slice::from_ref);
        engines.iter().for_each(|add| add(app));
        physics::add_walls(app, self.has_walls_from_colliders);
        #[cfg(feature = "animation")]
        crate::animation::build(app);
        #[cfg(feature = "mixer")]
        crate::sound::build(app, (!self.is_silent).then_some(&self.output));
        add_loaders(app);
    }

    fn finish(&self, app: &mut App) {
        add_loaders(app);
        #[cfg(feature = "mixer")]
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
        #[cfg(feature = "mixer")]
        crate::sound::add_loader(app);
    }
}
