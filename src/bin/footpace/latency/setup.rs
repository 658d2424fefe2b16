//! What the game thread and the audio callback agree on.

pub const CONTENDERS: [&str; 3] = ["steady", "immediate", "kira-timer"];
/// They set off three frames apart, which gives many steps and keeps each click apart.
pub const CHARACTERS: usize = 8;
/// The height of the one-sample click that stands for a step.
pub const CLICK: f32 = 1.0 / 32.0;
