//! The audio thread's side: frames become events, and events become cues for the mixer.

mod character;
mod dispatcher;
mod effort;
mod event_clock;
mod frame_clock;
mod lock;
mod now;
mod picker;
mod processor;
mod recent;
mod rustle_gate;
mod scheduler;
mod soles;
mod voicing;

pub(super) use dispatcher::Dispatcher;
pub use processor::Processor;
pub(super) use scheduler::Scheduler;
