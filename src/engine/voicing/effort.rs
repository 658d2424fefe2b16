//! Effort: how a gait or a fall shapes a take that was not recorded for it.

use crate::bank::Bank;
use crate::engine::mixer::Shelf;
use crate::rules::{Event, Gait};

/// A landing up to this volume is a hop, and plays as it was recorded.
const LIGHT_LANDING_VOLUME: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub shelf: Shelf,
    pub attack: f32,
    pub semitones: f32,
}

impl Effort {
    pub const NEUTRAL: Self = Self { shelf: Shelf::FLAT, attack: 1.0, semitones: 0.0 };

    /// For an event that plays this take.
    pub fn of(event: &Event, bank: &Bank, take: u32) -> Self {
        if !bank.variation().effort() {
            Self::NEUTRAL
        } else if event.kind.is_heavy() {
            Self::heavy((event.volume - LIGHT_LANDING_VOLUME) / (1.0 - LIGHT_LANDING_VOLUME))
        } else if softness(event.gait) == 0.0 {
            Self::NEUTRAL
        } else {
            // Takes that serve a sprint too tell nothing by their gait.
            let serves_all = bank.takes_for(&event.with_gait(Gait::Sprint)).takes.contains(&take);
            let recorded = bank.label(take).and_then(|label| label.gait()).filter(|_| !serves_all);
            Self::soft(softness(event.gait) - recorded.map_or(0.0, softness))
        }
    }

    /// A foot that rolls down spreads its force over time, which leaves out the highs.
    fn soft(share: f32) -> Self {
        let share = share.max(0.0);
        let shelf = Shelf { lows: 1.0 + 0.2 * share, highs: 1.0 - 0.45 * share };
        Self { shelf, attack: 1.0 - 0.6 * share, semitones: 0.0 }
    }

    /// The whole body's mass follows the foot, and drives the floor's lowest modes.
    fn heavy(share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let shelf = Shelf { lows: 1.0 + 0.4 * share, highs: 1.0 - 0.15 * share };
        Self { shelf, attack: 1.0, semitones: -2.5 * share }
    }
}

fn softness(gait: Gait) -> f32 {
    match gait {
        Gait::Crouch => 1.0,
        Gait::Walk => 0.65,
        Gait::Run | Gait::Sprint => 0.0,
    }
}
