//! The way from the game to the audio thread: a channel, and an overflow for settings that it has no room for.

use std::mem::discriminant;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

use crossbeam_utils::atomic::AtomicCell;

use super::channel::{self, Counts, Priority, Receiver, Refused, Sender};
use super::characters::CharacterId;
use super::decider::Decider;
use super::message::{Message, Setting};

/// Holds a box that either thread can take out, use and put back. One that finds it gone does not wait.
type Shelf<T> = AtomicCell<Option<Box<T>>>;
const _: () = assert!(Shelf::<Overflow>::is_lock_free());

/// The game's end.
pub(super) struct Outbox {
    pub messages: Sender<Message>,
    overflow: Arc<Shelf<Overflow>>,
    has_overflow: Arc<AtomicBool>,
    far_end: Weak<Shelf<Reader>>,
}

/// The audio thread's end.
pub(super) struct Inbox {
    pub counts: Arc<Counts>,
    /// Spares an idle callback the shelves.
    has_overflow: Arc<AtomicBool>,
    reader: Arc<Shelf<Reader>>,
}

struct Reader {
    messages: Receiver<Message>,
    overflow: Arc<Shelf<Overflow>>,
    /// Waits here for its turn. Once emptied it is swapped for the next, and so is never freed here.
    in_hand: Option<Box<Overflow>>,
    /// Unless the game's thread has it.
    decider: Option<Decider>,
}

/// The latest value of each setting, where no later one is in the channel.
#[derive(Default)]
struct Overflow {
    /// The number of the message that they follow, if there are any.
    after: Option<u64>,
    /// The engine's, and then each slot's.
    settings: Vec<Vec<Setting>>,
}

pub(super) fn open(capacity: usize, decider: Option<Decider>) -> (Outbox, Inbox) {
    let ((sender, messages), overflow) = (channel::bounded(capacity), Arc::<Shelf<_>>::default());
    let counts = messages.counts.clone();
    let reader = Reader { messages, overflow: overflow.clone(), in_hand: None, decider };
    let reader = Arc::new(AtomicCell::new(Some(Box::new(reader))));
    let (has_overflow, far_end) = (Arc::<AtomicBool>::default(), Arc::downgrade(&reader));
    let inbox = Inbox { counts, has_overflow: has_overflow.clone(), reader };
    (Outbox { messages: sender, overflow, has_overflow, far_end }, inbox)
}

impl Outbox {
    /// It fails only if the processor is gone.
    pub fn set(&mut self, setting: Setting, priority: Priority) -> Result<(), Refused> {
        let mut overflow = self.overflow.take();
        overflow.iter_mut().for_each(|overflow| overflow.forget_like(&setting));
        let sent = match self.messages.check_room(1, priority) {
            Err(Refused::Full) => {
                overflow.get_or_insert_default().keep(setting, self.messages.sent());
                Ok(())
            }
            _ => self.messages.send(Message::Setting(setting), priority),
        };
        self.shelve(overflow);
        sent
    }

    /// The last owner's settings must not come after anything of this new character's.
    pub fn clear_slot_of(&mut self, who: CharacterId) {
        let mut overflow = self.overflow.take();
        overflow.iter_mut().for_each(|overflow| overflow.settings_of(Some(who)).clear());
        self.shelve(overflow);
    }

    /// Does the audio thread's reading for it. Frames are decided, and give the game their events.
    /// Settings and sounds are sent again if `is_wanted`, which is given their character and number.
    /// Says how many sounds were dropped.
    #[cold]
    pub fn compact(&mut self, is_wanted: impl Fn(CharacterId, Option<u64>) -> bool) -> u64 {
        let Some(shelf) = self.far_end.upgrade() else { return 0 };
        let Some(mut reader) = shelf.take() else { return 0 };
        let (after, mut kept, mut dropped) = (self.messages.sent(), Box::<Overflow>::default(), 0);
        let most = after + self.messages.capacity() / 2;
        reader.read(usize::MAX, |number, message| match *message {
            Message::Setting(ref setting)
                if setting.owner().is_none_or(|who| is_wanted(who, None)) =>
            {
                kept.forget_like(setting);
                kept.keep(setting.clone(), after);
            }
            Message::Event(who, event, origin) => {
                let is_sent = is_wanted(who, Some(number))
                    && self.messages.sent() < most
                    && self
                        .messages
                        .send(Message::Event(who, event, origin), Priority::High)
                        .is_ok();
                dropped += u64::from(!is_sent);
            }
            _ => {}
        });
        self.shelve(Some(kept));
        shelf.store(Some(reader));
        dropped
    }

