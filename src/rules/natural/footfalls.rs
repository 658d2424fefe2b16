//! Gaits: which one a speed calls for, and the order and spacing of four feet in each.

use crate::movement::Foot::{self, LeftFore, LeftHind, RightFore, RightHind};
use crate::rules::Gait;

/// Animals of any size change gait at about the same Froude number, v² / (g × leg length). These
/// are a person's speeds at 0.5 and 2.5.
const RUN_FROM_M_PER_S: f32 = 2.1;
const GALLOP_FROM_M_PER_S: f32 = 4.7;
const SPRINT_FROM_M_PER_S: f32 = 6.5;
/// A gait is kept down to this share of its first speed, so that one speed has one gait.
const KEPT_DOWN_TO: f32 = 0.95;

/// On four legs, `Run` is a trot and `Sprint` a gallop.
pub(super) fn gait_at(speed_m_per_s: f32, before: Gait, has_four_legs: bool) -> Gait {
    let reaches =
        |gait, from: f32| speed_m_per_s >= from * if before >= gait { KEPT_DOWN_TO } else { 1.0 };
    if reaches(Gait::Sprint, if has_four_legs { GALLOP_FROM_M_PER_S } else { SPRINT_FROM_M_PER_S })
    {
        Gait::Sprint
    } else if reaches(Gait::Run, RUN_FROM_M_PER_S) {
        Gait::Run
    } else {
        Gait::Walk
    }
}

/// Each foot of a stride, and the time from it to the next. A stride is 2, as a biped's two steps are.
pub(super) fn stride_of(gait: Gait) -> [(Foot, f32); 4] {
    match gait {
        Gait::Crouch | Gait::Walk => {
            [(LeftHind, 0.5), (LeftFore, 0.5), (RightHind, 0.5), (RightFore, 0.5)]
        }
        Gait::Run => [(LeftHind, 0.0), (RightFore, 1.0), (RightHind, 0.0), (LeftFore, 1.0)],
        Gait::Sprint => [(LeftHind, 0.3), (RightHind, 0.36), (LeftFore, 0.3), (RightFore, 1.04)],
    }
}
