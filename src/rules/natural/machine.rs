//! The natural rules, in the order in which a frame goes through them.

use super::Context;
use super::contact::{self, FLICKER_S};
use super::flight::Flight;
use super::kick::Kick;
use super::plants::Plants;
use super::scuff::Momentum;
use super::sounds::Due;
use super::stepping::Stepping;
use super::underfoot::Underfoot;
use super::vertical::Vertical;
use crate::movement::{Foot, Micros, Motion, Surface};
use crate::rules::decision_log::DecisionLog;
use crate::rules::feet::Footfall;
use crate::rules::{Body, EventKind, Gait, Reason};

/// An animation can plant a foot this long before the body touches down.
const PLANT_WAITS_S: f32 = 0.15;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Natural {
    pub vertical: Vertical,
    pub flight: Option<Flight>,
    pub kick: Option<Kick>,
    pub due: Option<Due>,
    pub stepping: Stepping,
    pub momentum: Momentum,
    pub plants: Plants,
    pub underfoot: Underfoot,
}

impl Natural {
    pub(in crate::rules) fn on(surface: Surface) -> Self {
        Self {
            vertical: Vertical::default(),
            flight: None,
            kick: None,
            due: None,
            stepping: Stepping::default(),
            momentum: Momentum::default(),
            plants: Plants::default(),
            underfoot: Underfoot { surface, other_since: None, is_named: false },
        }
    }

    /// Says whether the character is moving so that it makes steps.
    pub(in crate::rules) fn run(
        &mut self,
        context: &Context,
        phase: f32,
        log: &mut DecisionLog,
    ) -> bool {
        let Context { rules, frame, now, previous, .. } = *context;
        if !frame.has_motion() {
            return self.run_plant(phase, context, log);
        }
        if now.support.is_off() {
            let stepping = Stepping { waiting: self.stepping.waiting, ..Stepping::default() };
            *self = Self { stepping, ..Self::on(*context.named_surface) };
            self.stepping.wait(Reason::Off, log);
            return false;
        }
        let airborne_since = self.flight.filter(|it| it.airborne).map(|it| it.started);
        let has_hopped = self.vertical.shows_a_hop(context);
        let contact = contact::follow(&mut self.flight, &mut self.vertical, context);
        let landing = contact.touchdown.and_then(|touchdown| Due::of(touchdown, context));
        let has_flown = |since| context.seconds_since(since) >= FLICKER_S * context.body.time_scale;
        let has_arrived = (has_hopped && frame.plant.is_some())
            || landing.is_some()
            || self.due.is_some_and(Due::is_touchdown)
            || (airborne_since.is_some_and(has_flown) && !self.is_airborne());
        self.underfoot.follow(has_arrived || frame.teleport, context, log);
        if has_arrived {
            self.plants = Plants::default();
        }

        let speed_m_per_s = context.human_speed_m_per_s();
        if !self.is_airborne() || contact.touchdown.is_some() {
            self.stepping.follow_speed(speed_m_per_s, phase, context);
        }
        if let Some(touchdown) = contact.touchdown {
            self.due = landing.or(self.due);
            log.note(Reason::Kerb, (landing.is_none() && touchdown.flight.flagged).into());
        }
        if contact.is_rescued {
            // The step that waited for the ground was another place's.
            self.stepping.remaining = 1.0;
        }
        if contact.is_rescued || has_hopped {
            self.momentum.m_per_s = [0.0; 2];
        }
        if rules.jumps() && (frame.jump || self.kick.is_some()) {
            self.jump(contact.pushed_off, context, log);
        }
        self.scuff(speed_m_per_s > 0.0, context);
        if let Some(foot) = frame.plant.filter(|_| rules.trigger().is_by_plant()) {
            self.plant(foot, context, log);
        }
        let was_due = self.due.is_some();
        self.play_due(phase, context, log);
        if context.feet.is_taken_over {
            self.stepping.take_over(log.history.last_event, context);
        }
        context.feet.steps.iter().for_each(|&footfall| self.footfall(footfall, context, log));

        if now.support.is_sliding() {
            self.stepping.wait(Reason::Sliding, log);
            return false;
        }
        if let Some(flight) = self.flight.filter(|flight| flight.airborne) {
            let is_flagged = flight.flagged && now.support.is_unsupported();
            self.stepping.fly(
                if is_flagged { Reason::Airborne } else { Reason::FalseGroundFlag },
                context,
                log,
            );
            return false;
        }
        if now.support.is_crawling() && !rules.scuffs() {
            self.stepping.wait(Reason::Crawling, log);
            return false;
        }
        let has_cadence =
            if context.is_swimming() { rules.strokes() } else { !context.is_animated() };
        if has_cadence && !was_due {
            let earliest = (previous.time + Micros(1))
                .max(now.time - Micros::from_ms(rules.backdate_at_most_ms()));
            let from = if airborne_since.is_some() { now.time } else { earliest.min(now.time) };
            let reason = if contact.is_flag_false { Reason::FalseAirFlag } else { Reason::Stride };
            self.stepping.walk(from, reason, &self.underfoot.surface, context, log);
        }
        speed_m_per_s > 0.0 && (has_cadence || !context.is_swimming())
    }

