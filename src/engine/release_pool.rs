//! Holds on to banks, rules and HRTFs for as long as the audio thread does, so that they are freed here.

use std::any::Any;
use std::sync::Arc;

use super::hrtf::Hrtf;
use crate::bank::Bank;
use crate::rules::Rules;

#[derive(Default)]
pub(super) struct ReleasePool {
    kept: Vec<Arc<dyn Any + Send + Sync>>,
}

impl ReleasePool {
    pub fn keep_rules(&mut self, rules: &Rules) -> Arc<Rules> {
        self.keep(rules, Rules::eq)
    }

    pub fn keep_bank(&mut self, bank: &Bank) -> Arc<Bank> {
        self.keep(bank, Bank::is_same_as)
    }

    pub fn keep_hrtf(&mut self, hrtf: &Hrtf) -> Arc<Hrtf> {
        self.keep(hrtf, Hrtf::eq)
    }

    /// Characters with the same value share one copy, which then stays in the cache.
    fn keep<T: Any + Clone + Send + Sync>(
        &mut self,
        value: &T,
        is_same: fn(&T, &T) -> bool,
    ) -> Arc<T> {
        let same =
            self.kept.iter().find(|kept| kept.downcast_ref().is_some_and(|it| is_same(it, value)));
        if let Some(same) = same.and_then(|kept| kept.clone().downcast().ok()) {
            return same;
        }
        self.free_unused();
        let value = Arc::new(value.clone());
        self.kept.push(value.clone());
        value
    }

    pub fn free_unused(&mut self) {
        self.kept.retain(|kept| Arc::strong_count(kept) > 1);
    }
}
