//! Rule 1, the threshold: whether a character is quiet.

use super::QuietRule;
use super::context::Context;
use crate::movement::{at_most, length};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Threshold {
    pub turn_degrees_per_s: f32,
    /// Average horizontal velocity in quiet modes: circling cancels out, and snaking does not.
    pub travel_m_per_s: [f32; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stealth {
    pub threshold_m_per_s: Option<f32>,
    /// In a mode that these rules allow to be quiet.
    pub trying: bool,
    pub under: bool,
    pub quiet: bool,
}

impl Threshold {
    #[inline]
    pub(super) fn update(&mut self, context: &Context) -> Stealth {
        let Context { rules, now, .. } = context;
        match rules.quiet_rule() {
            QuietRule::Threshold => {
                let threshold =
                    context.base_threshold(now) + self.headroom_share(context) * now.run_speed;
                let (trying, under) = (now.in_quiet_mode(), at_most(now.proven_speed(), threshold));
                Stealth {
                    threshold_m_per_s: Some(threshold),
                    trying,
                    under,
                    quiet: trying && under && !now.on_ladder(),
                }
            }
            QuietRule::WalkOrAim => {
                let crouch_factor =
                    if now.crouched { rules.walk_or_aim_crouched_factor() } else { 1.0 };
                let threshold = rules.walk_or_aim_share() * now.base_speed * crouch_factor;
                let (trying, under) =
                    (now.walk || now.aim, at_most(now.speed() - now.speed_doubt, threshold));
                Stealth {
                    threshold_m_per_s: Some(threshold),
                    trying,
                    under,
                    quiet: trying && under,
                }
            }
            QuietRule::Never => Stealth::default(),
        }
    }

    #[inline(always)]
    fn headroom_share(&mut self, context: &Context) -> f32 {
        let Context { rules, now, .. } = context;
        if !rules.turn_headroom() {
            return 0.0;
        }
        if context.dt_s > 0.0 {
            self.follow_turn(context);
            self.follow_travel(context);
        }
        let gains_ground = rules.travel_limits_headroom()
            && self.travel_m_per_s != [0.0; 2]
            && !at_most(length(self.travel_m_per_s), context.base_threshold(now));
        if now.sprint || gains_ground {
            return 0.0;
        }
        rules.turn_headroom_share()
            * (self.turn_degrees_per_s / rules.full_headroom_degrees_per_s()).min(1.0)
    }

    fn follow_turn(&mut self, context: &Context) {
        let mut change = (context.now.yaw_degrees - context.previous.yaw_degrees).abs();
        if change > 360.0 {
            change %= 360.0;
        }
        let turned = change.min(360.0 - change);
        let turned = if at_most(turned, context.rules.snap_degrees()) { turned } else { 0.0 };
        let [faded] = fade([self.turn_degrees_per_s], context.dt_s, context.rules.turn_fade_ms());
        self.turn_degrees_per_s = faded.max(turned / context.dt_s);
    }

    fn follow_travel(&mut self, context: &Context) {
        let velocity =
            if context.now.in_quiet_mode() { context.now.proven_velocity() } else { [0.0; 2] };
        self.travel_m_per_s =
            average(self.travel_m_per_s, velocity, context.dt_s, context.rules.travel_average_ms());
    }
}

/// An exponential average, one frame on.
#[inline]
pub(super) fn average(before: [f32; 2], now: [f32; 2], dt_s: f32, over_ms: f32) -> [f32; 2] {
    let lag = fade([before[0] - now[0], before[1] - now[1]], dt_s, over_ms);
    [now[0] + lag[0], now[1] + lag[1]]
}

/// Exponential decay. `libm` gives a client and a server the same bits.
fn fade<const N: usize>(values: [f32; N], dt_s: f32, time_constant_ms: f32) -> [f32; N] {
    // Ending at zero avoids slow subnormal numbers, and lets most frames skip the exponential.
    if values.iter().all(|value| value.abs() < 1e-6) {
        return [0.0; N];
    }
    let x = -dt_s * 1e3 / time_constant_ms;
    // For one frame the series is as exact as an `f32`, and much the faster.
    let series = || {
        1.0 + x + x * x * (1.0 / 2.0 + x * (1.0 / 6.0) + x * x * (1.0 / 24.0 + x * (1.0 / 120.0)))
    };
    let kept = if x.abs() < 0.15 { series() } else { libm::expf(-x.abs()) };
    values.map(|value| value * kept)
}
