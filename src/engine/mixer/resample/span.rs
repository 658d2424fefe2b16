use super::{PlaybackRate, Position};
use crate::bank::Take;
use crate::engine::mixer::chunk::CHUNK;
use crate::engine::prefetch::prefetch;

/// A quarter fits a cubic best near 0 Hz. A little more halves the error at 5 kHz.
pub(super) const BEND: f32 = 0.265;

/// The part of a take that plays in one chunk.
pub(crate) struct Span<'a> {
    pub take: &'a Take,
    pub position: Position,
    pub rate: &'a PlaybackRate,
    /// The chunk is silent before this frame.
    pub first_frame: usize,
    pub wanted_soon: Address,
}

/// Where a voice reads next. Hundreds of voices are more streams than the hardware's prefetcher
/// follows, so each fetches for a later one as it mixes. It is only a hint, and is never read through.
#[derive(Clone, Copy, Default)]
pub(crate) struct Address(pub(super) usize);

impl Address {
    pub fn of(take: &Take, position: Position) -> Self {
        Self(take.padded().as_ptr().wrapping_add(position.whole()).addr())
    }

    /// A chunk, and a line at each end for the taps and a faster step.
    #[inline(always)]
    pub(super) fn prefetch_chunk(self) {
        prefetch::<{ size_of::<[f32; CHUNK]>() + 128 }>(self.0)
    }
}
