//! Plays each step, after telling the engine how its character sounds now.

use std::sync::Arc;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_time::Time;
use footpace::bank::Bank;
use footpace::{Engine, SendError, Surface, Surroundings};

use super::bank::BankAsset;
use super::engine::{FootstepEngine, accepted};
use super::mix::{FootstepMix, FootstepSounds, Lack, SILENCE};
use super::seats::{Claim, Seat, Voice};
use crate::character::{FootstepState, Footsteps};
use crate::footing::Footing;
use crate::footstep::Footstep;
use crate::hearing::{FootstepGain, FootstepListener, FootstepOcclusion, LocalFootsteps};
use crate::mistakes::FootstepMistakes;
use crate::rules::{BodySize, RulesInForce};
use crate::space::Poses;

/// A giant of four times a person's size sounds half an octave lower.
const PITCH_PER_SIZE: f32 = -0.25;

#[derive(QueryData)]
pub(super) struct Character {
    is_local: Has<LocalFootsteps>,
    gain: Option<&'static FootstepGain>,
    sounds: Option<&'static FootstepSounds>,
    occlusion: &'static FootstepOcclusion,
    rules: &'static RulesInForce,
    footing: &'static Footing,
    state: &'static FootstepState,
}

pub(super) fn play(
    mut sound: ResMut<FootstepEngine>,
    (mut steps, mut removed): (MessageReader<Footstep>, RemovedComponents<Footsteps>),
    characters: Query<Character, With<Footsteps>>,
    (time, poses, listeners): (Res<Time>, Poses, Query<Entity, With<FootstepListener>>),
    (mix, files): (Res<FootstepMix>, Option<Res<Assets<BankAsset>>>),
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let (FootstepEngine { engine, seats, bank, .. }, mistakes) = (&mut *sound, &mut *mistakes);
    let ears: Vec<_> = listeners.iter().filter_map(|it| poses.of(it)).collect();
    let mut gone: Vec<_> = removed.read().collect();
    seats.begin_frame();
    for step in steps.read() {
        let character = characters.get(step.entity).ok();
        let distance = match character.as_ref().is_some_and(|it| it.is_local) {
            true => -1.0,
            false => ears
                .iter()
                .map(|it| it.translation.distance(step.position()))
                .reduce(f32::min)
                .unwrap_or(0.0),
        };
        let claim = Claim { time_s: time.elapsed_secs_f64(), distance };
        let Some(seat) = seats.claim(step.entity, claim, engine) else {
            if distance < step.hearing_radius() {
                accepted::<()>(Err(SendError::TooManyCharacters), mistakes);
            }
            continue;
        };
        let sounds = character.as_ref().and_then(|it| it.sounds);
        let own_bank = sounds.and_then(|it| it.bank(files.as_deref()).ok());
        if let Some(character) = &character {
            character.describe(step, (engine, seat), own_bank, mistakes);
            if !character.is_local && listeners.is_empty() {
                mistakes.name("no listener", || {
                    "there is no listener, so every step is centred and at full volume: add \
                     FootstepListener to the camera"
                        .into()
                });
            }
        } else {
            // Its last step still sounds.
            gone.push(step.entity);
        }
        // Boots are the default, so that a game with other sounds may not have asked for them.
        let is_asked =
            sounds.is_some() || mix.sounds != FootstepSounds::Boots || Arc::ptr_eq(bank, &SILENCE);
        match sounds.unwrap_or(&mix.sounds).bank(files.as_deref()) {
            Err(Lack::Feature(feature)) if is_asked => mistakes.name(feature, || {
                format!(
                    "the sounds of {} are not in this build: turn on the feature `{feature}`, or \
                     give FootstepMix your own",
                    step.entity
                )
            }),
            Err(Lack::File) if Arc::ptr_eq(bank, &SILENCE) => {}
            _ => name_missing_surface(step.surface(), own_bank, bank, mistakes),
        }
        accepted(engine.play(seat.id, **step), mistakes);
    }
    gone.into_iter().for_each(|entity| seats.free(entity, engine));
}

impl CharacterItem<'_, '_> {
    fn describe(
        &self,
        step: &Footstep,
        (engine, seat): (&mut Engine, &mut Seat),
        own_bank: Option<&Arc<Bank>>,
        mistakes: &mut FootstepMistakes,
    ) {
        // The engine reads from them how far the player hears.
        let (id, rules) = (seat.id, self.rules.get());
        if rules.map(Arc::as_ptr) != seat.rules.as_ref().map(Arc::as_ptr) {
            seat.rules = rules.cloned();
            let size = seat.rules.as_deref().map_or(1.0, BodySize::ratio_in);
            accepted(engine.set_pitch(id, size.powf(PITCH_PER_SIZE)), mistakes);
            accepted(engine.set_character_rules(id, seat.rules.as_deref()), mistakes);
        }
        if own_bank.map(Arc::as_ptr) != seat.bank.as_ref().map(Arc::as_ptr) {
            seat.bank = own_bank.cloned();
            accepted(engine.set_character_bank(id, seat.bank.as_deref()), mistakes);
        }
        let voice = Voice {
            is_local: self.is_local,
            gain: self.gain.map_or(1.0, |gain| gain.0),
            occlusion: self.occlusion.0,
            surroundings: self.surroundings(step.surface(), mistakes),
        };
        if seat.voice.replace(voice) != Some(voice) {
            accepted(engine.set_local(id, voice.is_local), mistakes);
            accepted(engine.set_gain(id, voice.gain), mistakes);
            accepted(engine.set_occlusion(id, voice.occlusion), mistakes);
            accepted(engine.set_surroundings(id, voice.surroundings), mistakes);
        }
    }

    fn surroundings(&self, first: Surface, mistakes: &mut FootstepMistakes) -> Surroundings {
        let Footing { surface, second_surface, wetness, foliage, .. } = self.footing;
        let around = Surroundings::default().wetness(*wetness).foliage(*foliage);
        let second = match second_surface {
            _ if [Surface::WATER, Surface::WADE, Surface::LADDER].contains(&first) => None,
            Some((surface, share)) => surface.read(mistakes).map(|it| (it, *share)),
            None => self
                .state
                .senses
                .as_ref()
                .and_then(|it| it.second_surface)
                .filter(|_| surface.is_none()),
        };
        second.map_or(around, |(surface, share)| around.second_surface(surface, share))
    }
}

/// A slip in a surface's name would otherwise only sound like concrete.
fn name_missing_surface(
    surface: Surface,
    own: Option<&Arc<Bank>>,
    common: &Bank,
    mistakes: &mut FootstepMistakes,
) {
    if own.is_none_or(|bank| bank.borrows(surface))
        && let Some(stand_in) = common.stand_in_for(surface)
        && !Surface::BUILT_IN.contains(&surface)
    {
        mistakes.name(surface.name(), || {
            format!("there are no sounds for the surface `{surface}`, so `{stand_in}` plays")
        });
    }
}
