//! How loud each sound is, which foot makes it, and the one that waits its turn.

use super::Context;
use super::context::PATTER_GAP;
use super::flight::Touchdown;
use crate::movement::{Foot, Micros, Surface};
use crate::rules::decision_log::DecisionLog;
use crate::rules::feet::Footfall;
use crate::rules::{Body, EventKind, Reason};

/// The fall at which a landing is halfway from a step's volume to an impact's.
const HALF_LOUD_FALL_M: f32 = 1.5;
/// The further drop at which an impact is halfway to a hard one.
const HALF_HARD_DROP_M: f32 = 5.0;
/// Under this a body floats down, as on a parachute. A drop of 3.5 m on the Moon ends at 3.4.
const GENTLE_M_PER_S: f32 = 2.5;
/// A jump that rose less, with the flag on the ground throughout, never left it.
const LEAST_JUMP_M: f32 = 0.1;

/// A sound that is decided, and plays once the gap allows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Due {
    pub reason: Reason,
    pub kind: EventKind,
    /// At a person's size: a landing's fall or an impact's drop in metres, or else a speed in m/s.
    pub amount: f32,
    /// The one that the animation planted.
    pub foot: Option<Foot>,
    pub since: Micros,
}

impl Due {
    pub(super) fn new(reason: Reason, kind: EventKind, amount: f32, context: &Context) -> Self {
        Self { reason, kind, amount, foot: None, since: context.now.time }
    }

    /// What a stride or a plant sounds as, for the way that the character gets along.
    pub(super) fn step(reason: Reason, speed_m_per_s: f32, context: &Context) -> Self {
        let (reason, kind) = match context.now.support.is_crawling() {
            true => (Reason::Crawl, EventKind::Scuff),
            false if context.is_swimming() => (Reason::Stroke, EventKind::Stroke),
            false => (reason, EventKind::Step),
        };
        Self::new(reason, kind, speed_m_per_s, context)
    }

    /// A hard footfall sounds as one at a somewhat higher speed.
    pub(super) fn footfall(footfall: Footfall, speed_m_per_s: f32, context: &Context) -> Self {
        let felt_m_per_s = speed_m_per_s + footfall.hardness * (0.2 + 0.1 * speed_m_per_s);
        Self { foot: Some(footfall.foot), ..Self::step(Reason::FootDown, felt_m_per_s, context) }
    }

    pub(super) fn is_touchdown(self) -> bool {
        self.kind.is_heavy()
    }

    /// The sound of a touchdown, unless it is only a kerb's.
    pub(super) fn of(touchdown: Touchdown, context: &Context) -> Option<Self> {
        let (Context { rules, body, .. }, flight) = (context, touchdown.flight);
        let [fall_m, drop_m, rise_m] =
            [touchdown.fall_m, touchdown.drop_m, flight.top_m].map(|m| m / body.size);
        let is_gentle = flight.descent_m_per_s < GENTLE_M_PER_S * body.time_scale;
        if rules.impacts() && drop_m >= rules.impact_drop_m() && !is_gentle {
            return Some(Self::new(Reason::LongDrop, EventKind::Impact, drop_m, context));
        }
        let has_leapt = match flight.jumped {
            true => flight.flagged || rise_m >= LEAST_JUMP_M,
            false => flight.flagged && flight.free_gains >= 2 && rise_m >= rules.landing_fall_m(),
        };
        let reason = if flight.flagged { Reason::Touchdown } else { Reason::UnflaggedFall };
        let felt_m = if is_gentle { fall_m.min(rules.impact_drop_m()) } else { fall_m };
        (rules.landings() && (fall_m >= rules.landing_fall_m() || has_leapt))
            .then(|| Self::new(reason, EventKind::Landing, felt_m, context))
    }

    /// An animation may put two of four feet down together.
    pub(super) fn gap(self, context: &Context) -> Micros {
        match self.foot.filter(|foot| foot.is_one_of_many()) {
            Some(_) if context.has_many_legs() => PATTER_GAP,
            Some(_) => Micros::ZERO,
            None => context.gap(),
        }
    }

    pub(super) fn play(
        self,
        time: Micros,
        floor: Surface,
        context: &Context,
        log: &mut DecisionLog,
    ) {
        let side = log.history.next_foot;
        let foot = self.foot.unwrap_or(match context.body.legs > 2 {
            true => side.of_pair(self.kind == EventKind::Jump),
            false => side,
        });
        let under_foot = context.feet.surface_under(foot, context.frame);
        let floor = under_foot.filter(|_| self.kind == EventKind::Step).unwrap_or(floor);
        log.sound_by(foot, time, self.reason, self.kind, self.volume(floor, context));
    }

    fn volume(self, floor: Surface, context: &Context) -> f32 {
        let Context { rules, now, .. } = context;
        let between = |low: f32, high: f32, share: f32| low + (high - low) * share;
        // Ever louder, and never as loud as the next kind.
        let saturating = |metres: f32, half_m: f32| 1.0 - half_m / (metres.max(0.0) + half_m);
        let surface = rules.step_surface(now, floor);
        let step = |speed_m_per_s: f32| {
            let [quiet, loud] = rules.surface_volumes(surface);
            let volume =
                between(quiet, loud, (speed_m_per_s.max(0.0) / Body::TOP_M_PER_S).min(1.0));
            if now.is_near_floor() { volume * rules.crouched_volume_factor() } else { volume }
        };
        match self.kind {
            EventKind::Step | EventKind::Late | EventKind::Scuff | EventKind::Stroke => {
                step(self.amount)
            }
            EventKind::Jump => rules.jump_volume() * rules.loudness(surface),
            EventKind::Landing => {
                let step = step(context.human_speed_m_per_s()).min(rules.impact_volume());
                between(step, rules.impact_volume(), saturating(self.amount, HALF_LOUD_FALL_M))
            }
            EventKind::Impact => {
                let share = saturating(self.amount - rules.impact_drop_m(), HALF_HARD_DROP_M);
                between(rules.impact_volume(), rules.hard_impact_volume(), share)
            }
        }
    }
}
