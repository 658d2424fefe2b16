//! Each rule and each switch, by the names of `docs/rules.md`, and what holds for any play at all.

mod accessors;
mod bad_input;
mod cadence;
mod events;
mod files;
mod forgiveness;
mod held_step;
mod landing;
mod pace;
mod presets;
mod properties;
mod script;
mod settings;
mod threshold;
mod time;
mod torso;
mod triggers;
mod unread;
mod volumes;
mod worlds;
