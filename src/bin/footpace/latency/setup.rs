//! What the game thread and the audio callback agree on.

use std::time::Duration;

pub const CONTENDERS: [&str; 6] =
    ["steady", "immediate", "kira-timer", "play", "kira-delayed", "kira-clock"];
pub const FRAMES_PER_S: u32 = 60;
pub const MOST_LATE: Duration = Duration::from_millis(2);
/// They set off three frames apart, which gives many steps and keeps each click apart.
pub const CHARACTERS: usize = 8;
/// The height of the one-sample click that stands for a step.
pub const CLICK: f32 = 1.0 / 32.0;
