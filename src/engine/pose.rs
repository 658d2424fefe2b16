//! A listener as the mixer needs it: upright, in metres.

use crate::movement::{Vector, length};

pub(super) const MOST_LISTENERS: usize = 4;
/// Of two screens that both show a step, the one whose centre it is nearer hears it. For that
/// choice an edge counts as this far from the centre.
const SCREEN_EDGE_M: f32 = 4.0;

/// Its directions are unit vectors, or zero for a head that has no sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct ListenerPose {
    pub position_m: Vector,
    pub right: Vector,
    pub up: Vector,
    pub ears: Ears,
    /// Where a level's walls are heard from, less its position.
    pub head_m: Vector,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Ears {
    Head { ahead: Vector },
    Screen { half_size_m: [f32; 2] },
}

/// The way to a sound: to the right, ahead and up, over a length.
#[derive(Clone, Copy, Default)]
pub(super) struct Bearing {
    pub offset: Vector,
    pub length: f32,
}

impl Bearing {
    /// Nearer than this a source drifts to the centre, so that it cannot flip sides in one frame.
    const CENTRED_WITHIN_M: f32 = 0.5;

    /// How far it is to the right, where `widest` is straight to the side.
    #[inline]
    pub fn pan(self, widest: f32) -> f32 {
        widest * self.offset.0[0] / self.length.max(Self::CENTRED_WITHIN_M)
    }

    /// A unit vector, but shorter for a source that is near.
    #[inline]
    pub fn direction(self) -> Vector {
        self.offset * self.length.max(Self::CENTRED_WITHIN_M).recip()
    }
}

/// How one listener meets a sound. Huge lengths in a tiny unit overflow, so a distance may be NaN.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub bearing: Bearing,
    /// What the level falls with.
    pub distance_m: f32,
    /// What the nearest listener is chosen by.
    pub remoteness_m: f32,
}

impl ListenerPose {
    pub fn ear_m(&self) -> Vector {
        self.position_m + self.head_m
    }

    /// For a sound that lies this far from its position.
    #[inline]
    pub fn sight(&self, away_m: Vector) -> Sighting {
        let (right_m, up_m) = (away_m.dot(self.right), away_m.dot(self.up));
        match self.ears {
            Ears::Head { ahead } => {
                let (offset, distance_m) =
                    (Vector([right_m, away_m.dot(ahead), up_m]), away_m.length());
                Sighting {
                    bearing: Bearing { offset, length: distance_m },
                    distance_m,
                    remoteness_m: distance_m,
                }
            }
            Ears::Screen { half_size_m: [width_m, height_m] } => {
                let [across, along] =
                    [right_m / width_m, up_m / height_m].map(|it| it.clamp(-1.0, 1.0));
                let outside = |at_m: f32, edge_m: f32| at_m - at_m.min(edge_m).max(-edge_m);
                let distance_m = length([outside(right_m, width_m), outside(up_m, height_m)]);
                let offset = Vector([across, (1.0 - across * across).sqrt(), 0.0]);
                let remoteness_m = distance_m + SCREEN_EDGE_M * across.abs().max(along.abs());
                Sighting { bearing: Bearing { offset, length: 1.0 }, distance_m, remoteness_m }
            }
        }
    }
}
