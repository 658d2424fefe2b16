//! What the game's side knows of the messages that wait, and the audio thread cannot see.
//!
//! That thread's clock stops when it stalls, and it sees neither the frames that were refused nor those
//! still in the queue. So the game's side tells a stall, by how far a character's game time runs on
//! with no callback. No wall clock is read, so that a host may take its time.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::now::{Origin, STALE_AFTER_S};
use crate::engine::characters::CharacterId;

/// One message counts for this much at most, so that a leap in game time is no stall.
const LONGEST_STEP_S: f64 = 0.5;
const _: () = assert!(LONGEST_STEP_S < STALE_AFTER_S);

/// Both threads hold it. Seconds are kept as their bits.
pub(in crate::engine) struct Backlogs {
    /// How far the audio had got at the end of the last callback, and how long that was.
    audio_s: AtomicU64,
    buffer_s: AtomicU64,
    slots: Box<[Backlog]>,
}

#[derive(Default)]
struct Backlog {
    /// The number of the character, and the game time of its latest message of each origin.
    owner: AtomicU64,
    latest_s: [AtomicU64; 2],
    /// The number of its last message that waited through a stall.
    stalled_until: AtomicU64,
}

impl Backlogs {
    pub fn new(max_characters: usize) -> Self {
        let slots = (0..max_characters).map(|_| Backlog::default()).collect();
        Self { audio_s: AtomicU64::new(0), buffer_s: AtomicU64::new(0), slots }
    }

    pub(super) fn publish(&self, audio_s: f64, buffer_s: f64) {
        self.audio_s.store(audio_s.to_bits(), Relaxed);
        self.buffer_s.store(buffer_s.to_bits(), Relaxed);
    }

    #[inline]
    pub fn audio_s(&self) -> f64 {
        f64::from_bits(self.audio_s.load(Relaxed))
    }

    pub(super) fn latest_s(&self, who: CharacterId, origin: Origin) -> f64 {
        let Some(slot) = self.slots.get(who.slot()) else { return f64::NEG_INFINITY };
        let latest_s = f64::from_bits(slot.latest_s[origin as usize].load(Acquire));
        if slot.owner.load(Relaxed) == who.number() { latest_s } else { f64::NEG_INFINITY }
    }

    pub fn mark_stalled(&self, who: CharacterId, message_number: u64) {
        self.slots
            .get(who.slot())
            .inspect(|slot| slot.stalled_until.store(message_number, Relaxed));
    }

    pub fn waited_through_a_stall(&self, who: CharacterId, message_number: u64) -> bool {
        self.slots
            .get(who.slot())
            .is_some_and(|slot| message_number <= slot.stalled_until.load(Relaxed))
    }
}

/// On the game's side, for one character: how far each of its two streams has run ahead of the audio.
#[derive(Debug)]
pub(in crate::engine) struct StallWatch([Lead; 2]);

#[derive(Clone, Copy, Debug)]
struct Lead {
    /// The audio time, and the game time, at the last message.
    audio_s: f64,
    last_s: f64,
    newest_s: f64,
    /// How far game time has gained since the audio thread last ran, in real seconds.
    lead_s: f64,
}

impl StallWatch {
    const NEVER_S: f64 = f64::NEG_INFINITY;
    pub const NEW: Self = Self(
        [Lead {
            audio_s: Self::NEVER_S,
            last_s: Self::NEVER_S,
            newest_s: Self::NEVER_S,
            lead_s: 0.0,
        }; 2],
    );

    /// Follows a message that is about to be sent, and says whether the audio thread has stalled.
    #[inline]
    pub fn follow(
        &mut self,
        (who, origin): (CharacterId, Origin),
        time_s: f64,
        real_s_per_game_s: f64,
        shared: &Backlogs,
    ) -> bool {
        if let Some(slot) = shared.slots.get(who.slot()) {
            slot.owner.store(who.number(), Relaxed);
            slot.latest_s[origin as usize].store(time_s.to_bits(), Release);
        }
        let (stream, audio_s) = (&mut self.0[origin as usize], shared.audio_s());
        if audio_s != stream.audio_s {
            // A game or a network that was held up may now catch up by as much.
            let passed_s = (time_s - stream.last_s).max(0.0) * real_s_per_game_s;
            stream.lead_s = (passed_s - (audio_s - stream.audio_s)).min(0.0);
            (stream.audio_s, stream.newest_s) = (audio_s, stream.last_s.max(time_s));
        } else if time_s > stream.newest_s {
            stream.lead_s += ((time_s - stream.newest_s) * real_s_per_game_s).min(LONGEST_STEP_S);
            stream.newest_s = time_s;
        }
        stream.last_s = time_s;
        stream.lead_s > STALE_AFTER_S + f64::from_bits(shared.buffer_s.load(Relaxed))
    }

    /// The game time and the audio time of the last frame.
    pub fn last_frame_s(&self) -> [f64; 2] {
        let frames = &self.0[Origin::Frames as usize];
        [frames.last_s, frames.audio_s]
    }
}
