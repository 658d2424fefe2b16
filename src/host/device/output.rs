use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use super::DeviceError;
use super::keeper::{Keeper, Status};

/// A device that is playing. Dropping it stops the sound.
///
/// A thread of its own watches the device, and opens it again after a loss.
#[must_use = "the sound stops when this is dropped"]
pub struct Output {
    status: Arc<Mutex<Status>>,
    /// Dropping the sender ends the thread.
    keeper: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Output {
    pub(super) fn start(keeper: Keeper) -> std::io::Result<Self> {
        let (status, (stop, stopped)) = (keeper.status.clone(), mpsc::channel());
        let thread = std::thread::Builder::new().name("footpace-device".into());
        Ok(Self { status, keeper: Some((stop, thread.spawn(move || keeper.run(&stopped))?)) })
    }

    /// Fails while the device is lost, or has asked for no sound in 3 seconds. It also fails once
    /// for a loss that is over already, so that none goes untold.
    ///
    /// There is nothing to do about it: the sound comes back when the device does.
    pub fn check(&self) -> Result<(), DeviceError> {
        let mut status = self.status.lock().unwrap_or_else(PoisonError::into_inner);
        let untold = status.untold_loss.take();
        status.lost.clone().or(untold).map_or(Ok(()), |name| Err(DeviceError::Lost(name)))
    }

    /// The [name](super::Device::name) of the device that it last opened.
    pub fn device_name(&self) -> String {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).device.clone()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        let is_lost = self.status.lock().is_ok_and(|status| status.lost.is_some());
        if let Some((stop, thread)) = self.keeper.take() {
            drop(stop);
            // A dead sound server can block that thread for ever.
            if !is_lost {
                let _ = thread.join();
            }
        }
    }
}

impl std::fmt::Debug for Output {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Output").field("device", &self.device_name()).finish_non_exhaustive()
    }
}
