//! What both test programs use.
#![allow(dead_code, reason = "each uses a part")]

pub mod game;
#[cfg(feature = "avian")]
pub mod level;
