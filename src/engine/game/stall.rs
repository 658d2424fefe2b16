//! Tells that the audio thread has stalled, by how far a character's game time runs on without it.
//!
//! The audio thread cannot tell: its own clock stops with it, and it sees neither the frames that
//! were refused nor those still in the queue. No wall clock is read, so that a host may take its time.

use crate::engine::config::STALE_AFTER_S;
use crate::engine::stats::AudioTime;

/// One message counts for this much at most, so that a leap in game time is no stall.
const LONGEST_STEP_S: f64 = 0.5;
const _: () = assert!(LONGEST_STEP_S < STALE_AFTER_S);

/// For one stream of times: a character's frames, or its events.
#[derive(Debug)]
pub(super) struct StallWatch {
    /// The audio time, and the game time, at the last message.
    audio_s: f64,
    last_s: f64,
    newest_s: f64,
    /// How far game time has gained since the audio thread last ran, in real seconds.
    lead_s: f64,
}

impl StallWatch {
    pub const NEW: Self = Self {
        audio_s: f64::NEG_INFINITY,
        last_s: f64::NEG_INFINITY,
        newest_s: f64::NEG_INFINITY,
        lead_s: 0.0,
    };

    /// Follows a message, taken or refused, and says whether the audio thread has stalled.
    #[inline]
    pub fn follow(&mut self, time_s: f64, real_s_per_game_s: f64, audio: AudioTime) -> bool {
        if audio.now_s != self.audio_s {
            // A game or a network that was held up may now catch up by as much.
            let passed_s = (time_s - self.last_s).max(0.0) * real_s_per_game_s;
            self.lead_s = (passed_s - (audio.now_s - self.audio_s)).min(0.0);
            (self.audio_s, self.newest_s) = (audio.now_s, self.last_s.max(time_s));
        } else if time_s > self.newest_s {
            self.lead_s += ((time_s - self.newest_s) * real_s_per_game_s).min(LONGEST_STEP_S);
            self.newest_s = time_s;
        }
        self.last_s = time_s;
        self.lead_s > STALE_AFTER_S + audio.buffer_s
    }

    /// For frames, which go back by much only at a restart. Old events may be sent again and again.
    #[inline]
    pub fn allow_restart_at(&mut self, time_s: f64) {
        if self.newest_s - time_s > STALE_AFTER_S {
            self.newest_s = time_s;
        }
    }
}
