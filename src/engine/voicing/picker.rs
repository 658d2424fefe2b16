//! Variation: which takes a character plays next, and at what pitch and gain.

use crate::bank::{MAX_LAYERS, TakeSet, Variation};
use crate::movement::Foot;
use crate::rules::Event;

/// Enough that left, right and a landing on one surface seldom empty each other's bags.
const BAGS: usize = 4;
/// Tells a character's own sets and takes from the engine's.
const OWN: u32 = 1 << 31;
/// A repeated take moves by at least this share of the range of pitch.
const LEAST_CHANGE: f32 = 0.35;
/// The most that a repeated take's highs are turned up or down.
const REPEAT_COLOUR_DB: f32 = 2.5;
/// By time, a set's takes share this long a round. The usual cadences do not divide it.
const ROUND_MS: i64 = 1047;
/// Few, so that a step that comes some milliseconds sooner on one side mostly sounds the same too.
const PITCHES_IN_A_ROUND: i64 = 6;

pub(super) struct Picker {
    random: fastrand::Rng,
    bags: [Bag; BAGS],
    oldest_bag: usize,
    last: Last,
    /// Apart, so that a layer changes no step's take, pitch or gain.
    layers_random: fastrand::Rng,
    last_of_layers: [Last; 2 * MAX_LAYERS + 1],
    /// Only when takes go by time.
    ms_into_round: Option<u16>,
}

/// What played before, and where in the range of pitch.
#[derive(Clone, Copy, Default)]
struct Last {
    take: Option<u32>,
    pitch_share: f32,
}

/// What plays over the main take.
pub(super) enum Slot {
    SecondSurface,
    Layer { index: usize, is_own: bool },
}

/// The takes of one set that have played in this round.
#[derive(Clone, Copy, Default)]
struct Bag {
    set: Option<u32>,
    played: [u64; 4],
}

pub(super) struct Pick {
    pub take: u32,
    pub semitones: f32,
    pub gain_db: f32,
    /// A linear gain.
    pub highs: f32,
    /// The take played last time too, as there is no other.
    pub is_repeat: bool,
}

impl Picker {
    /// Each character has its own sequence, so that no one's steps change another's.
    pub fn new(seed: u64, number: u64) -> Self {
        let seed =
            fastrand::Rng::with_seed(seed).u64(..) ^ number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self {
            random: fastrand::Rng::with_seed(seed),
            bags: Default::default(),
            oldest_bag: 0,
            last: Last::default(),
            layers_random: fastrand::Rng::with_seed(!seed),
            last_of_layers: Default::default(),
            ms_into_round: None,
        }
    }

    /// For one event, with no memory of any other. It also picks the foot, which earlier steps would set.
    pub fn by_time(seed: u64, number: u64, event: &mut Event) -> Self {
        let mut own = Self::new(seed, number).random;
        let ms = (event.time_s() * 1000.0).round() as i64 + own.i64(0..ROUND_MS);
        let seed = own.u64(..) ^ (ms * PITCHES_IN_A_ROUND).div_euclid(ROUND_MS) as u64;
        let ms_into_round = Some(ms.rem_euclid(ROUND_MS) as u16);
        let mut picker = Self { ms_into_round, ..Self::new(seed, 0) };
        let side = if picker.random.bool() { Foot::Left } else { Foot::Right };
        event.foot =
            if event.foot.is_one_of_many() { side.of_pair(picker.random.bool()) } else { side };
        picker
    }

    /// A round, and not chance, so that steps a stride apart still get different takes.
    fn take_by_time(&self, takes: &[u32]) -> Option<u32> {
        takes.get(usize::from(self.ms_into_round?) * takes.len() / ROUND_MS as usize).copied()
    }

    pub fn main(&mut self, set: TakeSet, is_own: bool, variation: Variation) -> Option<Pick> {
        let owner = if is_own { OWN } else { 0 };
        let take =
            self.take_by_time(set.takes).or_else(|| self.draw(set, owner, variation.shuffle()))?;
        Some(Pick { take, ..self.last.vary(take | owner, variation, &mut self.random) })
    }

    /// Any take but the last. Under a step, a layer can do without a bag.
    pub fn layer(&mut self, slot: Slot, takes: &[u32], variation: Variation) -> Option<Pick> {
        let by_time = self.take_by_time(takes);
        let last = self.last_of_layers.get_mut(match slot {
            Slot::SecondSurface => 0,
            Slot::Layer { index, is_own } => 1 + 2 * index + usize::from(is_own),
        })?;
        let after_last = takes.iter().position(|&take| Some(take) == last.take).map(|it| it + 1);
        let choices = (takes.len() - usize::from(after_last.is_some())).max(1) as u32;
        let skipped = if variation.shuffle() { self.layers_random.u32(..choices) } else { 0 };
        let index = (after_last.unwrap_or(0) + skipped as usize).checked_rem(takes.len())?;
        Some(last.vary(by_time.unwrap_or(takes[index]), variation, &mut self.layers_random))
    }

    fn draw(
        &mut self,
        TakeSet { id, takes, .. }: TakeSet,
        owner: u32,
        shuffle: bool,
    ) -> Option<u32> {
        let bag = self.bag_for(id | owner);
        let (bag, last_take) = (&mut self.bags[bag], self.last.take.filter(|_| takes.len() > 1));
        let candidates = |bag: Bag| {
            (0..takes.len()).filter(move |&index| {
                !bag.has_played(index) && Some(takes[index] | owner) != last_take
            })
        };
        if candidates(*bag).next().is_none() {
            bag.played = [0; 4];
        }
        let count = candidates(*bag).count().max(1) as u32;
        let index =
            candidates(*bag).nth(if shuffle { self.random.u32(..count) as usize } else { 0 })?;
        bag.played[index / 64 % 4] |= 1 << (index % 64);
        Some(takes[index])
    }

    fn bag_for(&mut self, set: u32) -> usize {
        self.bags.iter().position(|bag| bag.set == Some(set)).unwrap_or_else(|| {
            let index = self.oldest_bag;
            self.oldest_bag = (index + 1) % BAGS;
            self.bags[index] = Bag { set: Some(set), ..Bag::default() };
            index
        })
    }
}

impl Last {
    fn vary(&mut self, take: u32, variation: Variation, random: &mut fastrand::Rng) -> Pick {
        let is_repeat = self.take == Some(take) && variation.shuffle() && variation.varies();
        let within = |[low, high]: [f32; 2], share: f32| low + (high - low) * share;
        let (mut pitch_share, mut highs) = (random.f32(), 1.0);
        if is_repeat {
            let change = within([LEAST_CHANGE, 1.0 - LEAST_CHANGE], pitch_share);
            pitch_share = (self.pitch_share + change) % 1.0;
            highs =
                libm::exp10f(within([-REPEAT_COLOUR_DB, REPEAT_COLOUR_DB], random.f32()) / 20.0);
        }
        *self = Self { take: Some(take), pitch_share };
        Pick {
            take,
            semitones: within(variation.pitch_semitones(), pitch_share),
            gain_db: within(variation.gain_db(), random.f32()),
            highs,
            is_repeat,
        }
    }
}

impl Bag {
    fn has_played(&self, index: usize) -> bool {
        self.played[index / 64 % 4] & (1 << (index % 64)) != 0
    }
}
