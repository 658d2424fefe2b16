//! The last segments of a character's path, and the speed that they show.

use super::CleanupSettings;
use arrayvec::ArrayVec;

/// Enough of the shortest segments to fill the long span.
const MOST_SEGMENTS: usize = 12;

/// Adding up lengths, not vectors, keeps the speed of a character who turns or zigzags.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path {
    /// Newest first.
    pub segments: ArrayVec<Segment, MOST_SEGMENTS>,
    /// How many segments have ended since the character last asked to go slower.
    pub since_slowing: u8,
    pub speed_m_per_s: f32,
    /// A speed that noise, late packets and one jump in the position cannot account for.
    pub proven_m_per_s: f32,
}

/// From one distinct position to a later one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Segment {
    pub metres: f32,
    pub seconds: f32,
}

impl Segment {
    pub fn speed(self) -> f32 {
        if self.seconds > 0.0 { self.metres / self.seconds } else { 0.0 }
    }
}

impl Path {
    pub fn push(&mut self, segment: Segment, settings: &CleanupSettings) {
        self.segments.truncate(MOST_SEGMENTS - 1);
        let _ = self.segments.try_insert(0, segment);
        self.since_slowing = self.since_slowing.saturating_add(1);
        self.speed_m_per_s = self.likeliest_speed(settings);
        self.proven_m_per_s = self.least_speed(settings).min(self.speed_m_per_s);
    }

    pub fn clear(&mut self) {
        *self = Self { since_slowing: 1, ..Self::default() };
    }

    /// The speed so far proves nothing about a character who has just crouched.
    pub fn expect_slowing(&mut self) {
        self.since_slowing = 0;
        self.proven_m_per_s = 0.0;
    }

    /// How long the next segment may take before the character seems to have stopped.
    pub fn patience_s(&self, settings: &CleanupSettings) -> f32 {
        let usual =
            self.segments.iter().filter(|it| it.seconds <= settings.longest_wait_s(it.metres));
        let longest = usual.map(|segment| segment.seconds).fold(0.0, f32::max);
        longest + settings.jitter_s.max(settings.shortest_segment_s())
    }

    /// The mean over the window, moved towards a longer mean as far as the segments are uneven.
    fn likeliest_speed(&self, settings: &CleanupSettings) -> f32 {
        let short = total(self.spanning(settings.short_span_s()));
        let long = total(self.spanning(settings.long_span_s()));
        let play = Segment { metres: 2.0 * self.unevenness_m(), ..short }.speed();
        long.speed().min(short.speed() + play).max(short.speed() - play)
    }

    /// The most by which a segment stands out from both neighbours. Real changes go one way.
    fn unevenness_m(&self) -> f32 {
        let standing_out = |[newer, segment, older]: &[Segment; 3]| {
            let usual = segment.speed().max(newer.speed().min(older.speed()));
            let usual = usual.min(newer.speed().max(older.speed()));
            (segment.speed() - usual).abs() * segment.seconds
        };
        self.segments.array_windows().map(standing_out).fold(0.0, f32::max)
    }

    fn least_speed(&self, settings: &CleanupSettings) -> f32 {
        // The segment in which the key went down began at the old speed.
        let count = usize::from(self.since_slowing.saturating_sub(1));
        let segments = self.spanning(2.0 * settings.long_span_s());
        let segments = segments.get(..count).unwrap_or(segments);
        let fastest = segments.iter().max_by(|one, other| one.speed().total_cmp(&other.speed()));
        let fastest = fastest.filter(|_| settings.detect_teleports).copied().unwrap_or_default();
        let all = total(segments);
        let seconds = all.seconds - fastest.seconds;
        if seconds < settings.short_span_s() {
            return 0.0;
        }
        let metres = all.metres - fastest.metres - settings.noise_m / 2.0;
        metres.max(0.0) / (seconds + settings.jitter_s)
    }

    /// The fewest of the newest segments that last this long, or all of them.
    fn spanning(&self, span_s: f32) -> &[Segment] {
        let mut seconds = 0.0;
        let last = self.segments.iter().position(|segment| {
            seconds += segment.seconds;
            seconds >= span_s
        });
        last.and_then(|last| self.segments.get(..=last)).unwrap_or(&self.segments)
    }
}

fn total(segments: &[Segment]) -> Segment {
    segments.iter().fold(Segment::default(), |sum, segment| Segment {
        metres: sum.metres + segment.metres,
        seconds: sum.seconds + segment.seconds,
    })
}
