//! Following a character by its positions, while its velocity is missing or in doubt.

use super::CleanupSettings;
use super::agreement::Agreement;
use super::delta::PositionDelta;
use super::estimate::Estimate;
use super::fall::Fall;
use super::lag::Lag;
use super::vector::Vector;
use crate::movement::{Motion, QuietKey};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Estimator {
    pub estimate: Estimate,
    pub fall: Fall,
    pub agreement: Agreement,
    pub lag: Option<Lag>,
    /// The velocity of the last move in the air, however fast. A second move like it is no teleport.
    pub course: Vector,
}

impl Estimator {
    pub fn new(previous: &Motion, delta: &PositionDelta, settings: &CleanupSettings) -> Self {
        let velocity = Vector::walking_velocity(previous);
        Self {
            estimate: Estimate::continuing(velocity, delta.dt_s, settings),
            fall: Fall::at(if previous.airborne() { previous.upward_speed } else { 0.0 }),
            agreement: Agreement::default(),
            lag: None,
            course: Vector::ZERO,
        }
    }

    /// Gives a frame with no velocity the estimated one.
    pub fn estimate(
        &mut self,
        now: &mut Motion,
        previous: &Motion,
        delta: &PositionDelta,
        settings: &CleanupSettings,
    ) {
        if asks_to_slow(now, previous) {
            self.estimate.path.expect_slowing();
            self.lag = self.lag.map(|lag| Lag { proven_m_per_s: 0.0, ..lag });
        }
        if !now.airborne() {
            self.course = Vector::ZERO;
        } else if !delta.repeated {
            self.course = delta.moved_m() * (1.0 / self.age_s(delta, settings));
        }
        let proven_m_per_s = self.prove(delta, now.sprint, settings);
        let [east, north, mut upward] = self.estimate.velocity().walked(now.on_ladder()).0;
        if now.airborne() {
            self.fall.follow(delta, settings);
            upward = self.fall.upward_m_per_s;
        } else {
            self.fall = Fall::default();
        }
        now.set_velocity([east, north, upward]);
        now.speed_doubt = (now.speed() - proven_m_per_s).max(0.0);
    }

    /// How long ago the last position was new.
    pub fn age_s(&self, delta: &PositionDelta, settings: &CleanupSettings) -> f32 {
        delta.dt_s + self.estimate.repeated_for_s.min(settings.longest_gap_s)
    }

    /// Follows the position, and gives the speed that it proves. A sprint needs no lag to explain it.
    fn prove(&mut self, delta: &PositionDelta, sprints: bool, settings: &CleanupSettings) -> f32 {
        let Self { estimate, lag, .. } = self;
        let frozen_s = match delta.repeated && !estimate.is_moving() {
            true => estimate.repeated_for_s + delta.dt_s,
            false => 0.0,
        };
        *lag = lag.and_then(|lag| lag.after(delta, frozen_s));
        let waited_s = estimate.elapsed_s + delta.dt_s;
        if estimate.is_moving() && waited_s > estimate.path.patience_s(settings) {
            Lag::begin(lag, waited_s, estimate.path.proven_m_per_s);
        }
        lag.take_if(|_| sprints);
        estimate.follow(delta, settings);
        estimate.path.proven_m_per_s.min(lag.map_or(f32::MAX, |lag| lag.proven_m_per_s))
    }

    /// Takes a frame whose velocity is in doubt, and says whether the doubt is over.
    pub fn restores_trust(
        &mut self,
        velocity: Vector,
        delta: &PositionDelta,
        settings: &CleanupSettings,
    ) -> bool {
        self.estimate.follow(delta, settings);
        self.agreement.is_restored_by(delta, velocity, settings)
    }

    /// Cuts a reported velocity down to the speed of the position, if that is clearly less.
    pub fn limit(&self, now: &mut Motion, settings: &CleanupSettings) {
        let reported = Vector::walking_velocity(now);
        let seen_m_per_s = self.estimate.velocity().length();
        if seen_m_per_s >= settings.follow_share * reported.length()
            || self.estimate.bears_out(reported, settings)
        {
            return;
        }
        let [east, north, upward] = reported.with_length(seen_m_per_s).0;
        now.set_velocity([east, north, if now.on_ladder() { upward } else { now.upward_speed }]);
    }
}

fn asks_to_slow(now: &Motion, previous: &Motion) -> bool {
    let takes_effect = |key| now.is_in_effect(key) && !previous.is_in_effect(key);
    QuietKey::ALL.iter().copied().any(takes_effect) || (previous.sprint && !now.sprint)
}
