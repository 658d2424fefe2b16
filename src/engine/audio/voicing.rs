//! All that one event plays: a take from the character's bank or the engine's, and the layers over it.

use std::sync::Arc;

use super::effort::Effort;
use super::picker::{Pick, Picker, Slot};
use crate::bank::{Bank, Condition, Layer, TakeSet};
use crate::engine::mixer::{Manner, Shelf};
use crate::movement::Surroundings;
use crate::rules::Event;

/// One take, as it is to be played.
pub(super) struct Sound<'a> {
    pub bank: &'a Arc<Bank>,
    pub take: u32,
    pub pitch: f32,
    pub gain: f32,
    pub shelf: Shelf,
    pub manner: Manner,
}

pub(super) struct Voicing<'a> {
    pub own_bank: Option<&'a Arc<Bank>>,
    pub engine_bank: &'a Arc<Bank>,
    pub event: &'a Event,
    pub surroundings: &'a Surroundings,
    pub steps_since_water: Option<u8>,
}

/// The takes for one surface, and whose they are.
struct Choice<'a> {
    bank: &'a Arc<Bank>,
    is_own: bool,
    set: TakeSet<'a>,
}

impl<'a> Voicing<'a> {
    /// Gives the main take first.
    pub fn play(&self, picker: &mut Picker, mut play: impl FnMut(Sound<'a>)) {
        let (event, second) = self.surfaces();
        let main = self.choose(&event);
        let second = second.map(|(event, weight)| (self.choose(&event), weight));
        let second = second.filter(|(it, _)| (it.is_own, it.set.id) != (main.is_own, main.set.id));
        let mut effort = Effort::NEUTRAL;
        if let Some(pick) = picker.main(main.set, main.is_own, main.bank.variation()) {
            effort = Effort::of(&event, main.bank, pick.take);
            // The two are unlike, so it is their powers that add up.
            let gain = second.as_ref().map_or(1.0, |(_, weight)| (1.0 - weight).sqrt());
            play(sound(main.bank, pick, effort, gain, None));
        }
        if let Some((Choice { bank, set, .. }, weight)) = second
            && let Some(pick) = picker.layer(Slot::SecondSurface, set.takes, bank.variation())
        {
            play(sound(bank, pick, effort, weight.sqrt(), Some(0.0)));
        }
        for (bank, is_own) in
            self.own_bank.map(|own| (own, true)).into_iter().chain([(self.engine_bank, false)])
        {
            for (index, layer) in bank.layers().iter().enumerate() {
                let share = self.share_of(layer);
                if share > 0.0
                    && (is_own || self.inherits(layer, &main))
                    && let Some(set) = layer.takes_for(&event)
                    && let Some(pick) =
                        picker.layer(Slot::Layer { index, is_own }, set.takes, bank.variation())
                {
                    let pick = Pick { take: Bank::index_in_layer(index, pick.take), ..pick };
                    let gain = share * libm::exp10f(layer.gain_db() / 20.0);
                    play(sound(bank, pick, effort, gain, Some(layer.delay_ms() / 1000.0)));
                }
            }
        }
    }

    /// The event on the weightier of the two surfaces, and on the other with its weight.
    fn surfaces(&self) -> (Event, Option<(Event, f32)>) {
        let first = *self.event;
        match self.surroundings.second_surface {
            None => (first, None),
            Some((surface, 1.0)) => (first.with_surface(surface), None),
            Some((surface, weight @ ..=0.5)) => {
                (first, Some((first.with_surface(surface), weight)))
            }
            Some((surface, weight)) => (first.with_surface(surface), Some((first, 1.0 - weight))),
        }
    }

    /// The character's own takes, unless the engine's come nearer.
    fn choose(&self, event: &Event) -> Choice<'a> {
        let of = |bank: &'a Arc<Bank>, is_own| Choice { bank, is_own, set: bank.takes_for(event) };
        let engines = of(self.engine_bank, false);
        let own = self.own_bank.map(|bank| of(bank, true));
        own.filter(|own| own.set.fit <= engines.set.fit && !own.set.takes.is_empty())
            .unwrap_or(engines)
    }

    /// The engine's toe or gear belongs to the engine's steps, but rain and foliage are for everyone.
    fn inherits(&self, layer: &Layer, main: &Choice) -> bool {
        let mut own_layers = self.own_bank.into_iter().flat_map(|bank| bank.layers());
        (!main.is_own || layer.condition() != Condition::Always)
            && own_layers.all(|own| own.name() != layer.name())
    }

    fn share_of(&self, layer: &Layer) -> f32 {
        match layer.condition() {
            Condition::Always => 1.0,
            Condition::Foliage => self.surroundings.foliage,
            Condition::Wet => {
                let fading = layer.steps_after_water();
                let left = self.steps_since_water.map_or(0, |steps| fading.saturating_sub(steps));
                let share =
                    self.surroundings.wetness.max(f32::from(left) / f32::from(fading.max(1)));
                if share > 0.0 && self.event.surface.is_water() { 0.0 } else { share }
            }
        }
    }
}

/// Only a layer has a delay.
fn sound(
    bank: &Arc<Bank>,
    pick: Pick,
    effort: Effort,
    gain: f32,
    delay_s: Option<f32>,
) -> Sound<'_> {
    Sound {
        bank,
        take: pick.take,
        pitch: libm::exp2f((pick.semitones + effort.semitones) / 12.0),
        gain: libm::exp10f(pick.gain_db / 20.0) * gain,
        shelf: Shelf { highs: effort.shelf.highs * pick.highs, ..effort.shelf },
        manner: Manner {
            is_layer: delay_s.is_some(),
            chokes: pick.is_repeat,
            delay_s: delay_s.unwrap_or(0.0),
            attack: effort.attack,
        },
    }
}
