//! Variation: which takes a character plays next, and at what pitch and gain.

use crate::bank::Bank;
use crate::rules::Event;

/// Enough that left, right and a landing on one surface seldom empty each other's bags.
const BAGS: usize = 4;

pub(super) struct Picker {
    random: fastrand::Rng,
    bags: [Bag; BAGS],
    oldest_bag: usize,
    last_take: Option<u32>,
}

/// The takes of one set that have played in this round.
#[derive(Clone, Copy, Default)]
struct Bag {
    set: Option<u32>,
    played: [u64; 4],
}

/// One take, as it is to be played.
pub(super) struct Sound {
    pub take: u32,
    pub pitch: f32,
    pub gain: f32,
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
            last_take: None,
        }
    }

    /// All that one event plays.
    pub fn sounds(&mut self, bank: &Bank, event: &Event) -> impl Iterator<Item = Sound> {
        let variation = bank.variation();
        let set = bank.takes_for(event);
        let take = self.draw(set.id, set.takes, variation.shuffle());
        let mut within = |[low, high]: [f32; 2]| low + (high - low) * self.random.f32();
        take.into_iter().map(move |take| Sound {
            take,
            pitch: libm::exp2f(within(variation.pitch_semitones()) / 12.0),
            gain: libm::exp10f(within(variation.gain_db()) / 20.0),
        })
    }

    fn draw(&mut self, set: u32, takes: &[u32], shuffle: bool) -> Option<u32> {
        let bag = self.bag_for(set);
        let (bag, last_take) = (&mut self.bags[bag], self.last_take.filter(|_| takes.len() > 1));
        let candidates = |bag: Bag| {
            (0..takes.len())
                .filter(move |&index| !bag.has_played(index) && Some(takes[index]) != last_take)
        };
        if candidates(*bag).next().is_none() {
            bag.played = [0; 4];
        }
        let count = candidates(*bag).count().max(1) as u32;
        let index =
            candidates(*bag).nth(if shuffle { self.random.u32(..count) as usize } else { 0 })?;
        bag.played[index / 64 % 4] |= 1 << (index % 64);
        self.last_take = Some(takes[index]);
        self.last_take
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

impl Bag {
    fn has_played(&self, index: usize) -> bool {
        self.played[index / 64 % 4] & (1 << (index % 64)) != 0
    }
}
