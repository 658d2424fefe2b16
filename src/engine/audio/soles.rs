//! How wet a character's feet still are from water.

use crate::rules::Event;

/// Silent steps are not counted, so time dries the feet too.
const DRY_AFTER_S: f64 = 20.0;
const STRIDE_S: f64 = 0.4;

#[derive(Default)]
pub(super) struct Soles {
    /// The game time of the last water, and the sounds made since.
    soaked: Option<(f64, u8)>,
}

impl Soles {
    pub fn soak(&mut self, time_s: f64) {
        self.soaked = Some((time_s, 0));
    }

    /// How many sounds came between water and this one, unless the feet are dry.
    pub fn step(&mut self, event: &Event) -> Option<u8> {
        if event.surface.is_water() {
            self.soak(event.time_s());
            return None;
        }
        self.soaked.take_if(|(time_s, _)| (event.time_s() - *time_s).abs() > DRY_AFTER_S);
        let (_, steps) = self.soaked.as_mut()?;
        Some(std::mem::replace(steps, steps.saturating_add(1)))
    }

    /// [`Soles::step`] as if the character had run all the while, whatever sounds it made.
    pub fn strides_until(&self, time_s: f64) -> Option<u8> {
        let (soaked_s, _) = self.soaked?;
        let since_s = (time_s - soaked_s).abs();
        (since_s <= DRY_AFTER_S).then_some((since_s / STRIDE_S) as u8)
    }
}
