//! One character under one rule set, as the timeline draws it: curves and marks, within a budget.

use footpace::{Decision, Frame, Reason, Rules, Support};
use serde::Serialize;

use super::links::Links;
use super::replay::Replayed;
use crate::output::rounded;

const SAME_TIME_S: f64 = 1e-6;

/// A row of the timeline, and whether a frame is in it.
type State = (&'static str, fn(&Frame) -> bool);

pub const STATES: [State; 9] = [
    ("crouch", Frame::get_crouch),
    ("crouched", Frame::get_crouched),
    ("walk", Frame::get_walk),
    ("aim", Frame::get_aim),
    ("sprint", Frame::get_sprint),
    ("in air", |frame| frame.get_support() == Support::Air),
    ("ladder", |frame| frame.get_support() == Support::Ladder),
    ("off", |frame| frame.get_support() == Support::Off),
    ("sliding", |frame| frame.get_support() == Support::Sliding),
];

#[derive(Default, Serialize)]
pub struct Track {
    samples: Vec<Sample>,
    pub marks: Vec<Mark>,
}

/// An array in the page, where there are thousands.
#[derive(Clone, Serialize)]
#[serde(into = "(f64, u16, f64, Option<f64>, f64)")]
struct Sample {
    time_s: f64,
    /// A bit for each of [`STATES`].
    states: u16,
    speed: f32,
    threshold: Option<f32>,
    moving: f32,
}

#[derive(Serialize)]
pub struct Mark {
    time_s: f64,
    pub reason: Reason,
    steps: usize,
    speed: Option<f64>,
    threshold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sound: Option<Sound>,
    /// The earlier marks whose steps end here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    from: Vec<usize>,
}

#[derive(Serialize)]
struct Sound {
    kind: &'static str,
    surface: String,
    volume: f64,
}

#[derive(Clone, Copy)]
pub struct Budget {
    /// Frames within the same stretch of this length share a sample.
    pub sample_s: f64,
    pub marks: usize,
}

pub struct Recorder {
    pub track: Track,
    pub merged_frames: bool,
    /// The time of the first decision that was over the budget.
    pub marks_end_s: Option<f64>,
    budget: Budget,
    links: Links,
}

impl Recorder {
    pub fn new(budget: Budget) -> Self {
        Self {
            track: Track::default(),
            merged_frames: false,
            marks_end_s: None,
            budget,
            links: Links::default(),
        }
    }

    pub fn record(&mut self, replayed: &Replayed, rules: &Rules) {
        // Ignored frames get no mark: a paused game repeats one thousands of times.
        let Some(speed) = replayed.outcome.speed() else { return };
        let bits = STATES.iter().enumerate();
        self.add_sample(Sample {
            time_s: replayed.clip_time_s,
            states: bits.map(|(bit, (_, holds))| u16::from(holds(replayed.frame)) << bit).sum(),
            speed,
            threshold: replayed.outcome.threshold(),
            moving: replayed.moving,
        });
        for decision in replayed.outcome.decisions() {
            self.add_mark(replayed, &decision, rules);
        }
    }

    /// Merging keeps the fastest frame and every state, so that no burst or tap vanishes.
    fn add_sample(&mut self, sample: Sample) {
        let stretch = |sample: &Sample| (sample.time_s / self.budget.sample_s).floor();
        match self.track.samples.last_mut() {
            Some(last) if stretch(&sample) <= stretch(last) => {
                // A restart puts two frames at one time, and that loses nothing.
                self.merged_frames |= sample.time_s - last.time_s > SAME_TIME_S;
                last.states |= sample.states;
                if sample.speed > last.speed {
                    *last = Sample { time_s: last.time_s, states: last.states, ..sample };
                }
            }
            _ => self.track.samples.push(sample),
        }
    }

    fn add_mark(&mut self, replayed: &Replayed, decision: &Decision, rules: &Rules) {
        let time_s = replayed.clip_time_of(decision);
        let index = self.track.marks.len();
        if index == self.budget.marks {
            self.marks_end_s.get_or_insert(time_s);
            return;
        }
        self.track.marks.push(Mark {
            time_s: rounded(time_s.max(0.0), 3),
            reason: decision.reason(),
            steps: decision.steps(),
            speed: replayed.outcome.speed().map(rounded_speed),
            threshold: replayed.outcome.threshold().map(rounded_speed),
            sound: decision.event().map(|event| Sound {
                kind: event.kind().name(),
                surface: event.surface().name().into(),
                volume: rounded(event.volume(), 3),
            }),
            from: self.links.follow(index, decision, rules),
        });
    }
}

/// About three figures, in metres or in Source units.
fn rounded_speed(speed: f32) -> f64 {
    rounded(speed, if speed < 20.0 { 2 } else { 1 })
}

impl From<Sample> for (f64, u16, f64, Option<f64>, f64) {
    fn from(Sample { time_s, states, speed, threshold, moving }: Sample) -> Self {
        let threshold = threshold.map(rounded_speed);
        (rounded(time_s, 3), states, rounded_speed(speed), threshold, rounded(moving, 3))
    }
}
