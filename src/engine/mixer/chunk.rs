//! The mixer's grid, and the buffers that hold one chunk.

pub(super) const CHUNK: usize = 128;
pub(super) const WIDEST_VECTOR: usize = 16;

/// One channel of one bus.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lane(pub [f32; CHUNK]);

/// One voice, resampled, with room for a last vector to run over.
#[repr(align(64))]
pub(super) struct Scratch(pub [f32; CHUNK + WIDEST_VECTOR]);
