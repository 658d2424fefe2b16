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
                // That is no loss, so the old stream plays on unless a new one opens.
                if stream.pulse.outdated.swap(false, Ordering::Relaxed)
                    && let Some(Ok(new)) = reopen.as_mut().map(|reopen| reopen())
                {
                    status().device.clone_from(&new.device);
                    std::mem::replace(&mut stream, new).abandon();
                    (callbacks, silent_for) = (0, Duration::ZERO);
                }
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

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use cpal::ErrorKind;

    use super::*;

    fn stream(device: &str) -> Stream {
        // With so long a buffer, a slow machine cannot make it seem silent.
        Stream {
            stream: Box::new(()),
            pulse: Arc::default(),
            device: device.into(),
            buffer: Duration::from_secs(3600),
        }
    }

    /// The device that plays after this error, whether a loss is told, and whether the first stream is muted.
    fn after(error: ErrorKind, reopens: bool) -> (String, bool, bool) {
        let first = stream("speakers");
        let pulse = first.pulse.clone();
        pulse.note(error);
        let reopen: Reopen = Box::new(|| Ok(stream("headset")));
        let keeper = Keeper::new(first, reopens.then_some(reopen));
        let (status, (stop, stopped)) = (keeper.status.clone(), channel());
        let thread = std::thread::spawn(move || keeper.run(&stopped));
        while pulse.outdated.load(Ordering::Relaxed)
            || (error == ErrorKind::DeviceNotAvailable
                && status.lock().unwrap().untold_loss.is_none())
        {
            std::thread::sleep(LOOK_EVERY);
        }
        drop(stop);
        thread.join().unwrap();
        let status = status.lock().unwrap();
        (status.device.clone(), status.untold_loss.is_some(), pulse.lost.load(Ordering::Relaxed))
    }

    #[test]
    fn a_new_default_output_is_no_loss() {
        assert_eq!(after(ErrorKind::StreamInvalidated, false), ("speakers".into(), false, false));
        assert_eq!(after(ErrorKind::StreamInvalidated, true), ("headset".into(), false, true));
        assert_eq!(after(ErrorKind::DeviceNotAvailable, true), ("headset".into(), true, true));
    }
}
