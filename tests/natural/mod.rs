//! The `natural` preset.
//!
//! Its seeded controllers run at 30 to 240 frames a second, with legs of 7 cm to 5.4 m and gravity
//! of 1.6 to 70 m/s². Each sends positions, velocities or both, with any up, and a flag that is
//! honest, late, flickering or never off.

#[cfg(feature = "engine")]
mod audio;
mod cadence;
mod controller;
mod falls;
mod four_legs;
mod more_than_steps;
mod plants;
mod properties;
#[cfg(feature = "builtin-sounds")]
mod reference;

use footpace::{Event, EventKind, Frame, Preset, Rules, RulesBuilder};

pub fn natural() -> Rules {
    Preset::Natural.into()
}

pub fn natural_with(change: impl FnOnce(RulesBuilder) -> RulesBuilder) -> Rules {
    change(natural().edit()).build().unwrap()
}

/// Frames at this rate, of a character whose velocity and all else `dress` gives for each time.
pub fn frames(hz: f64, seconds: f64, dress: impl Fn(Frame, f64) -> Frame) -> Vec<Frame> {
    let times = (0..(hz * seconds) as u32).map(|tick| f64::from(tick) / hz);
    times.map(|time_s| dress(Frame::new(time_s), time_s)).collect()
}

pub fn at_speed(frame: Frame, m_per_s: f64) -> Frame {
    frame.velocity([m_per_s as f32, 0.0, 0.0])
}

pub fn of_kind(events: &[Event], kind: EventKind) -> Vec<Event> {
    events.iter().copied().filter(|event| event.kind() == kind).collect()
}

pub fn gaps_s(events: &[Event]) -> Vec<f64> {
    events.windows(2).map(|pair| pair[1].time_s() - pair[0].time_s()).collect()
}

/// Such as `0.16 step, 1.00 jump`, for a failure's message.
pub fn story(events: &[Event]) -> String {
    let tell = |event: &Event| format!("{:.3} {}", event.time_s(), event.kind().name());
    events.iter().map(tell).collect::<Vec<_>>().join(", ")
}

/// Evenly spread on a logarithmic scale.
pub fn between(random: &mut fastrand::Rng, low: f64, high: f64) -> f64 {
    low * libm::pow(high / low, random.f64())
}
