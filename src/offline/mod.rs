//! Rendering to a WAV file, through the same channel and processor as a game.
//!
//! A capture streams, and the same frames and seed give the same bytes at any block size.
//!
//! ```
//! # #[cfg(feature = "builtin-sounds")] {
//! use footpace::offline::Capture;
//! use footpace::{Engine, Frame};
//!
//! let wav = std::io::Cursor::new(Vec::new());
//! let mut capture = Capture::builder().start(Engine::builder(), wav)?;
//! for tick in 0..60 {
//!     capture.send(0, Frame::new(f64::from(tick) / 60.0).velocity([5.0, 0.0, 0.0]))?;
//! }
//! assert_eq!(capture.finish()?.events(), 3);
//! # }
//! # Ok::<(), footpace::offline::CaptureError>(())
//! ```

mod builder;
mod capture;
mod error;
mod timeline;
mod wav;

pub use builder::CaptureBuilder;
pub use capture::{Capture, Clip};
pub use error::CaptureError;
pub use timeline::Timeline;
pub use wav::SampleFormat;
