//! Which characters exist.

use crate::movement::Surface;

/// Names one character of one [`Engine`](crate::Engine). After a removal it never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CharacterId {
    number: u64,
    slot: u32,
}

impl CharacterId {
    /// Counts from 0 in the order added, and is never used twice. Recorded traces go by it.
    pub fn number(self) -> u64 {
        self.number
    }

    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }
}

#[derive(Debug, Default)]
pub(super) struct Roster {
    slots: Vec<Option<Member>>,
    free: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct Member {
    number: u64,
    /// The last that the audio thread was sent.
    pub surface: Surface,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn add(&mut self, number: u64) -> CharacterId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize] = Some(Member { number, surface: Surface::default() });
        CharacterId { number, slot }
    }

    pub fn remove(&mut self, who: CharacterId) -> bool {
        let present = self.contains(who);
        if present {
            self.slots[who.slot()] = None;
            self.free.push(who.slot);
        }
        present
    }

    pub fn contains(&self, who: CharacterId) -> bool {
        matches!(self.slots.get(who.slot()), Some(Some(member)) if member.number == who.number)
    }

    #[inline]
    pub fn member(&mut self, who: CharacterId) -> Option<&mut Member> {
        self.slots.get_mut(who.slot())?.as_mut().filter(|member| member.number == who.number)
    }
}
