use std::sync::Arc;
use std::time::Instant;

use super::pipeline::Pipeline;
use super::queue::Inbox;
use super::stats::Shared;

/// A game sends a tick's frames at once. So many are taken as they come: 1,600 in 128 frames at 48 kHz.
const USUAL_MESSAGES_PER_S: f64 = 600_000.0;
/// A larger burst is spread over the callbacks of this long, and so is done by the next tick at 60 Hz.
const SPREAD_OVER_S: f64 = 0.016;
/// Caps the work in one callback, at 4,000 in 128 frames.
const MOST_MESSAGES_PER_S: f64 = 1_500_000.0;
const FEWEST_MESSAGES_PER_CALLBACK: usize = 256;
/// Planar output passes through a buffer on the stack.
const PIECE_FRAMES: usize = 128;

/// The audio thread's half of the engine. It mixes the steps, and by default it also runs the rules.
///
/// Give it to a [host](crate::host), or call it from an audio callback of your own. It never
/// allocates, frees, locks, spins, does I/O or panics there. Drop it on another thread.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// let (steps, mut processor) = footpace::Engine::builder().build()?;
///
/// // A callback with one buffer, interleaved or planar:
/// processor.fill([0.0; 512].as_chunks_mut().0, 48_000);
/// processor.fill_planar(&mut [0.0; 256], &mut [0.0; 256], 48_000);
///
/// // A callback that is rendered in pieces:
/// processor.begin_callback();
/// for piece in [[0.0; 2]; 256].chunks_mut(64) {
///     processor.render(piece, 48_000);
/// }
/// # }
/// # Ok::<(), footpace::BuildError>(())
/// ```
pub struct Processor {
    inbox: Inbox,
    pub(super) pipeline: Pipeline,
    shared: Arc<Shared>,
    /// The callback that has begun and is not accounted for yet.
    callback: Option<Callback>,
    /// The most messages that have waited since the queue was last empty.
    burst: usize,
}

#[derive(Default)]
struct Callback {
    rendered_s: f64,
    busy_ns: u64,
}

impl Processor {
    pub(super) fn new(inbox: Inbox, pipeline: Pipeline, shared: Arc<Shared>) -> Self {
        Self { inbox, pipeline, shared, callback: None, burst: 0 }
    }

    /// One audio callback: takes the waiting frames, and overwrites `out` with left and right samples.
    ///
    /// Any length and any rate work, and both may change from call to call. For an interleaved
    /// buffer, pass `buffer.as_chunks_mut().0`.
    pub fn fill(&mut self, out: &mut [[f32; 2]], sample_rate_hz: u32) {
        self.whole_callback(out.len(), sample_rate_hz, |this| this.mix(out, sample_rate_hz));
    }

    /// [`Processor::fill`] with a buffer for each side. Past the end of the shorter, the other is zeroed.
    pub fn fill_planar(&mut self, left: &mut [f32], right: &mut [f32], sample_rate_hz: u32) {
        let frames = left.len().min(right.len());
        self.whole_callback(frames, sample_rate_hz, |this| {
            this.mix_planar(left, right, sample_rate_hz)
        });
    }

    /// Takes the waiting frames, for a host that then [renders](Processor::render) in pieces.
    ///
    /// Call it in every callback. One that renders nothing counts as paused: the rules run on and
    /// give their events, and no steps pile up.
    pub fn begin_callback(&mut self) {
        match self.callback.as_ref().map(|last| last.rendered_s) {
            Some(0.0) => self.fall_silent(0),
            Some(rendered_s) => *self.pipeline.time.buffer_s() = rendered_s,
            None => {}
        }
        self.end_callback();
        self.timed(Self::take_messages);
    }

    /// Overwrites `out` with the next piece after [`Processor::begin_callback`]. It takes no frames.
    pub fn render(&mut self, out: &mut [[f32; 2]], sample_rate_hz: u32) {
        self.timed(|this| this.mix(out, sample_rate_hz));
    }

    /// [`Processor::render`] with buffers as for [`Processor::fill_planar`].
    pub fn render_planar(&mut self, left: &mut [f32], right: &mut [f32], sample_rate_hz: u32) {
        self.timed(|this| this.mix_planar(left, right, sample_rate_hz));
    }

