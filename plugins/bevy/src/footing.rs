//! What is underfoot.

use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use bevy_reflect::prelude::*;
use footpace::{Frame, Surface, Water};

use crate::mistakes::FootstepMistakes;
use crate::space::Space;

/// A surface's name: one of [`Surface::BUILT_IN`], or one that your own sounds have.
///
/// Put it on a collider or on any ancestor. A sensor whose surface is `water` is a body of water, and
/// any other covers the floor, as a carpet does. On a character's parent, it says that the parent is a deck.
#[derive(Clone, Component, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
pub struct FootstepSurface(pub String);

/// What the game knows of a character's footing. What is set here goes before what physics finds.
///
/// It comes with [`Footsteps`](crate::Footsteps), and may be left alone.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_footpace::prelude::*;
/// fn read_the_map(mut characters: Query<(&Transform, &mut Footing)>) {
///     for (transform, mut footing) in &mut characters {
///         let surface = if transform.translation.x < 0.0 { Surface::GRASS } else { Surface::WOOD };
///         footing.surface = Some(surface.into());
///     }
/// }
/// ```
#[derive(Clone, Component, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// The surface. With none from here or from physics, the last one holds; at first that is concrete.
    pub surface: Option<FootstepSurface>,
    /// Another surface, as where terrain blends, and its share of the sound from 0 to 1.
    pub second_surface: Option<(FootstepSurface, f32)>,
    /// Whether the feet are on the ground. The shooter rules need it; `natural` can see a fall without.
    pub grounded: Option<bool>,
    /// How deep the water is.
    pub water: Option<WaterDepth>,
    /// The character's velocity, with that of the ground in it. Steps then start and stop sooner.
    pub velocity: Option<Vec3>,
    /// The velocity of a platform, a vehicle or a conveyor under the feet.
    pub ground_velocity: Option<Vec3>,
    /// The character's own up, as on a planet or a wall.
    pub up: Option<Vec3>,
    /// How wet the ground is, from 0 to 1.
    pub wetness: f32,
    /// How thick the foliage is, from 0 to 1.
    pub foliage: f32,
}

/// How deep a character is in water.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Default, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WaterDepth {
    /// Not at all.
    #[default]
    Dry,
    /// The feet: steps splash.
    Feet,
    /// The waist or deeper: the character wades, or swims if it is off the ground.
    Waist,
}

impl FootstepSurface {
    pub(crate) fn read(&self, mistakes: &mut FootstepMistakes) -> Option<Surface> {
        let name = &self.0;
        let refuse = |cause| mistakes.name("bad surface", || format!("surface {name:?}: {cause}"));
        Surface::new(name).map_err(refuse).ok()
    }
}

impl Default for FootstepSurface {
    fn default() -> Self {
        Surface::default().into()
    }
}

impl From<Surface> for FootstepSurface {
    fn from(surface: Surface) -> Self {
        Self(surface.into())
    }
}

impl From<&str> for FootstepSurface {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Footing {
    /// On this surface.
    pub fn on(surface: impl Into<FootstepSurface>) -> Self {
        Self { surface: Some(surface.into()), ..Self::default() }
    }

    /// The character's own up, or else the world's.
    pub(crate) fn up_in(&self, space: &Space) -> Dir3 {
        self.up.and_then(|it| Dir3::new(it).ok()).unwrap_or(Dir3::new_unchecked(space.up()))
    }

    /// What the rules read.
    #[inline]
    pub(crate) fn add_to(&self, mut frame: Frame, mistakes: &mut FootstepMistakes) -> Frame {
        if let Some(surface) = &self.surface {
            frame = frame.surface(surface.read(mistakes));
        }
        if let Some(grounded) = self.grounded {
            frame = frame.grounded(grounded);
        }
        if let Some(depth) = self.water {
            frame = frame.water(match depth {
                WaterDepth::Dry => Water::Dry,
                WaterDepth::Feet => Water::Feet,
                WaterDepth::Waist => Water::Waist,
            });
        }
        if let Some(velocity) = self.velocity {
            frame = frame.velocity(velocity);
        }
        if let Some(velocity) = self.ground_velocity {
            frame = frame.ground_velocity(velocity);
        }
        frame.up(self.up.unwrap_or_default())
    }
}
