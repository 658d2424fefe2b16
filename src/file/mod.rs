//! What every file reader shares: one error type, text decoding, and TOML with helpful messages.

mod error;
mod text;
pub(crate) mod toml;

pub use error::FileError;
pub(crate) use text::{decode_lossily, nearest, read_text};
