//! How fast a character falls. It gains speed no faster than gravity allows, so neither a teleport
//! nor a controller that presses it to the floor makes an impact.

use super::CleanupSettings;
use super::delta::PositionDelta;

/// The fall, from heights alone. It is measured apart from the path, to lag less.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Fall {
    pub risen_m: f32,
    pub elapsed_s: f32,
    pub upward_m_per_s: f32,
}

impl Fall {
    pub fn at(upward_m_per_s: f32) -> Self {
        Self { upward_m_per_s, ..Self::default() }
    }

    pub fn follow(&mut self, delta: &PositionDelta, settings: &CleanupSettings) {
        if delta.marked_teleport {
            *self = Self::at(self.upward_m_per_s);
            return;
        }
        self.risen_m += delta.risen_m;
        self.elapsed_s += delta.dt_s;
        let is_news = !delta.repeated || self.elapsed_s > settings.longest_gap_s;
        if is_news && self.elapsed_s >= settings.shortest_segment_s() {
            // However long the wait for it, one position alone never shows a hard fall.
            let change = settings.gravity_m_per_s2 * self.elapsed_s.min(settings.window_s * 1.4);
            let measured = (self.risen_m / self.elapsed_s).min(0.0);
            let before = self.upward_m_per_s.min(0.0);
            // A fall that seems to slow is more often a late position.
            *self = Self::at(measured.max(before - change).min(before + change / 2.0));
        }
    }
}

/// The upward speed to believe, of an airborne character who reports one.
pub(super) fn checked(
    reported_m_per_s: f32,
    before_m_per_s: f32,
    delta: &PositionDelta,
    settings: &CleanupSettings,
) -> f32 {
    if delta.marked_teleport || delta.risen_m <= 0.5 * reported_m_per_s * delta.dt_s {
        return reported_m_per_s;
    }
    reported_m_per_s.max(before_m_per_s.min(0.0) - settings.gravity_m_per_s2 * delta.dt_s)
}
