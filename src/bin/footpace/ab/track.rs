//! One character under one rule set, as the timeline draws it: curves and marks, within a budget.

use footpace::{Decision, Frame, Reason, Rules, Support, Surface};
use serde::Serialize;

use super::differences::has_twin;
use super::links::{Links, Waiting};
use super::replay::Replayed;
use crate::output::rounded;

const SAME_TIME_S: f64 = 1e-6;

/// A row of the timeline, and whether a frame is in it.
type State = (&'static str, fn(&Frame) -> bool);

pub const STATES: [State; 10] = [
    ("crouch", Frame::get_crouch),
    ("crouched", Frame::get_crouched),
    ("walk", Frame::get_walk),
    ("aim", Frame::get_aim),
    ("sprint", Frame::get_sprint),
    ("in air", |frame| frame.get_support() == Support::Air),
    ("ladder", |frame| frame.get_support() == Support::Ladder),
    ("off", |frame| frame.get_support() == Support::Off),
    ("sliding", |frame| frame.get_support() == Support::Sliding),
    ("crawling", |frame| frame.get_support() == Support::Crawling),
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
    game_time_s: f64,
    pub reason: Reason,
    steps: usize,
    speed: Option<f64>,
    threshold: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sound: Option<Sound>,
    /// The earlier marks whose steps end here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    from: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wait: Option<Wait>,
    /// Which of the character's differences it is part of, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<u64>,
    /// The other side decides the same, and only sounds different.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    other_takes: bool,
}

/// Of the oldest step whose wait a mark ends.
#[derive(Serialize)]
pub struct Wait {
    began_as: Reason,
    game_time_s: f64,
    length_ms: f64,
    pub cause: Option<Reason>,
}

#[derive(Serialize)]
struct Sound {
    kind: &'static str,
    surface: String,
    volume: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    stand_in: Option<Surface>,
}

#[derive(Clone, Copy)]
pub struct Budget {
    /// Frames within the same stretch of this length share a sample.
    pub sample_s: f64,
    /// For all marks, and as many again for those that differ.
    pub marks: usize,
}

pub struct Recorder {
    pub track: Track,
    pub merged_frames: bool,
    /// The game time of the first decision that was over the budget.
    pub marks_end_s: Option<f64>,
    /// The same, of a decision that differs.
    pub differences_end_s: Option<f64>,
    pub budget: Budget,
    side: usize,
    links: Links,
}

impl Recorder {
    pub fn new(side: usize, budget: Budget) -> Self {
        Self {
            track: Track::default(),
            merged_frames: false,
            marks_end_s: None,
            differences_end_s: None,
            side,
            budget,
            links: Links::default(),
        }
    }

    /// `difference` is the number for this frame's decisions that the other side lacks.
    pub fn record(&mut self, replayed: &Replayed, rules: &Rules, difference: u64) {
        let (own, other) = (&replayed.sides[self.side], &replayed.sides[1 - self.side]);
        // Ignored frames get no mark: a paused game repeats one thousands of times.
        let Some(speed) = own.outcome.speed() else { return };
        if own.is_in_clip() {
            let bits = STATES.iter().enumerate();
            self.add_sample(Sample {
                time_s: own.clip_time_s,
                states: bits.map(|(bit, (_, holds))| u16::from(holds(replayed.frame)) << bit).sum(),
                speed,
                threshold: own.outcome.threshold(),
                moving: own.torso.moving(),
            });
        }
        for decision in own.outcome.decisions() {
            let has_twin = has_twin(&decision, &other.outcome);
            let other_takes =
                has_twin && decision.event().is_some_and(|it| replayed.has_other_takes(&it));
            let differs = !has_twin || other_takes;
            let is_shown = own.is_in_clip() && self.admit(decision.time_s(), differs);
            // A step held before the clip begins can play in it.
            let ended =
                self.links.follow(is_shown.then_some(self.track.marks.len()), decision, rules);
            if is_shown {
                let mark = Mark::new(replayed, self.side, &decision, &ended);
                self.track.marks.push(Mark {
                    difference: differs.then_some(difference),
                    other_takes,
                    ..mark
                });
            }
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

    fn admit(&mut self, game_time_s: f64, differs: bool) -> bool {
        let (most, end_s) = match differs {
            true => (2 * self.budget.marks, &mut self.differences_end_s),
            false => (self.budget.marks, &mut self.marks_end_s),
        };
        let fits = self.track.marks.len() < most;
        if !fits {
            end_s.get_or_insert(game_time_s);
        }
        fits
    }
}

impl Mark {
    fn new(replayed: &Replayed, side: usize, decision: &Decision, ended: &[Waiting]) -> Self {
        let outcome = &replayed.sides[side].outcome;
        let mut from: Vec<_> = ended.iter().filter_map(|step| step.mark).collect();
        from.dedup();
        Self {
            time_s: rounded(replayed.clip_time_of(side, decision).max(0.0), 3),
            game_time_s: rounded(decision.time_s(), 3),
            reason: decision.reason(),
            steps: decision.steps(),
            speed: outcome.speed().map(rounded_speed),
            threshold: outcome.threshold().map(rounded_speed),
            sound: decision.event().map(|event| Sound {
                kind: event.kind().name(),
                surface: event.surface().name().into(),
                volume: rounded(event.volume(), 3),
                stand_in: replayed.stand_in(side, &event),
            }),
            from,
            wait: ended.first().map(|&Waiting { began, cause, .. }| Wait {
                began_as: began.reason(),
                game_time_s: rounded(began.time_s(), 3),
                length_ms: rounded((decision.time_s() - began.time_s()) * 1e3, 0),
                cause,
            }),
            difference: None,
            other_takes: false,
        }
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
