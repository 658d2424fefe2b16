//! The gaits, and the order in which four, six or eight feet come down.

use crate::movement::Foot::{self, *};
use crate::rules::{Body, Gait};

/// Animals of any size change gait at about the same Froude number, v² / (g × leg length). These
/// are a person's speeds at 0.5 and 2.5.
const RUN_FROM_M_PER_S: f32 = 2.1;
const GALLOP_FROM_M_PER_S: f32 = 4.7;
const SPRINT_FROM_M_PER_S: f32 = 6.5;
/// A gait is kept down to this share of its first speed, so that one speed has one gait.
const KEPT_DOWN_TO: f32 = 0.95;
/// A dog strides as often as a biped with its legs, and a horse more often. Each has this leg.
const DOG_M: f32 = 0.39;
const HORSE_M: f32 = 1.4;
pub(super) const HORSE_QUICKER: f32 = 1.2;
/// From this speed on, four legs lengthen their strides more than two do, and only this share of
/// any further speed quickens them.
const STRETCHES_FROM_M_PER_S: f32 = 2.5;
const QUICKENING_SHARE: f32 = 0.7;

/// On four legs, `Run` is a trot and `Sprint` a gallop.
#[inline]
pub(super) fn gait_at(speed_m_per_s: f32, before: Gait, legs: u8) -> Gait {
    let reaches =
        |gait, from: f32| speed_m_per_s >= from * if before >= gait { KEPT_DOWN_TO } else { 1.0 };
    if reaches(Gait::Sprint, if legs == 4 { GALLOP_FROM_M_PER_S } else { SPRINT_FROM_M_PER_S }) {
        Gait::Sprint
    } else if reaches(Gait::Run, RUN_FROM_M_PER_S) {
        Gait::Run
    } else {
        Gait::Walk
    }
}

/// In a biped's steps, of which a stride has two.
#[inline]
pub(super) fn steps_per_s(speed_m_per_s: f32, body: &Body) -> f32 {
    if body.legs != 4 {
        return body.steps_per_s(speed_m_per_s);
    }
    let stretched = (1.0 - QUICKENING_SHARE) * (speed_m_per_s - STRETCHES_FROM_M_PER_S).max(0.0);
    let horse_share = ((body.leg.length_m - DOG_M) / (HORSE_M - DOG_M)).clamp(0.0, 1.0);
    body.steps_per_s(speed_m_per_s - stretched) * (1.0 + (HORSE_QUICKER - 1.0) * horse_share)
}

/// Each foot of a stride, and the time from it to the next. A stride is 2, as a biped's two steps
/// are. A biped has none, since its feet only take turns.
#[rustfmt::skip]
pub(super) fn stride_of(gait: Gait, legs: u8) -> &'static [(Foot, f32)] {
    match (legs, gait) {
        (2, _) => &[],
        (4, Gait::Crouch | Gait::Walk) => &[(LeftHind, 0.5), (LeftFore, 0.5), (RightHind, 0.5), (RightFore, 0.5)],
        (4, Gait::Run) => &[(LeftHind, 0.0), (RightFore, 1.0), (RightHind, 0.0), (LeftFore, 1.0)],
        (4, Gait::Sprint) => &[(LeftHind, 0.3), (RightHind, 0.36), (LeftFore, 0.3), (RightFore, 1.04)],
        // Two sets of every other leg take turns, each in a ripple from the back.
        (6, _) => &[
            (LeftHind, 0.3), (RightSecond, 0.3), (LeftFore, 0.4),
            (RightHind, 0.3), (LeftSecond, 0.3), (RightFore, 0.4),
        ],
        _ => &[
            (LeftHind, 0.23), (RightThird, 0.23), (LeftSecond, 0.23), (RightFore, 0.31),
            (RightHind, 0.23), (LeftThird, 0.23), (RightSecond, 0.23), (LeftFore, 0.31),
        ],
    }
}
