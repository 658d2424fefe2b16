//! Which characters exist.

use std::sync::atomic::{AtomicU32, Ordering};

use slab::Slab;

use super::SendError;
use super::stall::StallWatch;
use crate::engine::CharacterId;
use crate::movement::{Surface, Surroundings};

#[derive(Debug)]
pub(in crate::engine) struct Roster {
    /// No other engine in the process has it.
    engine: u32,
    members: Slab<Member>,
}

/// In declaration order, so that a plain frame touches only the start.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Member {
    id: CharacterId,
    pub is_local: bool,
    pub has_bank: bool,
    pub has_plain_surroundings: bool,
    pub frames: StallWatch,
    /// The last that the audio thread was sent.
    pub surface: Surface,
    pub events: StallWatch,
    pub surroundings: Surroundings,
}

impl Roster {
    pub fn new() -> Self {
        static ENGINES: AtomicU32 = AtomicU32::new(0);
        Self { engine: ENGINES.fetch_add(1, Ordering::Relaxed), members: Slab::new() }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn add(&mut self, number: u64) -> CharacterId {
        let id =
            CharacterId { number, slot: self.members.vacant_key() as u32, engine: self.engine };
        let (frames, events) = (StallWatch::NEW, StallWatch::NEW);
        self.members.insert(Member {
            id,
            is_local: false,
            has_bank: false,
            has_plain_surroundings: true,
            frames,
            surface: Surface::default(),
            events,
            surroundings: Surroundings::PLAIN,
        });
        id
    }

    pub fn remove(&mut self, who: CharacterId) -> bool {
        self.contains(who) && self.members.try_remove(who.slot()).is_some()
    }

    pub fn contains(&self, who: CharacterId) -> bool {
        self.members.get(who.slot()).is_some_and(|member| member.id == who)
    }

    #[inline]
    pub(super) fn member(&mut self, who: CharacterId) -> Result<&mut Member, SendError> {
        let member = self.members.get_mut(who.slot()).filter(|member| member.id == who);
        member.ok_or(SendError::UnknownCharacter)
    }
}
