//! Sits out the loss of the device, if that is short.

use std::time::{Duration, Instant};

use footpace::host::device::{DeviceError, Output};

const GIVE_UP_AFTER: Duration = Duration::from_secs(8);

pub struct WatchedOutput {
    output: Output,
    lost_at: Option<Instant>,
}

impl WatchedOutput {
    pub fn new(output: Output) -> Self {
        Self { output, lost_at: None }
    }

    /// Tells of each loss and return, and fails once the device has been gone for too long.
    pub fn check(&mut self) -> Result<(), DeviceError> {
        match (self.output.check(), self.lost_at) {
            (Err(lost), Some(at)) if at.elapsed() > GIVE_UP_AFTER => return Err(lost),
            (Err(lost), None) => {
                self.lost_at = Some(Instant::now());
                crate::output::warn(format_args!("{lost}; waiting {GIVE_UP_AFTER:?} for it"));
            }
            (Ok(()), Some(_)) => {
                self.lost_at = None;
                crate::output::warn(format_args!(
                    "playing again on `{}`",
                    self.output.device_name()
                ));
            }
            _ => {}
        }
        Ok(())
    }
}
