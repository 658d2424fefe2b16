//! An upward speed from heights whose times are a little wrong.
//!
//! A position is that of the last physics tick, which may be up to a frame older than its frame
//! says. Late in a fall, that changes the speed over a frame by far more than gravity does. So the
//! measurement goes on until it differs from the last by more than timing can explain, or until
//! timing can hide no fall in it.

/// Timing may hide this much, which leaves no fall looking like a slope, nor a slope like a fall.
const HIDDEN_M_PER_S2: f32 = 4.0;
/// How much of the doubt in one span's time is left in the next. A network is late only at times.
const DOUBT_KEPT: f32 = 0.95;

/// A new upward speed, and the one before.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub before_m_per_s: f32,
    pub upward_m_per_s: f32,
    /// Positive downwards, as gravity is.
    pub gain_m_per_s2: f32,
    /// As much as it can have been.
    pub most_gain_m_per_s2: f32,
}

impl Sample {
    /// The gain, as high as it may well be.
    pub fn likely_gain(self) -> f32 {
        self.most_gain_m_per_s2.min(self.gain_m_per_s2 + HIDDEN_M_PER_S2 / 2.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Speedometer {
    /// How long the last reading took, and how far such a time may be off.
    pub span_s: f32,
    pub doubt_s: f32,
    /// These two are since then.
    pub risen_m: f32,
    pub elapsed_s: f32,
}

impl Speedometer {
    /// Takes the rise over a span whose time may be off by `doubt_s`. `None` until there is a new speed.
    pub(super) fn read(
        &mut self,
        before_m_per_s: f32,
        risen_m: f32,
        [span_s, doubt_s]: [f32; 2],
    ) -> Option<Sample> {
        self.risen_m += risen_m;
        self.elapsed_s += span_s;
        self.doubt_s = doubt_s.max(self.doubt_s * DOUBT_KEPT);
        let before = self.speed(before_m_per_s, self.span_s);
        let latest = self.speed(risen_m / span_s, span_s);
        let whole = self.speed(self.risen_m / self.elapsed_s, self.elapsed_s);
        let differs = |it: &Speed| it.most < before.least || it.least > before.most;
        let hides_little = whole.most - whole.least <= HIDDEN_M_PER_S2 * whole.span_s;
        let new = [latest, whole].into_iter().find(differs).or(hides_little.then_some(whole))?;
        // From the middle of the last reading to that of this one.
        let apart_s = (self.span_s / 2.0 + self.elapsed_s - new.span_s / 2.0).max(new.span_s);
        (self.span_s, self.risen_m, self.elapsed_s) = (new.span_s, 0.0, 0.0);
        Some(Sample {
            before_m_per_s,
            upward_m_per_s: new.m_per_s,
            gain_m_per_s2: (before_m_per_s - new.m_per_s) / apart_s,
            most_gain_m_per_s2: (before.most - new.least) / apart_s,
        })
    }

    fn speed(&self, m_per_s: f32, span_s: f32) -> Speed {
        let share = if span_s > 0.0 { self.doubt_s / span_s } else { 0.0 };
        // A span has from half to twice the ticks that it should.
        let [one, other] = [1.0 + share.min(1.0), 1.0 - share.min(0.5)].map(|it| m_per_s / it);
        Speed { m_per_s, least: one.min(other), most: one.max(other), span_s }
    }
}

#[derive(Clone, Copy)]
struct Speed {
    m_per_s: f32,
    least: f32,
    most: f32,
    span_s: f32,
}
