//! Loading the user's own sounds.
#![cfg(feature = "sound-files")]

mod bad_files;
mod draft;
mod folders;
mod formats;
mod layers;
mod manifest;
mod naming;
mod processing;
mod real_packs;
mod real_walks;
mod support;
mod walks;
mod what_plays;
