//! The third stage: all that one event plays. That is a take from the character's bank or the engine's, and the layers over it.

mod effort;
mod picker;

use std::sync::Arc;

use effort::Effort;
use picker::{Pick, Picker, Slot};

use super::config::Config;
use super::mixer::{Shelf, Source, Step};
use crate::bank::{Bank, Condition, Layer, TakeSet};
use crate::movement::Surroundings;
use crate::rules::Event;

/// Silent steps are not counted, so time dries the feet too.
const DRY_AFTER_S: f64 = 20.0;
const STRIDE_S: f64 = 0.4;

/// One character's sounds.
pub(super) struct Voicer {
    /// `None` for the engine's.
    pub bank: Option<Arc<Bank>>,
    pub surroundings: Surroundings,
    /// The game time of the last water, and the sounds made since.
    soaked: Option<(f64, u8)>,
    variety: Variety,
}

#[expect(clippy::large_enum_variant, reason = "a new character must not allocate")]
enum Variety {
    /// Each step goes by those before it.
    InTurn(Picker),
    /// Each goes by its time alone, since one side of a comparison may lack an earlier step.
    ByTime { seed: u64, number: u64 },
}

impl Voicer {
    pub fn new(&Config { seed, vary_by_time, .. }: &Config, number: u64) -> Self {
        let variety = match vary_by_time {
            true => Variety::ByTime { seed, number },
            false => Variety::InTurn(Picker::new(seed, number)),
        };
        Self { bank: None, surroundings: Surroundings::PLAIN, soaked: None, variety }
    }

    /// Wets the feet at this game time, or dries them.
    pub fn soak(&mut self, time_s: Option<f64>) {
        self.soaked = time_s.map(|time_s| (time_s, 0));
    }

    /// Gives the main take first, and says whether there was any.
    pub fn voice(
        &mut self,
        mut event: Event,
        source: Source,
        engine_bank: &Arc<Bank>,
        play: impl FnMut(Step),
    ) -> bool {
        let time_s = event.time_s();
        let is_dry = |(soaked_s, _): &mut (f64, u8)| (time_s - *soaked_s).abs() > DRY_AFTER_S;
        let mut for_once;
        let (picker, steps_since_water) = match self.variety {
            Variety::InTurn(ref mut picker) if event.surface.is_water() => {
                self.soaked = Some((time_s, 0));
                (picker, None)
            }
            Variety::InTurn(ref mut picker) => {
                self.soaked.take_if(is_dry);
                (
                    picker,
                    self.soaked
                        .as_mut()
                        .map(|(_, steps)| std::mem::replace(steps, steps.saturating_add(1))),
                )
            }
            Variety::ByTime { seed, number } => {
                for_once = Picker::by_time(seed, number, &mut event);
                let soaked = self.soaked.filter(|&(mut soaked)| !is_dry(&mut soaked));
                (
                    &mut for_once,
                    soaked.map(|(soaked_s, _)| ((time_s - soaked_s).abs() / STRIDE_S) as u8),
                )
            }
        };
        let (own_bank, surroundings) = (self.bank.as_ref(), &self.surroundings);
        Voicing { own_bank, engine_bank, event: &event, surroundings, steps_since_water }
            .play(picker, source, play)
    }
}

struct Voicing<'a> {
    own_bank: Option<&'a Arc<Bank>>,
    engine_bank: &'a Arc<Bank>,
    event: &'a Event,
    surroundings: &'a Surroundings,
    steps_since_water: Option<u8>,
}

/// The takes for one surface, and whose they are.
struct Choice<'a> {
    bank: &'a Arc<Bank>,
    is_own: bool,
    set: TakeSet<'a>,
}

impl<'a> Voicing<'a> {
    fn play(&self, picker: &mut Picker, source: Source, mut cue: impl FnMut(Step)) -> bool {
        let mut has_played = false;
        let mut play = |bank: &Arc<Bank>, pick: Pick, effort: Effort, gain: f32, delay_s: f32| {
            let volume = source.volume * (libm::exp10f(pick.gain_db / 20.0) * gain);
            let shelf = Shelf { highs: effort.shelf.highs * pick.highs, ..effort.shelf };
            cue(Step {
                bank: bank.clone(),
                take: pick.take,
                pitch: libm::exp2f((pick.semitones + effort.semitones) / 12.0),
                source: Source { volume, shelf, ..source },
                // In a bank of layers alone, the first is the step.
                is_layer: std::mem::replace(&mut has_played, true),
                chokes: pick.is_repeat,
                delay_s,
                attack: effort.attack,
                waits: 0,
            });
        };
        let (event, second) = self.surfaces();
        let main = self.choose(&event);
        let second = second.map(|(event, weight)| (self.choose(&event), weight));
        let second = second.filter(|(it, _)| (it.is_own, it.set.id) != (main.is_own, main.set.id));
        let mut effort = Effort::NEUTRAL;
        if let Some(pick) = picker.main(main.set, main.is_own, main.bank.variation()) {
            effort = Effort::of(&event, main.bank, pick.take);
            // The two are unlike, so it is their powers that add up.
            let gain = second.as_ref().map_or(1.0, |(_, weight)| (1.0 - weight).sqrt());
            play(main.bank, pick, effort, gain, 0.0);
        }
        if let Some((Choice { bank, set, .. }, weight)) = second
            && let Some(pick) = picker.layer(Slot::SecondSurface, set.takes, bank.variation())
        {
            play(bank, pick, effort, weight.sqrt(), 0.0);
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
                    play(bank, pick, effort, gain, layer.delay_ms() / 1000.0);
                }
            }
        }
        has_played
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
