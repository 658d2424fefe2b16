use std::borrow::Cow;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};

/// The filter's least length, at the lower of the two rates.
const MIN_FILTER_FRAMES: usize = 512;

/// Band-limited, and with no delay.
pub(super) fn resample(
    samples: &[f32],
    from_hz: u32,
    to_hz: u32,
) -> Result<Cow<'_, [f32]>, String> {
    if from_hz == to_hz {
        return Ok(Cow::Borrowed(samples));
    }
    let (from_hz, to_hz) = (from_hz as usize, to_hz as usize);
    let common_hz = greatest_common_divisor(from_hz, to_hz);
    // The delay is half a chunk. An even chunk at both rates makes that a whole number of frames,
    // which can be cut off exactly.
    let periods = MIN_FILTER_FRAMES.div_ceil(from_hz.min(to_hz) / common_hz).next_multiple_of(2);
    let chunk_frames = periods * (from_hz / common_hz);
    let run = || -> Result<_, Box<dyn std::error::Error>> {
        let input = InterleavedSlice::new(samples, 1, samples.len())?;
        let mut resampler = Fft::<f32>::new(from_hz, to_hz, chunk_frames, 1, FixedSync::Both)?;
        Ok(resampler.process_all(&input, samples.len(), None)?.take_data())
    };
    let mut output = run().map_err(|error| format!("it cannot be resampled ({error})"))?;
    // The resampler works this out in floating point, and can be one over.
    output.truncate((samples.len() as u64 * to_hz as u64).div_ceil(from_hz as u64) as usize);
    Ok(Cow::Owned(output))
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
