//! Messy motion: each kind of fault, generated at many frame rates, network rates and speeds.

mod cases;
mod falls;
mod platforms;
mod remote;
mod teleports;
mod tracking_noise;
mod walls;
