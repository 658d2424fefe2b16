//! Figures that the engine publishes for the game.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::characters::CharacterId;
use super::release_pool::ReleasePool;

macro_rules! figures {
    ($($(#[$doc:meta])* $public:ident,)*; $($private:ident),*) => {
        /// How the engine is coping. Counts run from its start, and are a callback old at most.
        ///
        /// ```
        /// # #[cfg(feature = "builtin-sounds")] {
        /// let (steps, mut processor) = footpace::Engine::builder().build()?;
        /// processor.fill(&mut [[0.0; 2]; 128], 48_000);
        /// assert_eq!((steps.stats().callbacks(), steps.stats().late_steps()), (1, 0));
        /// # }
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct Stats {
            $(pub(super) $public: u64,)*
            $(pub(super) $private: u64,)*
        }

        const FIGURES: usize = [$(stringify!($public),)* $(stringify!($private)),*].len();

        impl Stats {
            crate::accessors::getters! { $($(#[$doc])* $public -> u64 = $public;)* }

            fn figures(&mut self) -> [&mut u64; FIGURES] {
                [$(&mut self.$public,)* $(&mut self.$private),*]
            }
        }
    };
}

figures! {
    /// Takes that are ringing now, layers among them.
    voices,
    /// Events that were given a voice.
    played_steps,
    /// Steps that gave way for want of voices: faded out, or never started because they were the quietest.
    steals,
    /// Layers that gave way for want of voices. No count of steps includes a layer.
    lost_layers,
    /// Steps left unplayed so that a stall or the host's pause ends in no burst. Their events still came.
    skipped_steps,
    /// Events that came again, as after a rollback, and did not sound again.
    repeated_steps,
    /// Steps that took no voice because they were out of earshot or had a gain of zero.
    inaudible_steps,
    /// Steps that started over 1 ms after their place in the [steady](crate::Timing::Steady) rhythm.
    late_steps,
    /// Frames that [`Engine::send`](crate::Engine::send) turned down, for any reason.
    refused_frames,
    /// Frames that made no steps because they were no later than their character's last. That is right in
    /// a pause or a rollback. If the game has gone back for good, call [`Engine::restart`](crate::Engine::restart).
    ignored_frames,
    /// Events lost because the game did not collect them from [`Engine::events`](crate::Engine::events).
    dropped_events,
    /// Frames of output that the limiter turned down by over 0.1 dB.
    limited_frames,
    /// How often the host has called.
    callbacks,
    ; deepest_limiting_millibels, busy_ns, worst_callback_ns
}

impl Stats {
    /// The most that the limiter has turned the output down.
    pub fn deepest_limiting_db(&self) -> f32 {
        self.deepest_limiting_millibels as f32 / 100.0
    }

    /// The mean time that the engine spent in a callback.
    pub fn mean_callback(&self) -> Duration {
        Duration::from_nanos(self.busy_ns / self.callbacks.max(1))
    }

    /// The longest time that the engine spent in one callback, pre-emption included.
    pub fn worst_callback(&self) -> Duration {
        Duration::from_nanos(self.worst_callback_ns)
    }

    pub(super) fn losses(&mut self, of_layers: bool) -> &mut u64 {
        if of_layers { &mut self.lost_layers } else { &mut self.steals }
    }
}

/// What both threads hold.
#[derive(Default)]
pub(super) struct Shared {
    /// The audio thread's figures.
    stats: [AtomicU64; FIGURES],
    /// The decider's, on whichever thread it runs.
    pub ignored_frames: Counter,
    pub dropped_events: Counter,
    /// For each slot, the number of its character while that is making noise.
    noisy: Box<[AtomicU64]>,
    /// Where a dropped handle leaves what the audio thread may still be using. That thread never locks it.
    pub orphaned_pool: Mutex<ReleasePool>,
}

/// Written by one thread at a time.
#[derive(Default)]
pub(super) struct Counter(AtomicU64);

impl Counter {
    pub fn count_one(&self) {
        self.0.store(self.0.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
    }
}

const NOBODY: u64 = u64::MAX;

impl Shared {
    pub fn new(max_characters: usize) -> Self {
        Self {
            noisy: (0..max_characters).map(|_| AtomicU64::new(NOBODY)).collect(),
            ..Self::default()
        }
    }

    pub fn publish(&self, mut stats: Stats) {
        for (cell, figure) in self.stats.iter().zip(stats.figures()) {
            cell.store(*figure, Ordering::Relaxed);
        }
    }

    /// Adds them all to the game's own.
    pub fn stats(&self, mut stats: Stats) -> Stats {
        for (cell, figure) in self.stats.iter().zip(stats.figures()) {
            *figure += cell.load(Ordering::Relaxed);
        }
        let [ignored_frames, dropped_events] = [&self.ignored_frames, &self.dropped_events]
            .map(|count| count.0.load(Ordering::Relaxed));
        Stats { ignored_frames, dropped_events, ..stats }
    }

    pub fn set_noisy(&self, who: CharacterId, noisy: bool) {
        if let Some(cell) = self.noisy.get(who.slot()) {
            cell.store(if noisy { who.number() } else { NOBODY }, Ordering::Relaxed);
        }
    }

    pub fn is_noisy(&self, who: CharacterId) -> bool {
        self.noisy.get(who.slot()).is_some_and(|cell| cell.load(Ordering::Relaxed) == who.number())
    }
}
