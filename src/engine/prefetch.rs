//! Asking for memory before it is needed, where the processor cannot guess what comes next.

/// A hint, so the address is never read through. Stable Rust has it on x86 alone.
#[inline(always)]
pub(super) fn prefetch<const BYTES: usize>(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel! {
            #[inline(always)]
            fn prefetch_line(_sse2: Sse2, address: usize) {
                _mm_prefetch::<_MM_HINT_T0>(address as *const i8)
            }
        }
        for line in 0..BYTES.div_ceil(64) {
            prefetch_line(sse2, _address.wrapping_add(64 * line));
        }
    }
}
