//! Steps that an animation times.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Time};
use footpace::{Foot, Frame, Trigger};

use crate::character::{FootstepState, Footsteps, LastPlant};
use crate::footing::Footing;
use crate::footstep::Announcer;
use crate::mistakes::FootstepMistakes;
use crate::motion::Follower;
use crate::rules::{AnimatedSteps, RulesInForce};
use crate::skeleton::Limbs;
use crate::space::Poses;
use crate::spot::Bearings;

/// Clips that are blended in less than this plant no foot.
pub(crate) const LEAST_WEIGHT: f32 = 0.25;
/// A blend repeats a foot less often than this. After that, one event must be standing for both feet.
const MOST_REPEATS: u8 = 3;

/// Trigger it to put a foot down, as from a sprite's frame. For an `AnimationClip`, see [`plant_foot`].
///
/// A character's first plant gives it [`AnimatedSteps`]. Every plant may name the same foot.
#[derive(Clone, Copy, Debug, EntityEvent, PartialEq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct PlantFoot {
    /// The character, or any of its descendants.
    pub entity: Entity,
    /// Which foot.
    pub foot: Foot,
}

/// An event for an `AnimationClip` that plants this foot, unless the clip is blended out, to under 0.25.
///
/// With the `animation` feature the graph's weights count too, and of several clips that plant,
/// only the one that weighs most does.
///
/// ```
/// # #[cfg(feature = "animation")] {
/// # use bevy_footpace::prelude::*;
/// # let mut run = bevy_animation::AnimationClip::default();
/// run.add_event_fn(0.1, plant_foot(Foot::Left));
/// run.add_event_fn(0.4, plant_foot(Foot::Right));
/// # }
/// ```
pub fn plant_foot(foot: Foot) -> impl Fn(&mut Commands, Entity, f32, f32) + Send + Sync + 'static {
    move |commands, entity, time_s, weight| {
        let plant = ClipPlant { entity, foot, time_s, weight };
        match cfg!(feature = "animation") {
            true => commands.trigger(plant),
            false => plant.pass_on_by_weight(commands),
        }
    }
}

/// A clip's event, which may yet be dropped.
#[derive(Event)]
pub(crate) struct ClipPlant {
    pub entity: Entity,
    foot: Foot,
    #[cfg_attr(not(feature = "animation"), expect(dead_code))]
    pub time_s: f32,
    pub weight: f32,
}

impl ClipPlant {
    pub fn pass_on(&self, commands: &mut Commands) {
        commands.trigger(PlantFoot { entity: self.entity, foot: self.foot });
    }

    pub fn pass_on_by_weight(&self, commands: &mut Commands) {
        if self.weight >= LEAST_WEIGHT {
            self.pass_on(commands);
        }
    }
}

type Planter<'a> =
    (&'a RulesInForce, &'a Footing, Option<&'a Limbs>, &'a mut FootstepState, &'a mut Follower);

pub(crate) fn plant(
    plant: On<PlantFoot>,
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    poses: Poses,
    mut characters: Query<Planter, With<Footsteps>>,
    mut mistakes: ResMut<FootstepMistakes>,
    mut announcer: Announcer,
    mut commands: Commands,
) {
    let Some(entity) = poses.lineage(plant.entity).find(|&it| characters.contains(it)) else {
        return mistakes.name("stray plant", || {
            format!("{} planted a foot, but neither it nor an ancestor has Footsteps", plant.entity)
        });
    };
    commands.entity(entity).try_insert_if_new(AnimatedSteps);
    let Ok((rules, footing, limbs, mut state, mut follower)) = characters.get_mut(entity) else {
        return;
    };
    let bearings = Bearings::of((entity, footing, &state), Vec3::ZERO, limbs, &poses);
    let FootstepState { walker, clock, last_plant, .. } = &mut *state;
    // Before its first frame a step would have no place, and be heard everywhere.
    let (Some(rules), Some(walker)) = (rules.get(), walker) else { return };
    // An animation may play on behind a menu.
    let game_s = time.elapsed_secs_f64();
    if game_s - clock.game_s > (time.delta() + fixed.timestep()).as_secs_f64() + 1e-6 {
        return;
    }
    let (foot, time_s) = (plant.foot, clock.to_own_s(game_s));
    let repeats = last_plant.map_or(MOST_REPEATS, |last| match last.foot == foot {
        true => last.repeats.saturating_add((time_s > last.time_s).into()),
        false => 0,
    });
    *last_plant = Some(LastPlant { foot, time_s, repeats });
    // A first plant counts as one-footed too. It comes before the rules have its trigger, and takes the lead from the bones.
    let one_footed = (repeats >= MOST_REPEATS)
        .then(|| rules.edit().repeated_plant_ms(0.0).trigger(Trigger::Plant).build());
    let rules = one_footed.as_ref().and_then(|it| it.as_ref().ok()).unwrap_or(rules);
    let outcome = walker.advance(rules, &Frame::new(time_s).plant(foot));
    announcer.announce(entity, &outcome, clock, &mut follower.told, (&bearings, true));
}
