//! A character's name, and the table in which a stage keeps its state.

use super::prefetch::prefetch;

/// Names one character of one [`Engine`](crate::Engine). After a removal it never names another, and
/// other engines refuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CharacterId {
    pub(super) number: u64,
    pub(super) slot: u32,
    pub(super) engine: u32,
}

impl CharacterId {
    /// Counts from 0 in the order added, and is never used twice. Recorded traces go by it.
    pub fn number(self) -> u64 {
        self.number
    }

    pub(super) fn slot(self) -> usize {
        self.slot as usize
    }
}

/// No message adds or removes a character, so neither can be lost: a new name starts its slot afresh.
pub(super) struct Characters<T>(Vec<Slot<T>>);

/// Off the grid of cache lines, 10,000 characters cost twice as much.
#[repr(C, align(64))]
struct Slot<T> {
    /// Its character's number.
    owner: Option<u64>,
    state: T,
}

impl<T> Characters<T> {
    pub fn new(count: usize, fresh: impl Fn(u64) -> T) -> Self {
        Self((0..count).map(|_| Slot { owner: None, state: fresh(0) }).collect())
    }

    /// `fresh` makes the state of a character with that number.
    #[inline]
    pub fn get(&mut self, who: CharacterId, fresh: impl Fn(u64) -> T) -> &mut T {
        if self.0.get(who.slot()).is_none_or(|slot| slot.owner != Some(who.number)) {
            self.admit(who, fresh);
        }
        &mut self.0[who.slot()].state
    }

    #[cold]
    fn admit(&mut self, who: CharacterId, fresh: impl Fn(u64) -> T) {
        // Only an offline engine has slots past `max_characters`, and it may allocate.
        let count = self.0.len().max(who.slot() + 1);
        self.0.resize_with(count, || Slot { owner: None, state: fresh(0) });
        self.0[who.slot()] = Slot { owner: Some(who.number), state: fresh(who.number) };
    }

    pub fn in_slot(&mut self, slot: usize) -> Option<&mut T> {
        self.0.get_mut(slot).map(|slot| &mut slot.state)
    }

    /// Where a slot lies, to ask for it early: a crowd is larger than the cache.
    #[inline(always)]
    pub fn address_of(&self, slot: usize) -> usize {
        self.0.as_ptr().wrapping_add(slot).addr()
    }

    #[inline(always)]
    pub fn prefetch<const BYTES: usize>(&self, slot: usize) {
        prefetch::<BYTES>(self.address_of(slot));
    }
}
