use super::{PlaybackRate, Position};
use crate::bank::Take;
#[cfg(target_arch = "x86_64")]
use crate::engine::mixer::chunk::Scratch;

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

    /// Stable Rust has this hint on x86 alone.
    #[inline(always)]
    pub(super) fn prefetch_chunk(self, _simd: impl fearless_simd::Simd) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse2) = _simd.level().as_sse2() {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel! {
                #[inline(always)]
                fn prefetch(_sse2: Sse2, address: usize) {
                    for offset in (0..=size_of::<Scratch>()).step_by(64) {
                        _mm_prefetch::<_MM_HINT_T0>(address.wrapping_add(offset) as *const i8);
                    }
                }
            }
            prefetch(sse2, self.0);
        }
    }
}
