//! The audio thread's side: frames become events, and events become cues for the mixer.

mod character;
mod clock;
mod cueing;
mod director;
mod picker;
mod processor;
mod recent;
mod rustle_gate;

pub use processor::Processor;