    /// For a host that has not called for a while, as when its device was lost: the steps that are
    /// ringing or waiting stay unheard. Waiting frames still give their events.
    pub fn skip_backlog(&mut self) {
        self.fall_silent(self.inbox.counts.sent());
    }

    /// Whether the [`Engine`](crate::Engine) was dropped and the last step has rung out.
    pub fn is_finished(&self) -> bool {
        self.inbox.counts.is_closed()
            && self.inbox.counts.waiting() == 0
            && self.pipeline.mixer.is_idle()
    }

    /// The host is not playing: drop what would otherwise pile up and burst out later.
    fn fall_silent(&mut self, stalled_until: u64) {
        let Pipeline { time, mixer, stats, .. } = &mut self.pipeline;
        mixer.skip(*time.buffer_s(), stats);
        time.lose_time(stalled_until);
    }

    fn whole_callback(&mut self, frames: usize, rate_hz: u32, mix: impl FnOnce(&mut Self)) {
        if frames == 0 || rate_hz == 0 {
            return mix(self);
        }
        *self.pipeline.time.buffer_s() = frames as f64 / f64::from(rate_hz);
        self.timed(|this| {
            this.take_messages();
            mix(this);
        });
        self.end_callback();
    }

    pub(super) fn take_messages(&mut self) {
        let waiting = self.inbox.counts.waiting();
        self.burst = self.burst.max(waiting);
        let per_s =
            (self.burst as f64 / SPREAD_OVER_S).clamp(USUAL_MESSAGES_PER_S, MOST_MESSAGES_PER_S);
        let budget = (*self.pipeline.time.buffer_s() * per_s).ceil() as usize;
        let budget = budget.max(FEWEST_MESSAGES_PER_CALLBACK);
        if waiting <= budget {
            self.burst = 0;
        }
        let pipeline = &mut self.pipeline;
        pipeline.time.advance_to(pipeline.mixer.now_s());
        self.inbox.read(
            budget,
            #[inline(always)]
            |number, message| pipeline.handle(number, message),
        );
        pipeline.mixer.schedule_cued_steps(&mut pipeline.stats);
    }

    fn mix(&mut self, out: &mut [[f32; 2]], rate_hz: u32) {
        if out.is_empty() || rate_hz == 0 {
            return out.fill([0.0; 2]);
        }
        self.pipeline.mixer.render(out, rate_hz, &mut self.pipeline.stats);
        self.callback.get_or_insert_default().rendered_s += out.len() as f64 / f64::from(rate_hz);
    }

    fn mix_planar(&mut self, left: &mut [f32], right: &mut [f32], rate_hz: u32) {
        let (frames, mut piece) = (left.len().min(right.len()), [[0.0; 2]; PIECE_FRAMES]);
        for (left, right) in left.chunks_mut(PIECE_FRAMES).zip(right.chunks_mut(PIECE_FRAMES)) {
            self.mix(&mut piece[..left.len().min(right.len())], rate_hz);
            for ((left, right), frame) in left.iter_mut().zip(right).zip(&piece) {
                [*left, *right] = *frame;
            }
        }
        left[frames..].fill(0.0);
        right[frames..].fill(0.0);
    }

    fn timed(&mut self, work: impl FnOnce(&mut Self)) {
        let start = self.pipeline.config.time_callbacks.then(Instant::now);
        work(self);
        self.callback.get_or_insert_default().busy_ns +=
            start.map_or(0, |start| start.elapsed().as_nanos() as u64);
    }

    fn end_callback(&mut self) {
        let Some(Callback { busy_ns, .. }) = self.callback.take() else { return };
        let Pipeline { time, mixer, stats, .. } = &mut self.pipeline;
        stats.callbacks += 1;
        stats.busy_ns += busy_ns;
        stats.worst_callback_ns = stats.worst_callback_ns.max(busy_ns);
        stats.voices = mixer.ringing() as u64;
        self.shared.publish(*stats);
        time.publish(mixer.now_s());
    }
}

impl std::fmt::Debug for Processor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let stats = &self.pipeline.stats;
        f.debug_struct("Processor").field("stats", stats).finish_non_exhaustive()
    }
}
