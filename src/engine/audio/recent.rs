//! Remembers a character's last events, so that one delivered twice sounds once.

use crate::movement::Micros;
use crate::rules::{Event, EventKind};

const REMEMBERED: usize = 16;
/// After this much audio, the same game time is taken for a level that was restarted.
const FORGET_AFTER_S: f64 = 5.0;

#[derive(Default)]
pub(super) struct Recent {
    heard: [Option<Heard>; REMEMBERED],
    next: usize,
}

#[derive(Clone, Copy)]
struct Heard {
    time: Micros,
    kind: EventKind,
    audio_s: f64,
}

impl Recent {
    pub fn remember(&mut self, event: &Event, audio_s: f64) {
        self.heard[self.next] = Some(Heard { time: event.time, kind: event.kind, audio_s });
        self.next = (self.next + 1) % REMEMBERED;
    }

    /// The rules never put two steps within the gap, so such a pair is one step, decided twice.
    pub fn contains(&self, event: &Event, gap: Micros, audio_s: f64) -> bool {
        self.heard.iter().flatten().filter(|heard| audio_s - heard.audio_s < FORGET_AFTER_S).any(
            |heard| {
                let apart = (event.time - heard.time).max(heard.time - event.time);
                let alike =
                    heard.kind == event.kind || (heard.kind.keeps_gap() && event.kind.keeps_gap());
                alike && (apart < gap || apart == Micros::ZERO)
            },
        )
    }
}
