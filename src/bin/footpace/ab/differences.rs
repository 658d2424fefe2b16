//! Where the two sides part: in what they decide, or only in their curves.

use std::collections::BTreeSet;

use footpace::{Decision, Event, Outcome};
use serde::Serialize;

use super::replay::Replayed;

/// What can differ while the sounds are the same, the most telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Aspect {
    Decisions,
    Takes,
    Torso,
    Thresholds,
    Speeds,
    Poses,
    HearingRadii,
}

impl Aspect {
    pub fn clause(self) -> &'static str {
        match self {
            Self::Decisions => "the decisions differ",
            Self::Takes => "the sounds have other takes",
            Self::Torso => "the torso moves differently",
            Self::Thresholds => "the thresholds differ",
            Self::Speeds => "the rules see different speeds",
            Self::Poses => "the torso's poses differ",
            Self::HearingRadii => "the hearing radii differ",
        }
    }
}

/// Of one character, or of everyone.
#[derive(Clone, Default)]
pub struct Differences {
    /// Frames in which the sides make different sounds.
    pub audible: u64,
    /// Frames in which they decide differently, audibly or not, or play other takes.
    pub marked: u64,
    pub aspects: BTreeSet<Aspect>,
}

impl Differences {
    pub fn add(&mut self, replayed: &Replayed) {
        let [a, b] = &replayed.sides;
        let audible = !a.outcome.events().map(sound).eq(b.outcome.events().map(sound));
        let (decided, other_takes) = (decide_differently(replayed), play_other_takes(replayed));
        self.audible += u64::from(audible);
        self.marked += u64::from(decided || other_takes);
        let radius = |event: Event| event.hearing_radius();
        let same_radii = a.outcome.events().map(radius).eq(b.outcome.events().map(radius));
        let aspects = [
            (Aspect::Decisions, decided),
            (Aspect::Takes, other_takes),
            (Aspect::Torso, a.torso.moving() != b.torso.moving()),
            (Aspect::Thresholds, a.outcome.threshold() != b.outcome.threshold()),
            (Aspect::Speeds, a.outcome.speed() != b.outcome.speed()),
            (Aspect::Poses, a.torso != b.torso),
            (Aspect::HearingRadii, !same_radii),
        ];
        self.aspects.extend(aspects.iter().filter(|(_, differs)| *differs).map(|(it, _)| it));
    }

    /// Greater for the character who differs more.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.audible, self.marked, self.aspects.len())
    }
}

/// Whether the timeline marks a difference in this frame.
pub fn is_marked(replayed: &Replayed) -> bool {
    decide_differently(replayed) || play_other_takes(replayed)
}

fn play_other_takes(replayed: &Replayed) -> bool {
    replayed.sides[0].outcome.events().any(|event| replayed.has_other_takes(&event))
}

fn decide_differently(replayed: &Replayed) -> bool {
    let [a, b] = replayed.sides.each_ref().map(|side| &side.outcome);
    let parts_from = |one: &Outcome, other| one.decisions().any(|it| !has_twin(&it, other));
    // An ignored frame gets no mark, so there would be nothing to step to.
    !a.is_ignored() && parts_from(a, b) || !b.is_ignored() && parts_from(b, a)
}

/// Whether the other side decided the same in this frame.
pub fn has_twin(decision: &Decision, other: &Outcome) -> bool {
    let essence = |it: &Decision| (it.time_s(), it.reason(), it.steps(), it.event().map(sound));
    other.decisions().any(|twin| essence(&twin) == essence(decision))
}

/// Without the foot, since one extra step swaps the feet of all that follow.
fn sound(event: Event) -> impl PartialEq {
    (event.time_s(), event.kind(), event.surface(), event.volume())
}
