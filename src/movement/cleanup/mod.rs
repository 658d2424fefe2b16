//! The stage that makes messy motion fit for the rules. `docs/motion.md` says what it does.
//!
//! A velocity that the position follows passes untouched, at the cost of one comparison. Only when
//! it is missing or not followed does an estimate from the positions run, and take its place.

pub(crate) mod agreement;
mod delta;
pub(crate) mod estimate;
pub(crate) mod estimator;
pub(crate) mod fall;
pub(crate) mod lag;
pub(crate) mod path;
mod report;
mod settings;
pub(crate) mod tether;
pub(crate) mod vector;

use delta::PositionDelta;
use estimator::Estimator;
pub(super) use report::Report;
pub(crate) use settings::CleanupSettings;
use tether::Tether;
use vector::Vector;

use super::{Frame, Micros, Motion};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cleanup {
    /// The time of the last frame that gave a position.
    pub position_time: Micros,
    /// `None` while the reported velocity is trusted.
    pub estimator: Option<Estimator>,
    pub tether: Option<Tether>,
}

/// The most that a valid frame can report, and still finite when squared.
const FASTEST_M_PER_S: f32 = 2e15;

impl Cleanup {
    /// Corrects the velocity in `now`, which comes in as reported, or as zero. Says whether a
    /// teleport has ended a flight.
    #[inline]
    pub fn correct(
        &mut self,
        now: &mut Motion,
        report: Report,
        settings: &CleanupSettings,
    ) -> bool {
        let unseen_for = now.time - self.position_time;
        if report.frame.position.is_some() {
            self.position_time = now.time;
        }
        let is_eventful = |it: &Motion| it.airborne() || tether::swerves(now, it, settings);
        if self.estimator.is_none()
            && self.tether.is_none()
            && !report.previous.is_some_and(is_eventful)
            && agreement::is_plain(now, report, unseen_for, settings)
        {
            return false;
        }
        let is_rescued;
        (*now, is_rescued) = self.corrected(*now, report, unseen_for, settings);
        is_rescued
    }

    /// Out of line, so that the usual frame stays in registers.
    #[inline(never)]
    fn corrected(
        &mut self,
        mut now: Motion,
        report: Report,
        unseen_for: Micros,
        settings: &CleanupSettings,
    ) -> (Motion, bool) {
        let (frame, delta) = (report.frame, PositionDelta::new(report, unseen_for));
        let is_rescued = self.ends_a_flight(report, delta.as_ref(), settings);
        match delta {
            _ if frame.velocity.is_some() && !settings.check_velocity => self.estimator = None,
            Some(delta) if is_rescued => self.start_anew(&mut now, frame, &delta),
            Some(delta) => self.correct_seen(&mut now, report, &delta, settings),
            None => self.correct_unseen(&mut now, frame, settings),
        }
        let is_checked = frame.velocity.is_some() && settings.check_velocity;
        self.tether = report.previous.filter(|_| is_checked).and_then(|previous| {
            let fresh = || tether::swerves(&now, previous, settings).then(|| Tether::new(previous));
            let dt_s = (now.time - previous.time).span_s();
            self.tether.or_else(fresh)?.hold(&mut now, dt_s, settings)
        });
        (now, is_rescued)
    }

    fn ends_a_flight(
        &self,
        Report { frame, previous, .. }: Report,
        delta: Option<&PositionDelta>,
        settings: &CleanupSettings,
    ) -> bool {
        let Some(previous) = previous.filter(|it| it.airborne()) else { return false };
        let is_unmarked = |delta: &PositionDelta| {
            let ([east, north], estimator) =
                (previous.horizontal_velocity, self.estimator.as_ref());
            let course = estimator
                .map(|it| it.course.0)
                .filter(|&it| frame.velocity.is_none() && it != [0.0; 3]);
            let age_s = estimator.map_or(delta.dt_s, |it| it.age_s(delta, settings));
            let velocity = course.unwrap_or([east, north, previous.upward_speed]);
            settings.is_teleport(delta.moved_m().0, velocity, age_s)
        };
        frame.teleport || delta.is_some_and(is_unmarked)
    }

    /// Nothing of the flight is left, though a velocity may still show it for a frame.
    fn start_anew(&mut self, now: &mut Motion, frame: &Frame, delta: &PositionDelta) {
        let course = delta.moved_m() * (1.0 / delta.dt_s);
        self.estimator =
            frame.velocity.is_none().then(|| Estimator { course, ..Estimator::default() });
        if now.airborne() {
            now.upward_speed = now.upward_speed.max(0.0);
        }
    }

    /// A frame with no position, or with the first.
    fn correct_unseen(&mut self, now: &mut Motion, frame: &Frame, settings: &CleanupSettings) {
        if frame.position.is_some() && !settings.trust_first_velocity {
            self.estimator = Some(Estimator::default());
        }
        let Some(estimator) = &self.estimator else { return };
        if (now.time - self.position_time).seconds() as f32 > settings.longest_gap_s {
            self.estimator = None;
        } else {
            estimator.limit(now, settings);
        }
    }

    fn correct_seen(
        &mut self,
        now: &mut Motion,
        report: Report,
        delta: &PositionDelta,
        settings: &CleanupSettings,
    ) {
        let previous = report.previous.copied().unwrap_or(*now);
        let settings = &settings_for(now, report, settings);
        if report.frame.velocity.is_some() {
            self.check(now, &previous, delta, settings);
        } else if now.support.is_off() {
            self.estimator = None;
        } else if settings.smooth_positions {
            let estimator =
                self.estimator.get_or_insert_with(|| Estimator::new(&previous, delta, settings));
            estimator.estimate(now, &previous, delta, settings);
        } else if !delta.marked_teleport {
            self.estimator = None;
            now.set_velocity(delta.moved_m().0.map(|metres| metres / delta.dt_s));
        }
        if !(now.speed() <= 2.0 * FASTEST_M_PER_S && now.upward_speed.abs() <= FASTEST_M_PER_S) {
            self.estimator = None;
            now.set_velocity([0.0; 3]);
        }
    }

    fn check(
        &mut self,
        now: &mut Motion,
        previous: &Motion,
        delta: &PositionDelta,
        settings: &CleanupSettings,
    ) {
        if now.airborne() {
            let before = if previous.airborne() { previous.upward_speed } else { 0.0 };
            now.upward_speed = fall::checked(now.upward_speed, before, delta, settings);
        }
        let [velocity, before] = [&*now, previous].map(Vector::walking_velocity);
        if self.estimator.is_none()
            && (agreement::follows(delta, velocity, settings)
                || agreement::is_excused(delta, velocity, before, settings))
        {
            return;
        }
        let estimator =
            self.estimator.get_or_insert_with(|| Estimator::new(previous, delta, settings));
        if estimator.restores_trust(velocity, delta, settings) {
            self.estimator = None;
        } else {
            estimator.limit(now, settings);
        }
    }
}

/// The settings for this character, on this ground.
fn settings_for(now: &Motion, report: Report, settings: &CleanupSettings) -> CleanupSettings {
    let ground = Vector(report.basis.upright_metres(report.frame.ground_velocity));
    let ground_speed = ground.walked(now.on_ladder()).length();
    CleanupSettings {
        // On moving ground, a position that comes late is also in the wrong place.
        noise_m: settings.noise_m + ground_speed * settings.jitter_s,
        teleport_m_per_s: settings.teleport_m_per_s.max(4.0 * now.run_speed),
        ..*settings
    }
}
