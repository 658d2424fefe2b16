//! The mixer's inner loops: mixing one voice, and the decoder's filters.

mod convolution;
mod job;

pub(super) use convolution::Convolution;
pub(super) use job::{Job, mix_plain};
