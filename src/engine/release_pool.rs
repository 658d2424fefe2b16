//! Holds on to banks and rules for as long as the audio thread does, so that they are freed here.

use std::any::Any;
use std::sync::Arc;

use crate::rules::Rules;

#[derive(Default)]
pub(super) struct ReleasePool {
    kept: Vec<Arc<dyn Any + Send + Sync>>,
}

impl ReleasePool {
    /// Characters with equal rules share one copy, which then stays in the cache.
    pub fn keep_rules(&mut self, rules: &Rules) -> Arc<Rules> {
        let equal = self.kept.iter().find(|kept| kept.downcast_ref() == Some(rules));
        equal
            .and_then(|kept| kept.clone().downcast().ok())
            .unwrap_or_else(|| self.keep(rules.clone()))
    }

    pub fn keep<T: Any + Send + Sync>(&mut self, value: T) -> Arc<T> {
        self.free_unused();
        let value = Arc::new(value);
        self.kept.push(value.clone());
        value
    }

    pub fn free_unused(&mut self) {
        self.kept.retain(|kept| Arc::strong_count(kept) > 1);
    }
}
