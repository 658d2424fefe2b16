//! The last legs of a character's path, and the speed that they show.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::CleanupSettings;

/// Enough of the shortest legs to fill the long span.
const MOST_LEGS: usize = 12;

/// Adding up lengths, not vectors, keeps the speed of a character who turns or zigzags.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Path {
    /// Newest first.
    legs: ArrayVec<Leg, MOST_LEGS>,
    /// How many legs have ended since the character last asked to go slower.
    legs_since_slowing: u8,
    speed_m_per_s: f32,
    proven_m_per_s: f32,
}

/// From one distinct position to a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Leg {
    pub metres: f32,
    pub seconds: f32,
}

impl Leg {
    pub fn speed(self) -> f32 {
        if self.seconds > 0.0 { self.metres / self.seconds } else { 0.0 }
    }
}

impl Path {
    pub fn push(&mut self, leg: Leg, settings: &CleanupSettings) {
        self.legs.truncate(MOST_LEGS - 1);
        let _ = self.legs.try_insert(0, leg);
        self.legs_since_slowing = self.legs_since_slowing.saturating_add(1);
        self.speed_m_per_s = self.likeliest_speed(settings);
        self.proven_m_per_s = self.least_speed(settings).min(self.speed_m_per_s);
    }

    pub fn clear(&mut self) {
        *self = Self { legs_since_slowing: 1, ..Self::default() };
    }

    /// The speed so far proves nothing about a character who has just crouched.
    pub fn expect_slowing(&mut self) {
        self.legs_since_slowing = 0;
        self.proven_m_per_s = 0.0;
    }

    pub fn speed_m_per_s(&self) -> f32 {
        self.speed_m_per_s
    }

    /// A speed that noise, late packets and one jump in the position cannot account for.
    pub fn proven_m_per_s(&self) -> f32 {
        self.proven_m_per_s
    }

    /// How long the next leg may take before the character seems to have stopped.
    pub fn patience_s(&self, settings: &CleanupSettings) -> f32 {
        let gaps = self.legs.iter().map(|leg| leg.seconds);
        let longest = gaps.filter(|&gap| gap <= settings.longest_gap_s).fold(0.0, f32::max);
        longest + settings.jitter_s.max(settings.shortest_leg_s())
    }

    /// The mean over the window, moved towards a longer mean as far as the legs are uneven.
    fn likeliest_speed(&self, settings: &CleanupSettings) -> f32 {
        let short = total(self.spanning(settings.short_span_s()));
        let long = total(self.spanning(settings.long_span_s()));
        let play = Leg { metres: 2.0 * self.unevenness_m(), ..short }.speed();
        long.speed().min(short.speed() + play).max(short.speed() - play)
    }

    /// The most by which a leg stands out from both neighbours. Real changes go one way.
    fn unevenness_m(&self) -> f32 {
        let standing_out = |[newer, leg, older]: &[Leg; 3]| {
            let usual = leg.speed().max(newer.speed().min(older.speed()));
            let usual = usual.min(newer.speed().max(older.speed()));
            (leg.speed() - usual).abs() * leg.seconds
        };
        self.legs.array_windows().map(standing_out).fold(0.0, f32::max)
    }

    fn least_speed(&self, settings: &CleanupSettings) -> f32 {
        // The leg in which the key went down began at the old speed.
        let count = usize::from(self.legs_since_slowing.saturating_sub(1));
        let legs = self.spanning(2.0 * settings.long_span_s());
        let legs = legs.get(..count).unwrap_or(legs);
        let fastest = legs.iter().max_by(|one, other| one.speed().total_cmp(&other.speed()));
        let fastest = fastest.filter(|_| settings.detect_teleports).copied().unwrap_or_default();
        let all = total(legs);
        let seconds = all.seconds - fastest.seconds;
        if seconds < settings.short_span_s() {
            return 0.0;
        }
        let metres = all.metres - fastest.metres - settings.noise_m / 2.0;
        metres.max(0.0) / (seconds + settings.jitter_s)
    }

    /// The fewest of the newest legs that last this long, or all of them.
    fn spanning(&self, span_s: f32) -> &[Leg] {
        let mut seconds = 0.0;
        let last = self.legs.iter().position(|leg| {
            seconds += leg.seconds;
            seconds >= span_s
        });
        last.and_then(|last| self.legs.get(..=last)).unwrap_or(&self.legs)
    }
}

fn total(legs: &[Leg]) -> Leg {
    legs.iter().fold(Leg::default(), |sum, leg| Leg {
        metres: sum.metres + leg.metres,
        seconds: sum.seconds + leg.seconds,
    })
}
