//! The form of a decoder: a short filter from each ambisonic channel to each ear.

use super::harmonics::CHANNELS;

pub const RATE_HZ: u32 = 48_000;
/// 2 ms.
pub const TAPS: usize = 96;

/// One tap of every filter: for each channel, to the left ear and to the right.
pub type Tap = [[f32; 2]; CHANNELS];
pub type Filters = [Tap; TAPS];
