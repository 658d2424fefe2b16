//! The running engine, and the settings that go for all characters.

use std::sync::Arc;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{Fixed, Time, Virtual};
use bevy_transform::prelude::*;
use footpace::bank::Bank;
use footpace::{Engine, Listener, SendError, Spatial, Stats};

use super::bank::BankAsset;
use super::mix::{FootstepMix, FootstepRoom, FootstepSounds};
use super::seats::Seats;
use crate::hearing::{FootstepListener, FootstepScreen, LocalFootsteps};
use crate::level::FootstepLevel;
use crate::mistakes::FootstepMistakes;
use crate::motion::Turnout;
use crate::space::Poses;

/// A listener this near to a player's origin is that player's head.
const OWN_HEAD_M: f32 = 2.0;

/// The engine that plays the steps. It exists from the first frame on, if there is a host.
#[derive(Debug, Resource)]
pub struct FootstepEngine {
    pub(super) engine: Engine,
    pub(super) seats: Seats,
    pub(super) bank: Arc<Bank>,
    pub(super) knows_level: bool,
}

impl FootstepEngine {
    /// How the audio thread is coping.
    pub fn stats(&self) -> Stats {
        self.engine.stats()
    }

    /// How many characters it holds: those that have stepped, and are still there.
    pub fn characters(&self) -> usize {
        self.seats.count()
    }
}

/// Names a refusal.
pub(super) fn accepted<T>(
    result: Result<T, SendError>,
    mistakes: &mut FootstepMistakes,
) -> Option<T> {
    let name = |refusal: SendError| {
        let cause = refusal.to_string();
        mistakes.name(&cause, || match refusal {
            SendError::Full => "footsteps are not being played: is there an audio device?".into(),
            _ => format!("footsteps cannot be played as asked: {cause}"),
        })
    };
    result.map_err(name).ok()
}

pub(super) fn keep_time(
    mut sound: ResMut<FootstepEngine>,
    (time, fixed): (Res<Time<Virtual>>, Res<Time<Fixed>>),
    turnout: Res<Turnout>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    if time.delta().is_zero() {
        return;
    }
    accepted(
        sound.engine.set_time_scale(time.effective_speed().clamp(0.001, 1000.0)),
        &mut mistakes,
    );
    let length = time.delta() + fixed.timestep() * u32::from(turnout.anyone_by_ticks);
    accepted(sound.engine.begin_tick(time.elapsed_secs_f64(), length.as_secs_f64()), &mut mistakes);
}

pub(super) fn apply_mix(
    mut sound: ResMut<FootstepEngine>,
    (mix, files): (Res<FootstepMix>, Option<Res<Assets<BankAsset>>>),
    newly_worn: Query<&FootstepSounds, Changed<FootstepSounds>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    // Unpacking a built-in set takes a frame or two, which a spawn can better afford than a step.
    newly_worn.iter().for_each(|sounds| _ = sounds.bank(None));
    let FootstepEngine { engine, bank, .. } = &mut *sound;
    let wanted = mix.bank(files.as_deref());
    if !Arc::ptr_eq(bank, wanted) {
        *bank = wanted.clone();
        accepted(engine.set_bank(bank), &mut mistakes);
    }
    let spatial = if mix.binaural { Spatial::Binaural } else { Spatial::Stereo };
    accepted(engine.set_spatial(spatial), &mut mistakes);
    accepted(engine.set_local_gain(mix.local_gain), &mut mistakes);
    accepted(engine.set_others_gain(mix.others_gain), &mut mistakes);
}

pub(super) fn follow_level(
    mut sound: ResMut<FootstepEngine>,
    (level, room): (Res<FootstepLevel>, Option<Res<FootstepRoom>>),
    mut mistakes: ResMut<FootstepMistakes>,
) {
    if !std::mem::replace(&mut sound.knows_level, true) || level.is_changed() {
        accepted(sound.engine.set_level(level.with_walls()), &mut mistakes);
    }
    accepted(sound.engine.set_room(room.map(|room| room.0)), &mut mistakes);
}

pub(super) fn place_listeners(
    mut sound: ResMut<FootstepEngine>,
    poses: Poses,
    listeners: Query<(Entity, Option<&FootstepScreen>), With<FootstepListener>>,
    players: Query<Entity, With<LocalFootsteps>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    // Sorted, so that each keeps its place when another gains a component.
    let mut listeners = listeners.iter().sort::<Entity>();
    for index in 0..Listener::MAX_COUNT {
        let listener = listeners.next().and_then(|(entity, screen)| {
            let pose = poses.of(entity);
            if pose.is_none() {
                mistakes
                    .name("lost listener", || format!("the listener {entity} has no Transform"));
            }
            let (pose, listener) = (pose?, listener_at(pose?, screen));
            // A camera may be in a wall or over the roof, so walls are heard from the player.
            let distance = |place: &Vec3| place.distance(pose.translation);
            let places = players.iter().filter_map(|it| Some(poses.of(it)?.translation));
            let player = places.min_by(|a, b| distance(a).total_cmp(&distance(b)));
            let is_apart = |place: &Vec3| {
                screen.is_some()
                    || distance(place) > OWN_HEAD_M * poses.space.units.units_per_metre()
            };
            Some(player.filter(is_apart).map_or(listener, |place| listener.head(place)))
        });
        accepted(sound.engine.set_nth_listener(index, listener), &mut mistakes);
    }
    if let Some((entity, _)) = listeners.next() {
        mistakes.name("many listeners", || {
            format!("there can be {} listeners, so {entity} is left out", Listener::MAX_COUNT)
        });
    }
}

fn listener_at(pose: Transform, screen: Option<&FootstepScreen>) -> Listener {
    let listener = match screen.map(|screen| screen.0 * pose.scale.truncate().abs()) {
        Some(size) => Listener::screen(pose.translation, size.x).height(size.y),
        None => Listener::at(pose.translation),
    };
    listener.right(pose.rotation * Vec3::X).up(pose.rotation * Vec3::Y)
}
