//! Each rule and each switch, by the names of `docs/rules.md`, and what holds for any play at all.

mod bad_input;
mod cadence;
mod events;
mod forgiveness;
mod held_step;
mod landing;
mod pace;
mod presets;
mod properties;
mod random_play;
mod script;
mod settings;
mod threshold;
mod time;
mod triggers;
mod volumes;
mod worlds;
