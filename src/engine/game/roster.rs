//! Which characters exist.

use std::sync::atomic::{AtomicU32, Ordering};

use slab::Slab;

use super::SendError;
use crate::engine::CharacterId;
use crate::engine::channel::Priority;
use crate::engine::timing::StallWatch;
use crate::movement::{Micros, Surface, Surroundings};

#[derive(Debug)]
pub(in crate::engine) struct Roster {
    /// No other engine in the process has it.
    engine: u32,
    /// How many have ever been added.
    pub added: u64,
    pub(super) members: Slab<Member>,
}

/// In declaration order, so that a plain frame touches only the start.
#[derive(Debug)]
#[repr(C)]
pub(super) struct Member {
    id: CharacterId,
    pub priority: Priority,
    pub has_bank: bool,
    pub has_plain_surroundings: bool,
    /// Its next frame is a restart.
    pub restarts: bool,
    /// Its last frame was a plant by itself.
    pub has_planted: bool,
    /// The last that the audio thread was sent.
    pub surface: Surface,
    pub watch: StallWatch,
    pub surroundings: Surroundings,
    /// The minimum gap, if it has rules of its own.
    pub gap: Option<Micros>,
}

impl Roster {
    pub fn new() -> Self {
        static ENGINES: AtomicU32 = AtomicU32::new(0);
        Self { engine: ENGINES.fetch_add(1, Ordering::Relaxed), added: 0, members: Slab::new() }
    }

    pub fn add(&mut self, number: u64) -> CharacterId {
        let id =
            CharacterId { number, slot: self.members.vacant_key() as u32, engine: self.engine };
        self.added += 1;
        self.members.insert(Member {
            id,
            priority: Priority::Normal,
            has_bank: false,
            has_plain_surroundings: true,
            restarts: false,
            has_planted: false,
            surface: Surface::default(),
            watch: StallWatch::NEW,
            surroundings: Surroundings::PLAIN,
            gap: None,
        });
        id
    }

    pub(super) fn get(&self, who: CharacterId) -> Option<&Member> {
        self.members.get(who.slot()).filter(|member| member.id == who)
    }

    #[inline]
    pub(super) fn member(&mut self, who: CharacterId) -> Result<&mut Member, SendError> {
        let member = self.members.get_mut(who.slot()).filter(|member| member.id == who);
        member.ok_or(SendError::UnknownCharacter)
    }
}
