//! What both test programs use.
#![allow(dead_code, reason = "each uses a part")]

pub mod engine;
pub mod game;
pub mod level;
pub mod puppet;
