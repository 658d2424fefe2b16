//! What every file reader shares: one error type, text decoding, and TOML with helpful messages.

mod error;
mod text;
pub(crate) mod toml;

pub use error::FileError;
#[cfg(feature = "sound-files")]
pub(crate) use error::one_line;
pub(crate) use text::{Decoded, decode_lossily, decoded, nearest, read_text, text_from};
