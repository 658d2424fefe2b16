//! The device's callback: stereo floats in, the device's own format and channels out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};
use crossbeam_utils::atomic::AtomicCell;

use crate::accessors::getters;

/// The longest callback seen from cpal. A longer one is filled in pieces.
const MOST_FRAMES: usize = 96_000;
const OPEN_TIMEOUT: Duration = Duration::from_secs(5);

/// What the device says about one buffer.
#[derive(Clone, Copy, Debug)]
pub struct Callback {
    sample_rate_hz: u32,
    device_delay: Duration,
    follows_a_loss: bool,
}

impl Callback {
    getters! {
        /// The rate at which the buffer will play.
        sample_rate_hz -> u32 = sample_rate_hz;
        /// From now until the buffer's first sample is heard, by the device's own timestamps.
        device_delay -> Duration = device_delay;
        /// Whether this is the first buffer since the device was opened again. If so, call
        /// [`Processor::skip_backlog`](crate::Processor::skip_backlog).
        follows_a_loss -> bool = follows_a_loss;
    }
}

type Fill = dyn FnMut(&mut [[f32; 2]], Callback) + Send;

/// The game's callback, which outlives any one stream. A stream takes it out for each buffer, so one
/// that has hung does not hold it.
#[derive(Clone)]
pub(super) struct SharedFill(Arc<AtomicCell<Option<Box<Box<Fill>>>>>);

// Boxed twice, since only a thin pointer can be swapped with no lock.
const _: () = assert!(AtomicCell::<Option<Box<Box<Fill>>>>::is_lock_free());

impl SharedFill {
    pub fn new(fill: impl FnMut(&mut [[f32; 2]], Callback) + Send + 'static) -> Self {
        Self(Arc::new(AtomicCell::new(Some(Box::new(Box::new(fill))))))
    }

    /// Says whether the callback was there to call.
    fn call(&self, out: &mut [[f32; 2]], callback: Callback) -> bool {
        let Some(mut fill) = self.0.take() else { return false };
        fill(out, callback);
        self.0.store(Some(fill));
        true
    }
}

/// A stream that has started.
pub(super) struct Stream {
    /// Dropping it stops the sound.
    pub stream: Box<dyn Send>,
    pub pulse: Arc<Pulse>,
    pub device: String,
    pub buffer: Duration,
}

impl Stream {
    /// Closing a stream waits for its thread, which a dead sound server can block for ever.
    pub fn abandon(self) {
        self.pulse.lost.store(true, Ordering::Relaxed);
        let _ = std::thread::Builder::new().spawn(move || drop(self.stream));
    }
}

/// Signs of life from the audio thread.
#[derive(Debug, Default)]
pub(super) struct Pulse {
    pub callbacks: AtomicU64,
    pub lost: AtomicBool,
    /// The system wants the stream opened again, and may still play it meanwhile.
    pub outdated: AtomicBool,
}

impl Pulse {
    /// Other errors pass: ALSA over PulseAudio reports hundreds as it starts, and then runs well.
    pub fn note(&self, error: ErrorKind) {
        match error {
            ErrorKind::DeviceNotAvailable => self.lost.store(true, Ordering::Relaxed),
            // Windows says this when the default output changes, and macOS when the rate does.
            ErrorKind::StreamInvalidated => self.outdated.store(true, Ordering::Relaxed),
            _ => {}
        }
    }
}

pub(super) fn start(
    (device, name): (&cpal::Device, String),
    config: cpal::StreamConfig,
    format: SampleFormat,
    fill: SharedFill,
    follows_a_loss: bool,
) -> Result<Stream, cpal::Error> {
    let pulse = Arc::<Pulse>::default();
    macro_rules! build_for {
        ($($format:ident => $sample:ty),*) => {
            match format {
                $(SampleFormat::$format => build::<$sample>(device, config, fill, follows_a_loss, pulse.clone()),)*
                _ => Err(ErrorKind::UnsupportedConfig.into()),
            }
        };
    }
    let stream = build_for!(
        F32 => f32, F64 => f64, I8 => i8, I16 => i16, I24 => cpal::I24, I32 => i32, I64 => i64,
        U8 => u8, U16 => u16, U24 => cpal::U24, U32 => u32, U64 => u64
    )?;
    stream.play()?;
    let frames = if let cpal::BufferSize::Fixed(frames) = config.buffer_size { frames } else { 0 };
    let buffer = Duration::from_secs(frames.into()) / config.sample_rate.max(1);
    Ok(Stream { stream: Box::new(stream), pulse, device: name, buffer })
}

fn build<S: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    fill: SharedFill,
    mut follows_a_loss: bool,
    pulse: Arc<Pulse>,
) -> Result<cpal::Stream, cpal::Error> {
    let channels = usize::from(config.channels.max(1));
    let mut stereo = vec![[0.0; 2]; MOST_FRAMES];
    let error_pulse = pulse.clone();
    let on_data = move |data: &mut [S], info: &cpal::OutputCallbackInfo| {
        let device_delay =
            info.timestamp().playback.saturating_duration_since(info.timestamp().callback);
        for data in data.chunks_mut(MOST_FRAMES * channels) {
            let stereo = &mut stereo[..data.len() / channels];
            let callback =
                Callback { sample_rate_hz: config.sample_rate, device_delay, follows_a_loss };
            if !pulse.lost.load(Ordering::Relaxed) && fill.call(stereo, callback) {
                follows_a_loss = false;
            } else {
                stereo.fill([0.0; 2]);
            }
            spread(stereo, data, channels);
        }
        pulse.callbacks.fetch_add(1, Ordering::Relaxed);
    };
    let on_error = move |error: cpal::Error| error_pulse.note(error.kind());
    device.build_output_stream(config, on_data, on_error, Some(OPEN_TIMEOUT))
}

/// Mono gets the mean; beyond stereo, the front pair plays and the rest are silent.
fn spread<S: SizedSample + FromSample<f32>>(stereo: &[[f32; 2]], data: &mut [S], channels: usize) {
    // Exactly 1 would wrap around in 24 bits.
    let convert = |sample: f32| S::from_sample(sample.clamp(-1.0, 1.0 - f32::EPSILON));
    for (&[left, right], frame) in stereo.iter().zip(data.chunks_exact_mut(channels)) {
        match frame {
            [first, second, rest @ ..] => {
                (*first, *second) = (convert(left), convert(right));
                rest.fill(S::EQUILIBRIUM);
            }
            mono => mono.fill(convert((left + right) / 2.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::spread;

    #[test]
    fn a_device_gets_its_own_format_and_channels() {
        let (mut mono, mut surround, mut wide) = ([0_i16; 1], [7_u8; 4], [cpal::I24::from(0); 2]);
        spread(&[[0.5, 0.0]], &mut mono, 1);
        spread(&[[0.5, -0.5]], &mut surround, 4);
        spread(&[[3.0, -3.0]], &mut wide, 2);
        assert_eq!((mono, surround), ([8192], [192, 64, 128, 128]));
        assert_eq!(wide.map(cpal::I24::inner), [(1 << 23) - 1, -(1 << 23)]);
    }
}
