//! Resampling: one chunk of a take, in mono, at the mix's rate. It knows no gain and no bus.
//!
//! Takes are pitched as they play, so pitch and rate are free to change. Interpolation is a
//! parabola through two samples, bent by their two neighbours.

pub(super) mod band_limited;
pub(super) mod portable;
mod rate;
mod span;
pub(super) mod wide;

pub(super) use rate::{LARGEST_UNFILTERED_RATIO, PlaybackRate};
pub(super) use span::{Address, LINE, Sink, Span};
