use super::context::Context;
use super::decision_log::DecisionLog;
use super::feet::{FootWatch, Footfalls, Lead, Sight};
use super::natural::{self, Natural};
use super::outcome::{Circumstances, Reading};
use super::shooter::Machine;
use super::threshold::Stealth;
use super::{Outcome, Rules};
use crate::movement::{Feet, Frame, Motion, Tracker};

/// A frame or a plant that counts, on its way through one set of rules or the other.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub tracker: &'a Tracker,
    pub now: &'a Motion,
    pub previous: &'a Motion,
    pub dt_s: f32,
    pub last_position: Option<[f32; 3]>,
    pub is_rescued: bool,
}

impl Pass<'_> {
    #[inline(always)]
    pub fn run(
        self,
        machine: &mut Machine,
        natural: &mut Option<Natural>,
        watch: &mut Option<FootWatch>,
        phase: f32,
        outcome: &mut Outcome,
    ) {
        let Self { rules, frame, tracker, now, previous, dt_s, last_position, is_rescued } = self;
        let units_per_metre = tracker.world.units_per_metre();
        let mut stealth = Stealth::default();
        let feet = &mut Footfalls::default();
        if frame.feet.is_some() || watch.is_some() {
            let is_airborne = natural.as_ref().is_some_and(Natural::is_airborne);
            let log = &mut DecisionLog { history: &mut machine.history, outcome, now: now.time };
            follow_feet(watch, (rules, frame, tracker), [previous, now], is_airborne, feet, log);
        }
        let (floor, gait) = if rules.natural_rules() {
            let natural = natural.get_or_insert_with(|| Natural::on(tracker.surface));
            let (body, basis, named_surface) = (rules.body(), tracker.basis(), &tracker.surface);
            let is_estimated = tracker.cleanup.estimator.is_some();
            #[rustfmt::skip]
            let context = natural::Context {
                rules, body, frame, now, previous, dt_s, basis, last_position, named_surface, is_estimated,
                is_rescued, feet,
            };
            let log = &mut DecisionLog { history: &mut machine.history, outcome, now: now.time };
            let is_stepping = natural.run(&context, phase, log);
            machine.making_noise =
                is_stepping || now.time - log.history.last_event <= rules.minimum_gap();
            (&natural.underfoot.surface, natural.gait(now))
        } else {
            *natural = None;
            let frame_surface = &tracker.surface;
            let context =
                Context { rules, frame, now, previous, dt_s, is_rescued, feet, frame_surface };
            stealth = machine.run(&context, phase, outcome);
            (frame_surface, context.gait())
        };
        outcome.reading = Some(Reading {
            speed: now.speed() * units_per_metre,
            threshold: stealth.threshold_m_per_s.map(|threshold| threshold * units_per_metre),
            quiet: stealth.quiet,
        });
        if !outcome.is_uneventful() {
            let radius_m = rules.hearing_radius_m() * rules.body().size;
            outcome.circumstances = Some(Circumstances {
                feet: None,
                surface: rules.step_surface(now, *floor),
                gait,
                position: tracker.position,
                hearing_radius_at_full_volume: radius_m * units_per_metre,
            });
            if let Some(watch) = watch {
                add_feet(outcome, watch, feet.placed(frame), rules, now);
            }
        }
    }
}

/// Out of line, as is the next, so that a frame with no feet pays only for the test.
#[inline(never)]
fn follow_feet(
    watch: &mut Option<FootWatch>,
    (rules, frame, tracker): (&Rules, &Frame, &Tracker),
    motions: [&Motion; 2],
    is_in_flight: bool,
    found: &mut Footfalls,
    log: &mut DecisionLog,
) {
    if !(rules.natural_rules() || rules.trigger().is_by_plant()) {
        return *watch = None;
    }
    let sight = Sight::new((rules, frame, tracker), motions, is_in_flight);
    watch.get_or_insert_default().follow(&sight, found, log);
    if found.lead == Lead::Plants && frame.feet.is_none() && frame.has_motion() {
        // The game has gone over to plants, so speed is not to stand in for the feet.
        *watch = None;
    }
}

#[inline(never)]
fn add_feet(
    outcome: &mut Outcome,
    watch: &mut FootWatch,
    feet: Option<&Feet>,
    rules: &Rules,
    now: &Motion,
) {
    if outcome.has_landing() {
        watch.land(now.time, rules);
    }
    if let Some((shared, &feet)) = outcome.circumstances.as_mut().zip(feet) {
        for (surface, _) in shared.feet.insert(feet).floors.iter_mut().flatten() {
            *surface = rules.step_surface(now, *surface);
        }
    }
}
