//! Levels and lengths of samples.

pub(super) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

pub(super) fn amplitude(db: f32) -> f32 {
    libm::exp10f(db / 20.0)
}

pub(super) fn frames(seconds: f32, rate_hz: u32) -> usize {
    (seconds * rate_hz as f32).round() as usize
}
