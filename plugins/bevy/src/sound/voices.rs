//! Plays each step, after telling the engine what has changed about its character.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use footpace::bank::Bank;
use footpace::{CharacterId, Engine, Frame, Rules, Surface};

use super::bank::BankAsset;
use super::engine::{FootstepEngine, Told, accepted};
use super::mix::{FootstepSounds, Shared};
use crate::character::Footsteps;
use crate::footing::Footing;
use crate::footstep::Footstep;
use crate::hearing::{FootstepGain, FootstepListener, FootstepOcclusion, LocalFootsteps};
use crate::mistakes::FootstepMistakes;
use crate::rules::{BodySize, RulesInForce};

/// A giant of four times a person's size sounds half an octave lower.
const PITCH_PER_SIZE: f32 = -0.25;

/// A character, as the engine knows it.
#[derive(Debug)]
pub(super) struct Voice {
    id: CharacterId,
    local: Told<()>,
    gain: Told<f32>,
    occlusion: Told<f32>,
    rules: Told<Shared<Rules>>,
    bank: Told<Shared<Bank>>,
}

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
    let (FootstepEngine { engine, voices, mix, .. }, mistakes) = (&mut *sound, &mut *mistakes);
    let mut gone: Vec<_> = removed.read().collect();
    for step in steps.read() {
        let entity = step.entity;
        if !voices.contains_key(&entity) {
            voices.extend(
                accepted(engine.add_character(), mistakes).map(|id| (entity, Voice::new(id))),
            );
        }
        let Some(voice) = voices.get_mut(&entity) else { continue };
        let mut layers = Frame::new(step.time_s());
        match characters.get(entity) {
            Ok(character) => {
                voice.update(engine, &character, files.as_deref(), mistakes);
                layers = with_layers(layers, character.footing, step.surface(), mistakes);
                if !character.is_local && listeners.is_empty() {
                    mistakes.name("no listener", || {
                        "there is no listener, so every step is centred and at full volume: add \
                         FootstepListener to the camera"
                            .into()
                    });
                }
            }
            // Its last step still sounds.
            Err(_) => gone.push(entity),
        }
        name_missing_surface(step.surface(), [&voice.bank, &mix.bank], mistakes);
        if accepted(engine.play_layered(voice.id, **step, &layers), mistakes).is_none() {
            // A share that is out of range costs the layers, and not the step.
            accepted(engine.play(voice.id, **step), mistakes);
        }
    }
    for voice in gone.iter().filter_map(|entity| voices.remove(entity)) {
        engine.remove_character(voice.id);
    }
}

impl Voice {
    fn new(id: CharacterId) -> Self {
        let (local, gain, occlusion, rules, bank) = Default::default();
        Self { id, local, gain, occlusion, rules, bank }
    }

    fn update(
        &mut self,
        engine: &mut Engine,
        character: &CharacterItem,
        files: Option<&Assets<BankAsset>>,
        mistakes: &mut FootstepMistakes,
    ) {
        let (id, is_local, occlusion) = (self.id, character.is_local, character.occlusion.0);
        self.local.set(is_local.then_some(()), mistakes, |_| engine.set_local(id, is_local));
        self.gain.set(character.gain.map(|gain| gain.0), mistakes, |gain| {
            engine.set_gain(id, gain.copied().unwrap_or(1.0))
        });
        self.occlusion.set(Some(occlusion), mistakes, |_| engine.set_occlusion(id, occlusion));
        self.bank.set(character.sounds.and_then(|sounds| sounds.bank(files)), mistakes, |bank| {
            engine.set_character_bank(id, bank.map(|bank| &*bank.0))
        });
        // The engine reads the earshot and the minimum gap from them.
        self.rules.set(character.rules.get().cloned().map(Shared), mistakes, |rules| {
            let rules = rules.map(|rules| &*rules.0);
            let size = rules.map_or(1.0, BodySize::ratio_in);
            engine.set_pitch(id, size.powf(PITCH_PER_SIZE))?;
            engine.set_character_rules(id, rules)
        });
    }
}

fn with_layers(
    frame: Frame,
    footing: &Footing,
    first: Surface,
    mistakes: &mut FootstepMistakes,
) -> Frame {
    let frame = frame.wetness(footing.wetness).foliage(footing.foliage);
    let is_floor = ![Surface::WATER, Surface::WADE, Surface::LADDER].contains(&first);
    let second = footing.second_surface.as_ref().filter(|_| is_floor);
    second
        .and_then(|(surface, share)| Some(frame.second_surface(surface.read(mistakes)?, *share)))
        .unwrap_or(frame)
}

/// A slip in a surface's name would otherwise only sound like concrete.
fn name_missing_surface(
    surface: Surface,
    [own, common]: [&Told<Shared<Bank>>; 2],
    mistakes: &mut FootstepMistakes,
) {
    if own.get().is_none_or(|bank| bank.0.borrows(surface))
        && let Some(stand_in) = common.get().and_then(|bank| bank.0.stand_in_for(surface))
        && !Surface::BUILT_IN.contains(&surface)
    {
        mistakes.name(surface.name(), || {
            format!("there are no sounds for the surface `{surface}`, so `{stand_in}` plays")
        });
    }
}