    fn shelve(&self, overflow: Option<Box<Overflow>>) {
        if overflow.is_some() {
            self.overflow.store(overflow);
            self.has_overflow.store(true, Ordering::Release);
        }
    }
}

impl Inbox {
    /// Passes on this many messages at most, each with its number, and with frames decided.
    #[inline]
    pub fn read(&mut self, most: usize, pass_on: impl FnMut(u64, &Message)) {
        let has_news = self.counts.waiting() > 0 || self.has_overflow.load(Ordering::Relaxed);
        if has_news && let Some(mut reader) = self.reader.take() {
            self.has_overflow.swap(false, Ordering::Acquire);
            reader.read(most, pass_on);
            self.reader.store(Some(reader));
        }
    }
}

impl Reader {
    #[inline]
    fn read(&mut self, most: usize, mut pass_on: impl FnMut(u64, &Message)) {
        let Self { messages, in_hand, decider, .. } = self;
        let last = messages.received + messages.counts.waiting().min(most) as u64;
        // Again after an overflow, since a second may wait behind it.
        loop {
            if in_hand.as_ref().is_none_or(|overflow| overflow.after.is_none()) {
                *in_hand = self.overflow.swap(in_hand.take());
            }
            let until = in_hand
                .as_ref()
                .and_then(|overflow| overflow.after)
                .map_or(last, |after| after.min(last));
            messages.lend_until(until, |number, message| {
                decide(decider, number, message, &mut pass_on)
            });
            let Some(overflow) = in_hand else { return };
            let Some(after) = overflow.after.take_if(|after| *after <= messages.received) else {
                return;
            };
            for setting in overflow.settings.iter_mut().flat_map(|settings| settings.drain(..)) {
                decider.iter_mut().for_each(|decider| decider.set(&setting));
                pass_on(after, &Message::Setting(setting));
            }
        }
    }
}

#[inline(always)]
fn decide(
    decider: &mut Option<Decider>,
    number: u64,
    message: &Message,
    pass_on: &mut impl FnMut(u64, &Message),
) {
    match (message, decider) {
        (&Message::Frame(who, ref bare), Some(decider)) => {
            let mut frame = bare.to_frame();
            if bare.names_surface {
                decider.add_new_surface(who, &mut frame);
            }
            if decider.next_feet.is_some() {
                decider.add_feet(&mut frame);
            }
            decider.decide(
                who,
                &frame,
                #[inline(always)]
                |message| pass_on(number, &message),
            );
        }
        (&Message::Surface(who, surface), Some(decider)) => decider.set_surface(who, surface),
        (Message::Pose(_) | Message::FootSurface(..), Some(decider)) => {
            decider.keep_for_next(message)
        }
        (Message::Setting(setting), Some(decider)) => {
            decider.set(setting);
            pass_on(number, message);
        }
        _ => pass_on(number, message),
    }
}

impl Overflow {
    fn keep(&mut self, setting: Setting, after: u64) {
        self.settings_of(setting.owner()).push(setting);
        self.after = Some(after);
    }

    fn forget_like(&mut self, new: &Setting) {
        self.settings_of(new.owner()).retain(|old| match (old, new) {
            (Setting::Of(_, old), Setting::Of(_, new)) => discriminant(old) != discriminant(new),
            (Setting::Listener { index: old, .. }, Setting::Listener { index: new, .. }) => {
                old != new
            }
            _ => discriminant(old) != discriminant(new),
        });
    }

    fn settings_of(&mut self, owner: Option<CharacterId>) -> &mut Vec<Setting> {
        let index = owner.map_or(0, |who| who.slot() + 1);
        self.settings.resize_with(self.settings.len().max(index + 1), Vec::new);
        &mut self.settings[index]
    }
}
