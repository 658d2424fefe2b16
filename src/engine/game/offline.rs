//! What only an offline capture may do, since it holds both ends on one thread.

use super::{CharacterId, Engine, SendError};
use crate::engine::Processor;
use crate::engine::message::CharacterSetting;

impl Engine {
    /// Adds a character under its number in a trace, past `max_characters` if need be.
    pub(crate) fn add_numbered(&mut self, number: u64, processor: &mut Processor) -> CharacterId {
        let who = self.roster.add(number);
        processor.make_room_for(who);
        who
    }

    pub(crate) fn fix_clock(&mut self, who: CharacterId, offset_s: f64) -> Result<(), SendError> {
        self.set(who, CharacterSetting::FixedOffset(offset_s))
    }
}
