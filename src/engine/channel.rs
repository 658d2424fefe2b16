//! A one-to-one bounded channel on which neither side ever waits for the other.
//!
//! crossbeam's `try_recv` spins while a sender is pre-empted in mid-write, and `try_send` spins on a
//! full channel while a receiver is pre-empted in mid-read. So each side publishes how many
//! operations it has *completed*, and the other goes no further than that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_utils::CachePadded;

#[derive(Default)]
pub(super) struct Counts {
    /// Each on its own cache lines, so that the two sides do not slow each other.
    sent: CachePadded<AtomicU64>,
    received: CachePadded<AtomicU64>,
    /// One end was dropped.
    closed: AtomicBool,
}

pub(super) struct Sender<T> {
    inner: crossbeam_channel::Sender<T>,
    counts: Arc<Counts>,
    capacity: u64,
    sent: u64,
    known_received: u64,
}

pub(super) struct Receiver<T> {
    inner: crossbeam_channel::Receiver<T>,
    pub counts: Arc<Counts>,
    pub received: u64,
}

/// Messages beyond the capacity, which a crowd cannot take from the player.
const RESERVE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Priority {
    Normal,
    /// It may use the reserve.
    High,
}

impl Priority {
    pub fn of_character(is_local: bool) -> Self {
        if is_local { Self::High } else { Self::Normal }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refused {
    Full,
    Closed,
}

/// Both ends must be dropped off the audio thread: disconnecting locks, and the last end frees.
pub(super) fn bounded<T>(capacity: usize) -> (Sender<T>, Receiver<T>) {
    let (sender, receiver) = crossbeam_channel::bounded(capacity + RESERVE);
    let capacity = capacity as u64;
    let counts = Arc::<Counts>::default();
    (
        Sender { inner: sender, counts: counts.clone(), capacity, sent: 0, known_received: 0 },
        Receiver { inner: receiver, counts, received: 0 },
    )
}

impl<T> Sender<T> {
    #[inline(always)]
    pub fn send(&mut self, message: T, priority: Priority) -> Result<(), Refused> {
        self.check_room(1, priority)?;
        self.inner.try_send(message).map_err(|_| Refused::Closed)?;
        self.sent += 1;
        self.counts.sent.store(self.sent, Ordering::Release);
        Ok(())
    }

    #[inline(always)]
    pub fn check_room(&mut self, messages: u64, priority: Priority) -> Result<(), Refused> {
        let room = self.capacity + if priority == Priority::High { RESERVE as u64 } else { 0 };
        if self.sent + messages > self.known_received + room {
            self.known_received = self.counts.received.load(Ordering::Acquire);
            if self.sent + messages > self.known_received + room {
                return Err(if self.counts.is_closed() { Refused::Closed } else { Refused::Full });
            }
        }
        Ok(())
    }

    /// The number of the last message. They count from 1.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    pub fn capacity(&self) -> u64 {
        self.capacity
    }
}

impl<T> Receiver<T> {
    /// The messages that are waiting now. Later ones stay for the next call.
    pub fn waiting(&mut self) -> impl Iterator<Item = T> + '_ {
        (0..self.counts.waiting()).map_while(|_| {
            let message = self.inner.try_recv().ok()?;
            self.count_received();
            Some(message)
        })
    }

    /// Lends each message with its number, up to one that has been sent. That spares a large one two moves.
    #[inline]
    pub fn lend_until(&mut self, last: u64, mut read: impl FnMut(u64, &T)) {
        while self.received < last
            && let Ok(message) = &self.inner.try_recv()
        {
            self.count_received();
            read(self.received, message);
        }
    }

    fn count_received(&mut self) {
        self.received += 1;
        self.counts.received.store(self.received, Ordering::Release);
    }
}

impl Counts {
    pub fn sent(&self) -> u64 {
        self.sent.load(Ordering::Acquire)
    }

    pub fn waiting(&self) -> usize {
        let received = self.received.load(Ordering::Acquire);
        (self.sent() - received) as usize
    }

    pub fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Acquire)
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.counts.closed.store(true, Ordering::Release);
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.counts.closed.store(true, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_receiver_leaves_a_message_alone_until_its_send_has_completed() {
        let (sender, mut receiver) = bounded(2);
        sender.inner.try_send(1).unwrap();
        assert_eq!(receiver.waiting().next(), None);
    }

    #[test]
    fn the_sender_leaves_a_slot_alone_until_its_receive_has_completed() {
        let (mut sender, receiver) = bounded(1);
        sender.send(1, Priority::Normal).unwrap();
        receiver.inner.try_recv().unwrap();
        assert_eq!(sender.send(2, Priority::Normal), Err(Refused::Full));
    }
}
