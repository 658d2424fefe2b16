//! A one-to-one bounded channel on which neither side ever waits for the other.
//!
//! crossbeam's `try_recv` spins while a sender is pre-empted in mid-write, and `try_send` spins on a
//! full channel while a receiver is pre-empted in mid-read. So each side publishes how many
//! operations it has *completed*, and the other goes no further than that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crossbeam_utils::CachePadded;

#[derive(Default)]
struct Progress {
    /// Each on its own cache lines, so that the two sides do not slow each other.
    sent: CachePadded<AtomicU64>,
    received: CachePadded<AtomicU64>,
    /// One end was dropped.
    closed: AtomicBool,
}

pub(super) struct Sender<T> {
    inner: crossbeam_channel::Sender<T>,
    progress: Arc<Progress>,
    capacity: u64,
    sent: u64,
    known_received: u64,
}

pub(super) struct Receiver<T> {
    inner: crossbeam_channel::Receiver<T>,
    progress: Arc<Progress>,
    received: u64,
}

/// Messages beyond the capacity, which a crowd cannot take from the player.
const RESERVE: usize = 1024;

/// How much of the channel a message may use.
#[derive(Clone, Copy)]
pub(super) enum Room {
    Shared,
    WithReserve,
}

impl Room {
    pub fn for_local(is_local: bool) -> Self {
        if is_local { Self::WithReserve } else { Self::Shared }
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
    let progress = Arc::<Progress>::default();
    (
        Sender { inner: sender, progress: progress.clone(), capacity, sent: 0, known_received: 0 },
        Receiver { inner: receiver, progress, received: 0 },
    )
}

impl<T> Sender<T> {
    #[inline(always)]
    pub fn send(&mut self, message: T, room: Room) -> Result<(), Refused> {
        if self.is_full(room) {
            self.known_received = self.progress.received.load(Ordering::Acquire);
            if self.is_full(room) {
                return Err(if self.is_closed() { Refused::Closed } else { Refused::Full });
            }
        }
        self.inner.try_send(message).map_err(|_| Refused::Closed)?;
        self.sent += 1;
        self.progress.sent.store(self.sent, Ordering::Release);
        Ok(())
    }

    /// The number of the last message. They count from 1.
    pub fn sent(&self) -> u64 {
        self.sent
    }

    fn is_full(&self, room: Room) -> bool {
        let reserve = match room {
            Room::Shared => 0,
            Room::WithReserve => RESERVE as u64,
        };
        self.sent - self.known_received >= self.capacity + reserve
    }

    fn is_closed(&self) -> bool {
        self.progress.closed.load(Ordering::Acquire)
    }
}

impl<T> Receiver<T> {
    /// The messages that are waiting now. Later ones stay for the next call.
    pub fn waiting(&mut self) -> impl Iterator<Item = T> + '_ {
        (0..self.waiting_count()).map_while(|_| {
            let message = self.inner.try_recv().ok()?;
            self.count_received();
            Some(message)
        })
    }

    /// Like [`Self::waiting`], but it lends each message with its number, which spares a large one two moves.
    #[inline]
    pub fn lend_waiting(&mut self, most: usize, mut read: impl FnMut(u64, &T)) {
        for _ in 0..self.waiting_count().min(most) {
            let Ok(message) = &self.inner.try_recv() else { return };
            self.count_received();
            read(self.received, message);
        }
    }

    fn count_received(&mut self) {
        self.received += 1;
        self.progress.received.store(self.received, Ordering::Release);
    }

    /// The number of the last message that has been sent.
    pub fn sent(&self) -> u64 {
        self.progress.sent.load(Ordering::Acquire)
    }

    pub fn waiting_count(&self) -> usize {
        (self.sent() - self.received) as usize
    }

    /// The sender is gone, and all that it sent has been received.
    pub fn is_exhausted(&self) -> bool {
        self.progress.closed.load(Ordering::Acquire) && self.waiting_count() == 0
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        self.progress.closed.store(true, Ordering::Release);
    }
}

impl<T> Drop for Receiver<T> {
    fn drop(&mut self) {
        self.progress.closed.store(true, Ordering::Release);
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
        sender.send(1, Room::Shared).unwrap();
        receiver.inner.try_recv().unwrap();
        assert_eq!(sender.send(2, Room::Shared), Err(Refused::Full));
    }
}
