//! Holds on to banks, rules, HRTFs and levels for as long as the audio thread does, so that they are freed here.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use super::hrtf::Hrtf;
use crate::bank::Bank;
use crate::level::Level;
use crate::rules::Rules;

/// A sweep stops after this many that are still in use, so that its cost does not grow with a crowd.
const IN_USE_PER_SWEEP: usize = 32;

#[derive(Default)]
pub(super) struct ReleasePool {
    rules: Kept<Rules>,
    banks: Kept<Bank>,
    hrtfs: Kept<Hrtf>,
    /// Apart, since even the last is large enough to free.
    levels: Vec<Arc<Level>>,
}

impl ReleasePool {
    pub fn keep_rules(&mut self, rules: &Rules) -> Arc<Rules> {
        self.rules.keep(rules, Rules::hash_into, Rules::eq)
    }

    pub fn keep_bank(&mut self, bank: &Bank) -> Arc<Bank> {
        self.banks.keep(bank, Bank::hash_into, Bank::is_same_as)
    }

    /// An engine has one at a time, so they need no hash.
    pub fn keep_hrtf(&mut self, hrtf: &Hrtf) -> Arc<Hrtf> {
        self.hrtfs.keep(hrtf, |_, _| {}, Hrtf::eq)
    }

    pub fn keep_level(&mut self, level: &Level) -> Arc<Level> {
        self.free_unused();
        self.levels.push_mut(Arc::new(level.clone())).clone()
    }

    pub fn free_unused(&mut self) {
        self.levels.retain(|level| Arc::strong_count(level) > 1);
        self.rules.sweep();
        self.banks.sweep();
        self.hrtfs.sweep();
    }
}

struct Kept<T> {
    /// Each under its hash, or under the next key that was free.
    values: HashMap<u64, Arc<T>>,
    /// The keys, in the order in which sweeps come to them.
    turns: VecDeque<u64>,
}

impl<T: Clone> Kept<T> {
    /// Characters with the same value share one copy, which then stays in the cache.
    fn keep(
        &mut self,
        value: &T,
        hash: fn(&T, &mut DefaultHasher),
        is_same: fn(&T, &T) -> bool,
    ) -> Arc<T> {
        let mut hasher = DefaultHasher::new();
        hash(value, &mut hasher);
        let mut key = hasher.finish();
        while let Some(kept) = self.values.get(&key) {
            if is_same(kept, value) {
                return kept.clone();
            }
            key = key.wrapping_add(1);
        }
        self.sweep();
        self.turns.push_back(key);
        self.values.entry(key).or_insert(Arc::new(value.clone())).clone()
    }

    fn sweep(&mut self) {
        let mut in_use = 0;
        // One by itself is the engine's own.
        while self.turns.len() > 1
            && in_use < IN_USE_PER_SWEEP.min(self.turns.len())
            && let Some(key) = self.turns.pop_front()
        {
            if Arc::strong_count(&self.values[&key]) > 1 {
                self.turns.push_back(key);
                in_use += 1;
            } else {
                self.values.remove(&key);
            }
        }
    }
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { values: HashMap::new(), turns: VecDeque::new() }
    }
}
