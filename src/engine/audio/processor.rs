use std::sync::Arc;
use std::time::Instant;

use super::director::Director;
use crate::bank::Bank;
use crate::engine::CharacterId;
use crate::engine::builder::Config;
use crate::engine::channel::{Receiver, Sender};
use crate::engine::message::Message;
use crate::engine::stats::Shared;
use crate::rules::{Event, Rules};

/// Caps the work in one callback: 4,000 messages in 128 frames at 48 kHz. The rest wait for the next.
const MESSAGES_PER_S: f64 = 1_500_000.0;
const FEWEST_MESSAGES_PER_CALLBACK: usize = 256;

/// The audio thread's half of the engine: it runs the rules and mixes the steps.
///
/// Give it to a [host](crate::host), or call [`Processor::fill`] from an audio callback of your own.
/// It never allocates, frees, locks, spins, does I/O or panics there. Drop it on another thread;
/// kira sees to that.
pub struct Processor {
    from_game: Receiver<Message>,
    director: Director,
    /// The callback that has begun and is not accounted for yet.
    callback: Option<Callback>,
}

#[derive(Default)]
struct Callback {
    rendered_s: f64,
    busy_ns: u64,
}

impl Processor {
    pub(in crate::engine) fn new(
        config: Config,
        rules: Arc<Rules>,
        bank: Arc<Bank>,
        from_game: Receiver<Message>,
        to_game: Sender<(CharacterId, Event)>,
        shared: Arc<Shared>,
    ) -> Self {
        let director = Director::new(config, rules, bank, to_game, shared);
        Self { from_game, director, callback: None }
    }

    /// One audio callback: takes the waiting frames, and overwrites `out` with left and right samples.
    ///
    /// Any length and any rate work, and both may change from call to call. For an interleaved
    /// buffer, pass `buffer.as_chunks_mut().0`.
    pub fn fill(&mut self, out: &mut [[f32; 2]], sample_rate_hz: u32) {
        if out.is_empty() || sample_rate_hz == 0 {
            return out.fill([0.0; 2]);
        }
        self.director.buffer_s = out.len() as f64 / f64::from(sample_rate_hz);
        self.timed(|processor| {
            processor.take_messages();
            processor.mix(out, sample_rate_hz);
        });
        self.end_callback();
    }

    /// Whether the [`Engine`](crate::Engine) was dropped and the last step has rung out.
    pub fn is_finished(&self) -> bool {
        self.from_game.is_exhausted() && self.director.mixer.is_idle()
    }

    /// For a host that begins a callback and then renders it in pieces, or, when paused, not at all.
    #[cfg(feature = "kira-0_12")]
    pub(crate) fn begin_callback(&mut self) {
        match &self.callback {
            Some(last) if last.rendered_s > 0.0 => self.director.buffer_s = last.rendered_s,
            Some(_) => self.director.fall_silent(),
            None => {}
        }
        self.end_callback();
        self.timed(Self::take_messages);
    }

    #[cfg(feature = "kira-0_12")]
    pub(crate) fn render(&mut self, out: &mut [[f32; 2]], sample_rate_hz: u32) {
        self.timed(|processor| processor.mix(out, sample_rate_hz.max(1)));
    }

    pub(crate) fn take_messages(&mut self) {
        let budget =
            ((self.director.buffer_s * MESSAGES_PER_S) as usize).max(FEWEST_MESSAGES_PER_CALLBACK);
        self.from_game.lend_waiting(budget, |message| self.director.handle(message));
        self.director.cue_batch();
    }

    fn mix(&mut self, out: &mut [[f32; 2]], sample_rate_hz: u32) {
        self.director.mixer.render(out, sample_rate_hz, &mut self.director.stats);
        self.callback.get_or_insert_default().rendered_s +=
            out.len() as f64 / f64::from(sample_rate_hz);
    }

    fn timed(&mut self, work: impl FnOnce(&mut Self)) {
        let start = self.director.config.time_callbacks.then(Instant::now);
        work(self);
        self.callback.get_or_insert_default().busy_ns +=
            start.map_or(0, |start| start.elapsed().as_nanos() as u64);
    }

    fn end_callback(&mut self) {
        let Some(Callback { busy_ns, .. }) = self.callback.take() else { return };
        let stats = &mut self.director.stats;
        stats.callbacks += 1;
        stats.busy_ns += busy_ns;
        stats.worst_callback_ns = stats.worst_callback_ns.max(busy_ns);
        stats.voices = self.director.mixer.ringing() as u64;
        self.director.shared.publish(*stats);
    }
}

/// These allocate, which an offline capture can afford.
#[cfg(feature = "offline")]
impl Processor {
    pub(crate) fn prepare_offline(&mut self, first_sample: i64, sample_rate_hz: u32) {
        self.director.config.timing = crate::Timing::Steady;
        self.director.mixer.prepare_offline(first_sample, sample_rate_hz);
    }

    pub(in crate::engine) fn make_room_for(&mut self, who: CharacterId) {
        let Director { cast, config, mixer, .. } = &mut self.director;
        if cast.len() <= who.slot() {
            cast.resize_with(who.slot() + 1, || super::character::Character::new(None, config));
            mixer.scene_mut().make_room_for(who);
        }
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.director.mixer.is_idle()
    }

    pub(crate) fn longest_take_s(&self) -> f32 {
        self.director.bank.longest_take_s()
    }
}

impl std::fmt::Debug for Processor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Processor").field("stats", &self.director.stats).finish_non_exhaustive()
    }
}
