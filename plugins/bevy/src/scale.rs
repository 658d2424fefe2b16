//! Notices a world whose unit is not the one that the plugin was given: its characters would be silent.

use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;

use crate::character::Footsteps;
use crate::clock::Follower;
use crate::footstep::Footstep;
use crate::mistakes::FootstepMistakes;
use crate::rules::{BodySize, RulesInForce};
use crate::space::Space;
use crate::stance::{Locomotion, Stance};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Longer than a dash, and than a nudge.
const LOOKS_TOO_FAST: u8 = 3;
const LOOKS_TOO_SLOW: u8 = 8;
/// Slower than this is a body at rest, settling.
const STILL_M_PER_S: f32 = 0.001;

#[derive(Clone, Component, Debug, Default)]
pub(crate) struct Travel {
    from: Option<Vec3>,
    /// Looks in a row.
    too_fast: u8,
    too_slow: u8,
}

#[derive(Default)]
pub(crate) struct Watch {
    since: Duration,
    anyone_stepped: bool,
}

pub(crate) fn watch(
    (time, space): (Res<Time>, Res<Space>),
    mut watch: Local<Watch>,
    mut steps: MessageReader<Footstep>,
    mut characters: Query<
        (Entity, &Follower, &RulesInForce, &Stance, &mut Travel),
        With<Footsteps>,
    >,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    watch.anyone_stepped |= steps.read().count() > 0;
    watch.since += time.delta();
    if watch.since < LOOK_EVERY {
        return;
    }
    let units_per_m_per_s =
        std::mem::take(&mut watch.since).as_secs_f32() * space.units.units_per_metre();
    for (entity, follower, rules, stance, mut travel) in &mut characters {
        let from = std::mem::replace(&mut travel.from, follower.position);
        let (Some(from), Some(to), Some(rules)) = (from, follower.position, rules.get()) else {
            continue;
        };
        let m_per_s = (to - from).reject_from_normalized(space.up()).length() / units_per_m_per_s;
        let as_a_person = m_per_s / BodySize::ratio_in(rules).sqrt();
        let count = |looks: u8, is_so: bool| match is_so && stance.locomotion == Locomotion::OnFoot
        {
            true => looks.saturating_add(1),
            false => 0,
        };
        let crawls = (STILL_M_PER_S..rules.floor_m_per_s()).contains(&as_a_person);
        travel.too_fast = count(travel.too_fast, as_a_person > rules.teleport_m_per_s());
        travel.too_slow = count(travel.too_slow, crawls && !watch.anyone_stepped);
        if travel.too_fast >= LOOKS_TOO_FAST || travel.too_slow >= LOOKS_TOO_SLOW {
            name_scale(&mut mistakes, &space, || {
                format!("{entity} keeps moving at {m_per_s:.2} m/s")
            });
        }
    }
}

pub(crate) fn name_scale(
    mistakes: &mut FootstepMistakes,
    space: &Space,
    evidence: impl FnOnce() -> String,
) {
    mistakes.name("scale", || {
        format!(
            "the world's scale looks wrong: at {} units to the metre, {}. Give FootpacePlugin the \
             scale with `world`, `top_down_2d` or `side_on_2d`, or give the character a BodySize",
            space.units.units_per_metre(),
            evidence()
        )
    });
}
