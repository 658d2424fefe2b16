//! Whether the two sides play other takes for an event that they both make.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use footpace::bank::{Bank, Condition, Layer, TakeLabel};
use footpace::{Event, Foot, Frame, Surface};

use crate::cast::Cast;

/// In a comparison, wet feet dry by one step in this time.
const STRIDE_S: f64 = 0.4;

/// What decides the takes of a character's event, besides the event.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Situation {
    character: Option<u64>,
    second_surface: Option<Surface>,
    strides_since_water: u8,
    in_foliage: bool,
}

impl Situation {
    pub fn of(character: u64, frame: &Frame, since_water_s: f64) -> Self {
        let since_water_s = if frame.get_wetness() > 0.0 { 0.0 } else { since_water_s };
        let second = frame.get_second_surface().filter(|&(_, weight)| weight > 0.0);
        Self {
            character: Some(character),
            second_surface: second.map(|(surface, _)| surface),
            strides_since_water: (since_water_s / STRIDE_S) as u8,
            in_foliage: frame.get_foliage() > 0.0,
        }
    }

    fn plays(self, layer: &Layer, event: &Event, is_over_its_own_steps: bool) -> bool {
        let is_in_water = [Surface::WATER, Surface::WADE].contains(&event.surface());
        let holds = match layer.condition() {
            Condition::Wet => !is_in_water && self.strides_since_water < layer.steps_after_water(),
            Condition::Foliage => self.in_foliage,
            _ => is_over_its_own_steps,
        };
        holds && layer.plays_with(event.kind()) && !layer.takes().borrows(event.surface())
    }
}

/// The sounds of A and of B, for one input.
pub struct Takes {
    casts: [Cast; 2],
    known: RefCell<BTreeMap<(TakeLabel, Situation), bool>>,
}

impl Takes {
    pub fn new(casts: [Cast; 2]) -> Self {
        Self { casts, known: RefCell::default() }
    }

    pub fn stand_in(&self, side: usize, character: u64, event: &Event) -> Option<Surface> {
        self.casts[side].stand_in(character, event)
    }

    pub fn differ(&self, event: &Event, mut situation: Situation) -> bool {
        let [a, b] = &self.casts;
        if a.everyone().name == b.everyone().name {
            return false;
        }
        // All who have no sounds of their own share one answer.
        situation.character.take_if(|character| a.own_banks().all(|(who, _)| who != *character));
        let label = TakeLabel::new(event.surface()).with_kind(event.kind());
        let label = label.with_gait(event.gait()).with_foot(event.foot());
        let differ = || digest(a, event, situation) != digest(b, event, situation);
        *self.known.borrow_mut().entry((label, situation)).or_insert_with(differ)
    }
}

/// Of all that the event may play.
fn digest(cast: &Cast, event: &Event, situation: Situation) -> u64 {
    let mut hasher = DefaultHasher::new();
    let (set, everyone) = (cast.set_for(situation.character, event), cast.everyone());
    let variation = set.bank.variation();
    let ranges = [variation.pitch_semitones(), variation.gain_db()];
    (ranges.map(|range| range.map(f32::to_bits)), variation.effort()).hash(&mut hasher);
    hash_choices(&set.bank, event, &mut hasher);
    if let Some(second) = situation.second_surface.map(|surface| event.with_surface(surface)) {
        hash_choices(&cast.set_for(situation.character, &second).bank, &second, &mut hasher);
    }
    let plays = |layer: &&Layer| situation.plays(layer, event, std::ptr::eq(set, everyone));
    for layer in everyone.bank.layers().iter().filter(plays) {
        [layer.gain_db(), layer.delay_ms()].map(f32::to_bits).hash(&mut hasher);
        hash_choices(&layer.takes(), event, &mut hasher);
    }
    hasher.finish()
}

fn hash_choices(bank: &Bank, event: &Event, hasher: &mut impl Hasher) {
    let takes: Vec<_> = bank.takes().collect();
    // In a comparison, either foot may play.
    let choices = [event.foot(), Foot::Left, Foot::Right].map(|it| event.with_foot(it));
    for (_, samples, rate_hz) in choices.iter().flat_map(|it| bank.choices(it)).map(|it| takes[it])
    {
        hasher.write_u32(rate_hz);
        samples.iter().for_each(|sample| hasher.write_u32(sample.to_bits()));
    }
}
