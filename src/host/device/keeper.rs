//! Watches a stream for signs of life, and replaces it when it is lost.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::DeviceError;
use super::stream::Stream;

const LOOK_EVERY: Duration = Duration::from_millis(50);
/// Some systems report a lost device, and some just stop calling.
const LOST_AFTER: Duration = Duration::from_secs(3);
const RETRY_EVERY: Duration = Duration::from_millis(500);

/// Each is a device's name.
#[derive(Default)]
pub(super) struct Status {
    pub device: String,
    pub lost: Option<String>,
    pub untold_loss: Option<String>,
}

pub(super) type Reopen = Box<dyn FnMut() -> Result<Stream, DeviceError> + Send>;

pub(super) struct Keeper {
    pub status: Arc<Mutex<Status>>,
    stream: Stream,
    reopen: Option<Reopen>,
}

impl Keeper {
    pub fn new(stream: Stream, reopen: Option<Reopen>) -> Self {
        let status = Status { device: stream.device.clone(), ..Status::default() };
        Self { status: Arc::new(Mutex::new(status)), stream, reopen }
    }

    /// Until the other end of `stop` is dropped.
    pub fn run(self, stop: &Receiver<()>) {
        let Self { status, mut stream, mut reopen } = self;
        let status = || status.lock().unwrap_or_else(PoisonError::into_inner);
        let waits = |time| stop.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        // Silence is counted in looks, so that a process that was suspended has lost nothing.
        let (mut callbacks, mut silent_for) = (0, Duration::ZERO);
        while waits(LOOK_EVERY) {
            let before =
                std::mem::replace(&mut callbacks, stream.pulse.callbacks.load(Ordering::Relaxed));
            silent_for = if callbacks == before { silent_for + LOOK_EVERY } else { Duration::ZERO };
            if !stream.pulse.lost.load(Ordering::Relaxed)
                && silent_for <= LOST_AFTER + 3 * stream.buffer
            {
                status().lost.take_if(|_| silent_for.is_zero());
                continue;
            }
            let lost = Some(stream.device.clone());
            if std::mem::replace(&mut status().lost, lost.clone()).is_none() {
                status().untold_loss = lost;
            }
            let Some(reopen) = &mut reopen else { continue };
            stream.abandon();
            stream = loop {
                match reopen() {
                    Ok(stream) => break stream,
                    Err(_) if waits(RETRY_EVERY) => {}
                    Err(_) => return,
                }
            };
            status().device.clone_from(&stream.device);
            (callbacks, silent_for) = (0, Duration::ZERO);
        }
    }
}
