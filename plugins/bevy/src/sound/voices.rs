//! Plays each step, after telling the engine how its character sounds now.

use std::sync::Arc;

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use footpace::bank::Bank;
use footpace::{Surface, Surroundings};

use super::bank::BankAsset;
use super::engine::{FootstepEngine, accepted};
use super::mix::FootstepSounds;
use crate::character::Footsteps;
use crate::footing::Footing;
use crate::footstep::Footstep;
use crate::hearing::{FootstepGain, FootstepListener, FootstepOcclusion, LocalFootsteps};
use crate::mistakes::FootstepMistakes;
use crate::rules::{BodySize, RulesInForce};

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
}

pub(super) fn play(
    mut sound: ResMut<FootstepEngine>,
    mut steps: MessageReader<Footstep>,
    mut removed: RemovedComponents<Footsteps>,
    characters: Query<Character, With<Footsteps>>,
    listeners: Query<(), With<FootstepListener>>,
    files: Option<Res<Assets<BankAsset>>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    let (FootstepEngine { engine, characters: known, bank }, mistakes) =
        (&mut *sound, &mut *mistakes);
    let mut gone: Vec<_> = removed.read().collect();
    for step in steps.read() {
        let entity = step.entity;
        if !known.contains_key(&entity) {
            known.extend(accepted(engine.add_character(), mistakes).map(|id| (entity, (id, None))));
        }
        let Some(&mut (id, ref mut known_rules)) = known.get_mut(&entity) else { continue };
        let mut own_bank = None;
        if let Ok(character) = characters.get(entity) {
            own_bank = character
                .sounds
                .and_then(|sounds| sounds.bank(files.as_deref()))
                .map(|bank| &**bank);
            // The engine reads from them how far the player hears.
            let rules = character.rules.get();
            if rules.map(Arc::as_ptr) != known_rules.as_ref().map(Arc::as_ptr) {
                *known_rules = rules.cloned();
                let size = known_rules.as_deref().map_or(1.0, BodySize::ratio_in);
                accepted(engine.set_pitch(id, size.powf(PITCH_PER_SIZE)), mistakes);
                accepted(engine.set_character_rules(id, known_rules.as_deref()), mistakes);
            }
            let results = [
                engine.set_local(id, character.is_local),
                engine.set_gain(id, character.gain.map_or(1.0, |gain| gain.0)),
                engine.set_occlusion(id, character.occlusion.0),
                engine.set_character_bank(id, own_bank),
                engine.set_surroundings(
                    id,
                    surroundings(character.footing, step.surface(), mistakes),
                ),
            ];
            results.into_iter().for_each(|result| _ = accepted(result, mistakes));
            if !character.is_local && listeners.is_empty() {
                mistakes.name("no listener", || {
                    "there is no listener, so every step is centred and at full volume: add \
                     FootstepListener to the camera"
                        .into()
                });
            }
        } else {
            // Its last step still sounds.
            gone.push(entity);
        }
        name_missing_surface(step.surface(), own_bank, bank, mistakes);
        accepted(engine.play(id, **step), mistakes);
    }
    for (id, _) in gone.iter().filter_map(|entity| known.remove(entity)) {
        engine.remove_character(id);
    }
}

fn surroundings(
    footing: &Footing,
    first: Surface,
    mistakes: &mut FootstepMistakes,
) -> Surroundings {
    let around = Surroundings::default().wetness(footing.wetness).foliage(footing.foliage);
    let is_floor = ![Surface::WATER, Surface::WADE, Surface::LADDER].contains(&first);
    let second = footing.second_surface.as_ref().filter(|_| is_floor);
    second
        .and_then(|(surface, share)| Some(around.second_surface(surface.read(mistakes)?, *share)))
        .unwrap_or(around)
}

/// A slip in a surface's name would otherwise only sound like concrete.
fn name_missing_surface(
    surface: Surface,
    own: Option<&Bank>,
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