    /// A plant that came by itself, between frames.
    fn run_plant(&mut self, phase: f32, context: &Context, log: &mut DecisionLog) -> bool {
        self.underfoot.follow(context.frame.names_surface(), context, log);
        match context.frame.plant {
            Some(foot) if !context.now.support.is_off() => self.plant(foot, context, log),
            _ => log.note(Reason::Off, 1),
        }
        self.play_due(phase, context, log);
        false
    }

    pub(in crate::rules) fn gait(&self, now: &Motion) -> Gait {
        if now.is_near_floor() { Gait::Crouch } else { self.stepping.gait }
    }

    pub(in crate::rules) fn is_airborne(&self) -> bool {
        self.flight.is_some_and(|flight| flight.airborne)
    }

    fn jump(&mut self, pushed_off: bool, context: &Context, log: &mut DecisionLog) {
        let mut reason = Reason::Jump;
        if pushed_off {
            log.note(Reason::JumpInAir, self.kick.take().is_some().into());
        } else {
            let Some(is_kick) = self.kick.get_or_insert(Kick::new(context)).verdict(context) else {
                return;
            };
            self.kick = None;
            if !is_kick || !self.is_airborne() {
                return log.note(Reason::JumpInAir, 1);
            }
            // The wall has broken the fall.
            let fresh = Flight::new(true, &self.vertical, context);
            self.flight = self.flight.map(|old| Flight { flagged: old.flagged, ..fresh });
            reason = Reason::WallKick;
        }
        if self.due.is_some_and(|due| due.foot.is_none())
            || context.now.time - log.history.last_event < context.gap()
        {
            log.note(Reason::PushOff, 1);
        } else {
            self.due = Some(Due::new(reason, EventKind::Jump, 0.0, context));
        }
    }

    #[inline]
    fn scuff(&mut self, is_moving: bool, context: &Context) {
        let Context { rules, frame, now, .. } = *context;
        // An animation has its own way to stop. A late position looks like a stop.
        let can_scuff = rules.scuffs()
            && !context.is_animated()
            && (!context.is_estimated || self.vertical.is_steady(context));
        if !can_scuff || !now.support.is_grounded() || now.water.is_deep() || frame.teleport {
            self.momentum.m_per_s = [0.0; 2];
        } else if !self.is_airborne() {
            let is_guess = is_moving && frame.velocity.is_none() && self.vertical.still_s > 0.0;
            if let Some(scuff) = self.momentum.follow(is_moving, is_guess, context) {
                self.due.get_or_insert(scuff);
            }
        }
    }

    fn plant(&mut self, foot: Foot, context: &Context, log: &mut DecisionLog) {
        if let Err(reason) = self.plants.admit(foot, context) {
            return log.note(reason, 1);
        }
        let speed_m_per_s = self.stepping.speed_m_per_s.max(Body::WALK_M_PER_S);
        let plant = Due { foot: Some(foot), ..Due::step(Reason::Planted, speed_m_per_s, context) };
        if context.now.support.is_sliding() {
            log.note(Reason::Sliding, 1);
        } else if context.now.support.is_crawling() && !context.rules.scuffs() {
            log.note(Reason::Crawling, 1);
        } else if context.is_swimming() {
            log.note(Reason::PlantInAir, 1);
        } else if self.due.is_some()
            || context.now.time - log.history.last_event < plant.gap(context)
        {
            log.note(Reason::PlantTooSoon, 1);
        } else {
            self.due = Some(plant);
        }
    }

    #[inline(never)]
    fn footfall(&mut self, footfall: Footfall, context: &Context, log: &mut DecisionLog) {
        let step = Due::footfall(footfall, self.stepping.speed_m_per_s, context);
        let last_event = log.history.last_event;
        if footfall.doubles(last_event, self.stepping.beat_s(context)) {
            log.note(Reason::AlreadyStepped, 1);
        } else if self.due.is_some() || context.now.time - last_event < step.gap(context) {
            log.note(Reason::PlantTooSoon, 1);
        } else if self.is_airborne() {
            self.due = Some(step);
        } else {
            let time = footfall.time.max(last_event + step.gap(context));
            step.play(time, self.underfoot.surface, context, log);
            self.stepping.follow_foot(footfall.foot, context);
        }
    }

    #[inline]
    fn play_due(&mut self, phase: f32, context: &Context, log: &mut DecisionLog) {
        let Some(due) = self.due else { return };
        if due.foot.is_some() && self.is_airborne() {
            if context.seconds_since(due.since) > PLANT_WAITS_S * context.body.time_scale {
                self.due = None;
                log.note(Reason::PlantInAir, 1);
            }
        } else if context.now.time - log.history.last_event >= due.gap(context)
            && !(due.is_touchdown() && self.underfoot.is_awaited(due.since, context))
        {
            self.due = None;
            due.play(context.now.time, self.underfoot.surface, context, log);
            self.stepping.follow_sound(due.kind, phase, context);
        }
    }
}
