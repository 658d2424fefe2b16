//! Messy motion: each kind of fault, generated at many frame rates, network rates and speeds.
//!
//! Frames come at 20 to 240 a second, and runs are 1 to 12 m/s. Updates come at 5 to 60 Hz: evenly,
//! up to 40% unevenly, or up to 30 ms late.

mod cases;
mod falls;
mod platforms;
mod remote;
mod teleports;
mod tracking_noise;
mod walls;
