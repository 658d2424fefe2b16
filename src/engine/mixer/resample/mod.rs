//! Resampling: one chunk of a take, in mono, at the output's rate. It knows no gain and no bus.
//!
//! Takes are pitched as they play, so pitch and rate are free to change and the bank holds each
//! take once. Interpolation is a parabola through two samples, bent by their two neighbours.

pub(super) mod band_limited;
#[cfg(target_arch = "x86_64")]
pub(super) mod near_unison;
#[cfg(target_arch = "x86_64")]
pub(super) mod permute;
pub(super) mod portable;
mod position;
mod rate;
mod span;

pub(super) use position::Position;
pub(super) use rate::PlaybackRate;
pub(super) use span::{Address, Span};
