//! Which characters exist.

use slab::Slab;

use crate::engine::CharacterId;
use crate::movement::Surface;

#[derive(Debug, Default)]
pub(in crate::engine) struct Roster(Slab<Member>);

#[derive(Debug)]
pub(in crate::engine) struct Member {
    number: u64,
    /// The last that the audio thread was sent.
    pub surface: Surface,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self, number: u64) -> CharacterId {
        let slot = self.0.insert(Member { number, surface: Surface::default() }) as u32;
        CharacterId { number, slot }
    }

    pub fn remove(&mut self, who: CharacterId) -> bool {
        self.contains(who) && self.0.try_remove(who.slot()).is_some()
    }

    pub fn contains(&self, who: CharacterId) -> bool {
        self.0.get(who.slot()).is_some_and(|member| member.number == who.number)
    }

    #[inline]
    pub fn member(&mut self, who: CharacterId) -> Option<&mut Member> {
        self.0.get_mut(who.slot()).filter(|member| member.number == who.number)
    }
}
