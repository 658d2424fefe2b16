//! Figures that the audio thread publishes for the game.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::CharacterId;
use super::release_pool::ReleasePool;
use crate::accessors::getters;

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
    pub(super) voices: u64,
    pub(super) played_steps: u64,
    pub(super) steals: u64,
    pub(super) lost_layers: u64,
    pub(super) skipped_steps: u64,
    pub(super) repeated_steps: u64,
    pub(super) inaudible_steps: u64,
    pub(super) late_steps: u64,
    pub(super) dropped_events: u64,
    pub(super) limited_frames: u64,
    pub(super) deepest_limiting_millibels: u64,
    pub(super) callbacks: u64,
    pub(super) busy_ns: u64,
    pub(super) worst_callback_ns: u64,
    pub(super) refused_frames: u64,
}

impl Stats {
    getters! {
        /// Takes that are ringing now, layers among them.
        voices -> u64 = voices;
        /// Events that were given a voice.
        played_steps -> u64 = played_steps;
        /// Steps that gave way for want of voices: faded out, or never started because they were the quietest.
        steals -> u64 = steals;
        /// Layers that gave way for want of voices. No count of steps includes a layer.
        lost_layers -> u64 = lost_layers;
        /// Steps left unplayed so that a stall or the host's pause ends in no burst. Their events still came.
        skipped_steps -> u64 = skipped_steps;
        /// Events that came again, as after a rollback, and did not sound again.
        repeated_steps -> u64 = repeated_steps;
        /// Steps that took no voice because they were out of earshot or had a gain of zero.
        inaudible_steps -> u64 = inaudible_steps;
        /// Steps that started over 1 ms after their place in the [steady](crate::Timing::Steady) rhythm.
        late_steps -> u64 = late_steps;
        /// Frames that [`Engine::send`](crate::Engine::send) turned down, for any reason.
        refused_frames -> u64 = refused_frames;
        /// Events lost because the game did not collect them from [`Engine::events`](crate::Engine::events).
        dropped_events -> u64 = dropped_events;
        /// Frames of output that the limiter turned down by over 0.1 dB.
        limited_frames -> u64 = limited_frames;
        /// How often the host has called.
        callbacks -> u64 = callbacks;
    }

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

    /// The figures that the audio thread writes.
    fn published(&mut self) -> [&mut u64; PUBLISHED] {
        [
            &mut self.voices,
            &mut self.played_steps,
            &mut self.steals,
            &mut self.lost_layers,
            &mut self.skipped_steps,
            &mut self.repeated_steps,
            &mut self.inaudible_steps,
            &mut self.late_steps,
            &mut self.dropped_events,
            &mut self.limited_frames,
            &mut self.deepest_limiting_millibels,
            &mut self.callbacks,
            &mut self.busy_ns,
            &mut self.worst_callback_ns,
        ]
    }
}

const PUBLISHED: usize = 14;

/// How far the audio had got at the end of the last callback, and how long that was.
pub(super) struct AudioTime {
    pub now_s: f64,
    pub buffer_s: f64,
}

/// What both threads hold.
pub(super) struct Shared {
    stats: [AtomicU64; PUBLISHED],
    /// For each slot, the number of its character while that is making noise.
    noisy: Box<[AtomicU64]>,
    /// The bits of an [`AudioTime`].
    audio_time: [AtomicU64; 2],
    /// For each slot, the number of its last message that waited through a stall. The game writes it.
    stalled_until: Box<[AtomicU64]>,
    /// Where a dropped handle leaves what the audio thread may still be using. That thread never locks it.
    pub orphaned_pool: Mutex<ReleasePool>,
}

const NOBODY: u64 = u64::MAX;

impl Shared {
    pub fn new(max_characters: usize) -> Self {
        Self {
            stats: Default::default(),
            noisy: (0..max_characters).map(|_| AtomicU64::new(NOBODY)).collect(),
            audio_time: Default::default(),
            stalled_until: (0..max_characters).map(|_| AtomicU64::new(0)).collect(),
            orphaned_pool: Mutex::default(),
        }
    }

    pub fn publish(&self, mut stats: Stats, AudioTime { now_s, buffer_s }: AudioTime) {
        for (cell, figure) in self.stats.iter().zip(stats.published()) {
            cell.store(*figure, Ordering::Relaxed);
        }
        for (cell, seconds) in self.audio_time.iter().zip([now_s, buffer_s]) {
            cell.store(seconds.to_bits(), Ordering::Relaxed);
        }
    }

    #[inline]
    pub fn audio_time(&self) -> AudioTime {
        let seconds = |cell: &AtomicU64| f64::from_bits(cell.load(Ordering::Relaxed));
        AudioTime { now_s: seconds(&self.audio_time[0]), buffer_s: seconds(&self.audio_time[1]) }
    }

    pub fn set_stalled_until(&self, who: CharacterId, message_number: u64) {
        if let Some(cell) = self.stalled_until.get(who.slot()) {
            cell.store(message_number, Ordering::Relaxed);
        }
    }

    pub fn stalled_until(&self, who: CharacterId) -> u64 {
        self.stalled_until.get(who.slot()).map_or(0, |cell| cell.load(Ordering::Relaxed))
    }

    pub fn stats(&self) -> Stats {
        let mut stats = Stats::default();
        for (cell, figure) in self.stats.iter().zip(stats.published()) {
            *figure = cell.load(Ordering::Relaxed);
        }
        stats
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
