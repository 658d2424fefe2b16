//! Remembers a character's last events, so that one delivered twice sounds once.

use crate::movement::{Foot, Micros};
use crate::rules::{Event, EventKind};

const REMEMBERED: usize = 16;
/// After this much audio, the same game time is taken for a level that was restarted.
const FORGET_AFTER_S: f64 = 5.0;
const SAME_BEAT_WITHIN: Micros = Micros(40_000);

#[derive(Default)]
pub(super) struct Recent {
    heard: [Option<Heard>; REMEMBERED],
    next: usize,
}

#[derive(Clone, Copy)]
struct Heard {
    time: Micros,
    kind: EventKind,
    foot: Foot,
    audio_s: f64,
}

impl Recent {
    pub fn remember(&mut self, event: &Event, audio_s: f64) {
        self.heard[self.next] =
            Some(Heard { time: event.time, kind: event.kind, foot: event.foot, audio_s });
        self.next = (self.next + 1) % REMEMBERED;
    }

    /// The rules never put two steps within the gap, so such a pair is one step, decided twice.
    pub fn contains(&self, event: &Event, gap: Micros, audio_s: f64) -> bool {
        self.heard.iter().flatten().filter(|heard| audio_s - heard.audio_s < FORGET_AFTER_S).any(
            |heard| {
                let apart = (event.time - heard.time).max(heard.time - event.time);
                let alike =
                    heard.kind == event.kind || (heard.kind.keeps_gap() && event.kind.keeps_gap());
                // Four feet keep no gap between them, and one comes round sooner than a biped's step.
                if event.foot.is_one_of_four() {
                    return alike && heard.foot == event.foot && apart < SAME_BEAT_WITHIN;
                }
                alike && (apart < gap || apart == Micros::ZERO)
            },
        )
    }
}
