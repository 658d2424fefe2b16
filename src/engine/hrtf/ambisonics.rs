//! Third-order ambisonics: a direction as the weights of sixteen channels, and the form of a decoder.

pub const CHANNELS: usize = 16;
pub const RATE_HZ: u32 = 48_000;
/// 2 ms.
pub const TAPS: usize = 96;

/// One tap of the filter from each channel to the left ear, and to the right.
pub type Tap = [[f32; 2]; CHANNELS];
pub type Filters = [Tap; TAPS];

/// The real spherical harmonics of a unit vector. The decoder is fitted to these very polynomials,
/// so they need no normalising and follow no standard's order.
#[inline]
pub fn harmonics([right, ahead, up]: [f32; 3]) -> [f32; CHANNELS] {
    let (x, y, z) = (right, ahead, up);
    let (xx, yy, zz) = (x * x, y * y, z * z);
    #[rustfmt::skip]
    let orders = [
        1.0,
        x, y, z,
        x * y, x * z, y * z, xx - yy, 3.0 * zz - 1.0,
        x * (xx - 3.0 * yy), y * (3.0 * xx - yy), x * y * z, z * (xx - yy),
        x * (5.0 * zz - 1.0), y * (5.0 * zz - 1.0), z * (5.0 * zz - 3.0),
    ];
    orders
}
