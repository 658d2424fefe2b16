//! How much a bank may hold.

use std::ops::RangeInclusive;

pub(super) const RATES_HZ: RangeInclusive<u32> = 1_000..=768_000;
pub(super) const MAX_TAKE_S: u32 = 10;
/// Admits float files on a 16-bit scale, and is far under what could overflow a mix.
pub(super) const MAX_MAGNITUDE: f32 = 65_536.0;
/// What the mixer's shuffle bag can hold.
pub(super) const MAX_TAKES_IN_SET: usize = 256;
pub(super) const GAINS_DB: RangeInclusive<f32> = -60.0..=24.0;
pub(crate) const MAX_LAYERS: usize = 8;
pub(super) const MAX_BANK_MIB: usize = 256;
pub(super) const MAX_BANK_SAMPLES: usize = (MAX_BANK_MIB << 20) / size_of::<f32>();

/// Says what is wrong with samples that cannot be a take.
pub(super) fn check_take(samples: &[f32], rate_hz: u32) -> Result<(), String> {
    check_rate(rate_hz)?;
    check_length(samples.len(), rate_hz)?;
    if samples.is_empty() {
        return Err("it holds no samples".into());
    }
    match samples.iter().find(|sample| !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(sample)) {
        Some(sample) => {
            Err(format!("it holds a sample of {sample:e}; the limit is ±{MAX_MAGNITUDE}"))
        }
        None => Ok(()),
    }
}

pub(super) fn check_rate(rate_hz: u32) -> Result<(), String> {
    if RATES_HZ.contains(&rate_hz) {
        return Ok(());
    }
    let (lowest, highest) = RATES_HZ.into_inner();
    Err(format!("its sample rate is {rate_hz} Hz; it must be from {lowest} to {highest}"))
}

pub(super) fn check_length(frames: usize, rate_hz: u32) -> Result<(), String> {
    if frames as u64 > u64::from(MAX_TAKE_S) * u64::from(rate_hz) {
        return Err(format!("it is longer than the limit of {MAX_TAKE_S} s for a take"));
    }
    Ok(())
}
