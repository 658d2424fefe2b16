//! The stage that makes messy motion fit for the rules. `docs/motion.md` says what it does.
//!
//! A velocity that the position follows passes untouched, at the cost of one comparison. Only when
//! it is missing or not followed does an estimate from the positions run, and take its place.

mod agreement;
mod estimate;
mod fall;
mod path;
mod report;
mod settings;
mod sighting;
mod vector;
mod watch;

use serde::{Deserialize, Serialize};

pub(super) use report::Report;
pub(crate) use settings::CleanupSettings;
use sighting::Sighting;
use vector::Vector;
use watch::Watch;

use super::{Frame, Micros, Motion};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cleanup {
    /// The time of the last frame that gave a position.
    sighted: Micros,
    /// `None` while the reported velocity is trusted.
    watch: Option<Watch>,
}

/// The most that a valid frame can report, and still finite when squared.
const FASTEST_M_PER_S: f32 = 2e15;

impl Cleanup {
    /// Corrects the velocity in `now`, which comes in as reported, or as zero.
    #[inline]
    pub fn correct(&mut self, now: &mut Motion, report: Report, settings: &CleanupSettings) {
        let unseen_for = now.time - self.sighted;
        if report.frame.position.is_some() {
            self.sighted = now.time;
        }
        if self.watch.is_some() || !agreement::is_plain(now, report, unseen_for, settings) {
            *now = self.corrected(*now, report, unseen_for, settings);
        }
    }

    /// Out of line, so that the usual frame stays in registers.
    #[inline(never)]
    fn corrected(
        &mut self,
        mut now: Motion,
        report: Report,
        unseen_for: Micros,
        settings: &CleanupSettings,
    ) -> Motion {
        let frame = report.frame;
        match Sighting::new(report, unseen_for) {
            _ if frame.velocity.is_some() && !settings.check_velocity => self.watch = None,
            Some(sighting) => self.correct_seen(&mut now, report, &sighting, settings),
            None => self.correct_unseen(&mut now, frame, settings),
        }
        now
    }

    /// A frame with no position, or with the first.
    fn correct_unseen(&mut self, now: &mut Motion, frame: &Frame, settings: &CleanupSettings) {
        if frame.position.is_some() && !settings.trust_first_velocity {
            self.watch = Some(Watch::default());
        }
        let Some(watch) = &self.watch else { return };
        if (now.time - self.sighted).seconds() as f32 > settings.longest_gap_s {
            self.watch = None;
        } else {
            watch.limit(now, settings);
        }
    }

    fn correct_seen(
        &mut self,
        now: &mut Motion,
        report: Report,
        sighting: &Sighting,
        settings: &CleanupSettings,
    ) {
        let previous = report.previous.copied().unwrap_or(*now);
        let settings = &settings_for(now, report, settings);
        if report.frame.velocity.is_some() {
            self.check(now, &previous, sighting, settings);
        } else if now.support.is_off() {
            self.watch = None;
        } else if settings.smooth_positions {
            let watch = self.watch.get_or_insert_with(|| Watch::new(&previous, sighting, settings));
            watch.estimate(now, &previous, sighting, settings);
        } else if !sighting.marked_teleport {
            self.watch = None;
            let [east, north, _] = sighting.walked_m.0;
            now.set_velocity([east, north, sighting.risen_m].map(|metres| metres / sighting.dt_s));
        }
        if !(now.speed() <= 2.0 * FASTEST_M_PER_S && now.upward_speed.abs() <= FASTEST_M_PER_S) {
            self.watch = None;
            now.set_velocity([0.0; 3]);
        }
    }

    fn check(
        &mut self,
        now: &mut Motion,
        previous: &Motion,
        sighting: &Sighting,
        settings: &CleanupSettings,
    ) {
        if now.airborne() {
            let before = if previous.airborne() { previous.upward_speed } else { 0.0 };
            now.upward_speed = fall::checked(now.upward_speed, before, sighting, settings);
        }
        let velocity = Vector::walking_velocity(now);
        if self.watch.is_none()
            && (agreement::follows(sighting, velocity, settings)
                || agreement::is_excused(
                    sighting,
                    velocity,
                    Vector::walking_velocity(previous),
                    settings,
                ))
        {
            return;
        }
        let watch = self.watch.get_or_insert_with(|| Watch::new(previous, sighting, settings));
        if watch.restores_trust(velocity, sighting, settings) {
            self.watch = None;
        } else {
            watch.limit(now, settings);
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
