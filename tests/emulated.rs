//! The part of `main.rs` that `.ci/platforms` runs on aarch64, under qemu: the mixer, which has code of
//! its own there, and the released files. The digests cover the rules.
#![allow(dead_code, reason = "the other tests use more of the shared modules")]

mod digests;
mod engine {
    mod binaural;
    mod effort;
    mod layers;
    mod live;
    mod rates;
    mod real_time;
    mod spatial;
    mod stage;
}
mod release;
mod support;
