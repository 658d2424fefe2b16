use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::DeviceError;
use super::stream::Pulse;

/// Some systems report a lost device, and some just stop calling.
const LOST_AFTER: Duration = Duration::from_secs(3);

/// A device that is playing. Dropping it stops the sound.
#[must_use = "the sound stops when this is dropped"]
pub struct Output {
    stream: Option<cpal::Stream>,
    pulse: Arc<Pulse>,
    name: String,
    patience: Duration,
    /// The count of callbacks, and when it was first seen.
    last_progress: Mutex<(u64, Instant)>,
}

impl Output {
    pub(super) fn new(
        stream: cpal::Stream,
        pulse: Arc<Pulse>,
        name: String,
        buffer_s: f64,
    ) -> Self {
        let patience = LOST_AFTER + Duration::try_from_secs_f64(3.0 * buffer_s).unwrap_or_default();
        Self {
            stream: Some(stream),
            pulse,
            name,
            patience,
            last_progress: Mutex::new((0, Instant::now())),
        }
    }

    /// Fails once the device is lost, or has asked for no sound in 3 seconds of such checks.
    pub fn check(&self) -> Result<(), DeviceError> {
        let callbacks = self.pulse.callbacks.load(Ordering::Relaxed);
        let mut last_progress = self.last_progress.lock().unwrap_or_else(PoisonError::into_inner);
        if last_progress.0 != callbacks {
            *last_progress = (callbacks, Instant::now());
        }
        match self.pulse.lost.load(Ordering::Relaxed) || last_progress.1.elapsed() > self.patience {
            true => Err(DeviceError::Lost(self.name.clone())),
            false => Ok(()),
        }
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        // Closing a stream waits for its thread, which a dead sound server can block for ever.
        if let Some(stream) = self.stream.take()
            && self.check().is_err()
        {
            let _ = std::thread::Builder::new().spawn(move || drop(stream));
        }
    }
}

impl std::fmt::Debug for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Output").field("device", &self.name).finish_non_exhaustive()
    }
}
