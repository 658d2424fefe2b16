//! The running engine, and what it has been told.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use footpace::{Engine, Listener, SendError, Stats};

use super::mix::ToldMix;
use super::voices::Voice;
use crate::clock::SlowestClock;
use crate::mistakes::FootstepMistakes;

/// The engine that plays the steps. It exists from the first frame on, if there is a host.
#[derive(Debug, Resource)]
pub struct FootstepEngine {
    pub(super) engine: Engine,
    pub(super) voices: EntityHashMap<Voice>,
    pub(super) listeners: [Told<Listener>; Listener::MAX_COUNT],
    pub(super) mix: ToldMix,
    time_scale: Told<f32>,
}

impl FootstepEngine {
    pub(super) fn new(engine: Engine) -> Self {
        let (voices, listeners, mix, time_scale) = Default::default();
        Self { engine, voices, listeners, mix, time_scale }
    }

    /// How the audio thread is coping.
    pub fn stats(&self) -> Stats {
        self.engine.stats()
    }

    /// How many characters it holds: those that have stepped, and are still there.
    pub fn characters(&self) -> usize {
        self.voices.len()
    }
}

/// The last value that the engine took. One that it refused is offered again.
#[derive(Debug)]
pub(super) struct Told<T>(Option<T>);

impl<T> Default for Told<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Told<T> {
    pub fn get(&self) -> Option<&T> {
        self.0.as_ref()
    }

    /// `None` is the engine's default.
    pub fn set(
        &mut self,
        value: Option<T>,
        mistakes: &mut FootstepMistakes,
        tell: impl FnOnce(Option<&T>) -> Result<(), SendError>,
    ) {
        if self.0 != value && accepted(tell(value.as_ref()), mistakes).is_some() {
            self.0 = value;
        }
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
    slowest: Res<SlowestClock>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let FootstepEngine { engine, time_scale, .. } = &mut *sound;
    // It has none to give, but frees the banks and rules that were swapped out.
    engine.events().for_each(drop);
    if time.delta().is_zero() {
        return;
    }
    let scale = time.effective_speed().clamp(0.001, 1000.0);
    time_scale.set(Some(scale), &mut mistakes, |_| engine.set_time_scale(scale));
    let length = time.delta() + fixed.timestep() * u32::from(slowest.is_fixed);
    accepted(engine.begin_tick(time.elapsed_secs_f64(), length.as_secs_f64()), &mut mistakes);
}
