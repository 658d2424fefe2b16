//! Gives out each event once, though a rollback decides it again.

use footpace::{Event, EventKind};

/// A state that is older than this is a checkpoint, from which everything sounds again.
const LONGEST_ROLLBACK_S: f64 = 2.0;
/// A corrected input may move an event by this much.
const SHIFT_S: f64 = 0.15;
const RING: u8 = 32;

/// What a character has lately been heard to do. A rollback leaves it alone. Times are on its own clock.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told {
    /// Boxed, since a frame with no event never reads it.
    record: Box<Record>,
    next: u8,
    has_gone_back: bool,
}

#[derive(Clone, Debug, Default)]
struct Record {
    /// Its number and the time of its first frame.
    birth: Option<(u64, f64)>,
    /// A ring, with room for a gallop.
    lately: [Option<Entry>; RING as usize],
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    kind: EventKind,
    decided_s: f64,
    /// A rollback has undone it, and it has not been decided again.
    is_undone: bool,
}

impl Told {
    /// A fresh state's number, and the time on its clock. A rollback to its spawn begins the same life again.
    #[cold]
    pub fn birth(
        &mut self,
        latest_s: f64,
        game_s: f64,
        next_number: impl FnOnce() -> u64,
    ) -> (u64, f64) {
        let earlier = self.record.birth;
        let birth = match earlier {
            Some((number, born_s)) if self.go_back(latest_s, born_s.next_down()) => {
                (number, born_s)
            }
            Some((number, _)) => (number, game_s),
            None => (next_number(), game_s),
        };
        *self.record.birth.insert(birth)
    }

    /// Says whether it was a rollback.
    #[cold]
    pub fn go_back(&mut self, from_s: f64, to_s: f64) -> bool {
        let is_rollback = from_s - to_s <= LONGEST_ROLLBACK_S;
        if !is_rollback {
            self.record.lately.fill(None);
        }
        self.record.lately.iter_mut().flatten().for_each(|it| it.is_undone |= it.decided_s > to_s);
        self.has_gone_back = true;
        is_rollback
    }

    pub fn is_news(&mut self, event: &Event, now_s: f64) -> bool {
        let entry = Entry { kind: event.kind(), decided_s: now_s, is_undone: false };
        let is_the_same = |it: &&mut Entry| {
            it.is_undone && it.kind == entry.kind && (it.decided_s - now_s).abs() < SHIFT_S
        };
        if self.has_gone_back
            && let Some(earlier) = self.record.lately.iter_mut().flatten().find(is_the_same)
        {
            *earlier = entry;
            return false;
        }
        self.record.lately[usize::from(self.next)] = Some(entry);
        self.next = (self.next + 1) % RING;
        true
    }
}
