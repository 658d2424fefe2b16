//! Ways to play a [`Processor`](crate::Processor). Each is a thin adapter behind a feature of its own.
//!
//! | host | feature | how |
//! | --- | --- | --- |
//! | kira | `kira-0_12` | `track.play(processor)` |
//! | kira, as an effect | `kira-0_12` | `track_builder.with_effect(processor)` |
//! | rodio | `rodio-0_22`, `rodio-0_23` | `StepSource::new(processor, rate)` |
//! | Firewheel | `firewheel-0_12` | `context.add_node(StepNode::new(processor), None)` |
//! | an audio device, through cpal | `device` | `device::Device::open(None)?.play(processor)` |
//! | a WAV file | `offline` | `footpace::offline::Capture` |
//! | your own callback | `engine` | [`Processor::fill`](crate::Processor::fill) |
//!
//! A host of your own can do all that these do. [`Processor`](crate::Processor) fills interleaved or
//! planar buffers, whole or in pieces, and [`OfflineEngine`](crate::OfflineEngine) renders ahead.

#[cfg(feature = "device")]
pub mod device;
#[cfg(feature = "firewheel-0_12")]
pub mod firewheel_0_12;
#[cfg(any(feature = "rodio-0_22", feature = "rodio-0_23"))]
mod freed_elsewhere;
#[cfg(feature = "kira-0_12")]
mod kira;
#[cfg(any(feature = "rodio-0_22", feature = "rodio-0_23"))]
mod rodio;

/// kira itself, for a program that has no dependency on it of its own.
#[cfg(feature = "kira-0_12")]
pub use ::kira as kira_0_12;
#[cfg(feature = "rodio-0_22")]
pub use rodio::rodio_0_22;
#[cfg(feature = "rodio-0_23")]
pub use rodio::rodio_0_23;
