//! Turns frames into poses, and says whether the feet or the speed time the steps.

use arrayvec::ArrayVec;

use super::course::TRAVELS_FROM;
use super::footfalls::{Footfall, Footfalls, Lead};
use super::legs::Legs;
use super::plane::{dot, level, size};
use super::sight::Sight;
use crate::movement::{Feet, FootSet, MOST_FEET, Micros, Pose, Vector, greater, lesser};
use crate::rules::decision_log::DecisionLog;
use crate::rules::{Reason, Rules};

/// Poses are taken at least this far apart, since a speed over less is mostly noise.
const SHORTEST_SPAN: Micros = Micros(12_000);
/// Feet that have moved less than this in all repeat a pose, as between two frames of a slow
/// animation. On the spot, they have stopped once that has lasted this long, and then they stand.
const SAME_WITHIN: f32 = 0.012;
const STOPPED_AFTER: Micros = Micros(40_000);
const STANDS_AFTER_S: f32 = 0.3;
/// A foot that is further from the body belongs to another frame, as just after a teleport.
const FURTHEST: f32 = 6.0;
/// The feet are no longer animated once they have ridden along for this long, or stayed behind for this far.
const STILL_FOR_S: f32 = 0.12;
const LEFT_BEHIND_BY: f32 = 0.45;
/// A runner's feet never all stand still, so one that stops with the rest has not come down.
const RUNS_FROM: f32 = 2.6;
/// Speed then leads until the next step of a foot, or until they have moved for this long.
const SPEED_LEADS_S: f32 = 1.0;
/// Under the plant trigger, the game's own plants lead until none has come for this long.
const PLANTS_LEAD_S: f32 = 1.5;
/// The feet settle for this long after a landing.
const LANDING_LASTS_S: f32 = 0.22;
/// The speed of a usual footfall.
const USUAL_SINK: f32 = 1.0;

/// In declaration order, so that a biped's frame touches only the start.
#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct FootWatch {
    /// The last pose was not read, so the next does not follow from it.
    pub is_cut: bool,
    /// These four are as of the last pose that was read. `per_leg` is the legs in one of the world's units.
    pub given: FootSet,
    pub per_leg: f32,
    pub seen: Micros,
    pub position: [f32; 3],
    /// Speed takes over at 1. From rest it begins at −1, since an animation may start late.
    pub stillness: f32,
    pub speed_leads_s: f32,
    pub plants_lead_until: Micros,
    pub landing_until: Micros,
    pub legs: Legs,
}

impl Default for FootWatch {
    fn default() -> Self {
        Self {
            is_cut: true,
            given: FootSet::default(),
            per_leg: 0.0,
            seen: Micros::LONG_AGO,
            position: [0.0; 3],
            stillness: -1.0,
            speed_leads_s: 0.0,
            plants_lead_until: Micros::LONG_AGO,
            landing_until: Micros::LONG_AGO,
            legs: Legs::new(&[]),
        }
    }
}

impl FootWatch {
    #[inline(always)]
    pub(in crate::rules) fn follow(
        &mut self,
        sight: &Sight,
        found: &mut Footfalls,
        log: &mut DecisionLog,
    ) {
        let Sight { rules, frame, now, .. } = *sight;
        if frame.plant.is_some() && rules.trigger().is_by_plant() {
            self.plants_lead_until = now.time + span(PLANTS_LEAD_S, rules);
        }
        let is_planted = now.time < self.plants_lead_until;
        let is_swimming = now.support.is_unsupported() && now.water.is_deep();
        let has_footing =
            now.support.is_grounded() || (now.support.is_unsupported() && !is_swimming);
        if is_planted || !has_footing {
            self.is_cut = true;
            let is_by_speed = now.on_ladder() || now.support.is_crawling();
            found.lead = match is_planted {
                true => Lead::Plants,
                false if is_by_speed => Lead::Speed,
                false => Lead::Feet,
            };
            return;
        }
        if !frame.has_motion() {
            return;
        }
        let led_by_speed = self.speed_leads_s > 0.0;
        self.speed_leads_s =
            (self.speed_leads_s - sight.dt_s * rules.body().leg.per_time_scale).max(0.0);
        match &frame.feet {
            Some(Feet {
                pose: Pose { given: FootSet::TWO, places: [left, right, ..] }, ..
            }) => {
                let places =
                    [sight.in_legs(*left, sight.position), sight.in_legs(*right, sight.position)];
                self.read((FootSet::TWO, &places), sight, found, log)
            }
            Some(feet) => self.read_many(&feet.pose, *sight, found, log),
            None => self.miss(sight),
        }
        if self.stillness >= 1.0 {
            (self.speed_leads_s, self.stillness) = (SPEED_LEADS_S, 1.0);
        }
        if let Some(first) = found.steps.first_mut() {
            (first.is_first, self.speed_leads_s) = (led_by_speed, 0.0);
        }
        let is_by_speed = self.speed_leads_s > 0.0;
        found.lead = if is_by_speed { Lead::Speed } else { Lead::Feet };
        found.is_taken_over = is_by_speed && !led_by_speed;
        if is_by_speed != led_by_speed {
            log.note(if is_by_speed { Reason::FeetStill } else { Reason::FeetMoving }, 1);
        }
    }

    /// A landing has sounded, for all the feet.
    pub(in crate::rules) fn land(&mut self, time: Micros, rules: &Rules) {
        (self.landing_until, self.legs.tumble_s) = (time + span(LANDING_LASTS_S, rules), 0.0);
    }

    /// For a frame that shows no new pose.
    fn miss(&mut self, sight: &Sight) {
        if sight.speed() <= TRAVELS_FROM {
            self.stillness = -1.0;
        } else if !sight.is_airborne {
            self.stillness +=
                sight.dt_s / (STILL_FOR_S * sight.rules.body().leg.time_scale.max(1.0));
            self.is_cut |= self.stillness >= 1.0;
        }
    }

    #[inline(never)]
    fn read_many(
        &mut self,
        pose: &Pose,
        sight: Sight,
        found: &mut Footfalls,
        log: &mut DecisionLog,
    ) {
        let places =
            pose.given.feet().map(|foot| sight.in_legs(pose.places[foot.slot()], sight.position));
        let places: ArrayVec<_, MOST_FEET> = places.take(MOST_FEET).collect();
        self.read((pose.given, &places), &sight, found, log);
        found.steps.sort_unstable_by_key(|it| (it.time, it.foot));
    }

    /// The places are from the body.
    #[inline(always)]
    fn read(
        &mut self,
        (given, places): (FootSet, &[Vector]),
        sight: &Sight,
        found: &mut Footfalls,
        log: &mut DecisionLog,
    ) {
        let Sight { rules, now, since, position, per_leg, .. } = *sight;
        let furthest = places.iter().map(|&place| size(place)).fold(0.0, greater);
        if places.is_empty() || furthest > FURTHEST {
            return self.miss(sight);
        }
        if (given, per_leg) != (self.given, self.per_leg) {
            (self.given, self.per_leg, self.legs) = (given, per_leg, Legs::new(places));
            (self.seen, self.position, self.is_cut) = (now.time, position, false);
            return;
        }
        let (moved, span) = (sight.in_legs(position, self.position), now.time - self.seen);
        if !self.is_new(places, moved, span, sight) {
            return;
        }
        (self.seen, self.position) = (now.time, position);
        if std::mem::replace(&mut self.is_cut, self.stillness >= 1.0) {
            return self.legs.cut_to(places);
        }

        let (travel, is_landing) = (sight.travel(moved, span), now.time < self.landing_until);
        self.legs.follow(
            places,
            travel,
            #[inline(always)]
            |index, touch, is_step| match given.feet().nth(index) {
                Some(foot) if is_step && !is_landing => {
                    let most_ms =
                        if rules.exact_step_times() { rules.backdate_at_most_ms() } else { 0.0 };
                    let ago =
                        Micros((touch.ago * span.0 as f32) as i64).min(Micros::from_ms(most_ms));
                    let time = (now.time - ago).max(since).min(now.time);
                    let hardness = (touch.sink / USUAL_SINK - 1.0).clamp(-1.0, 1.0);
                    _ = found.steps.try_push(Footfall { foot, time, hardness, is_first: false });
                }
                _ => {
                    log.note(if is_landing { Reason::PartOfLanding } else { Reason::NoFooting }, 1)
                }
            },
        );
    }

    /// Whether a pose is worth reading. Also follows how still the feet are.
    #[inline(always)]
    fn is_new(&mut self, places: &[Vector], moved: Vector, span: Micros, sight: &Sight) -> bool {
        let (mut change, mut change_in_world) = (0.0, 0.0);
        let Some(swings) = self.legs.swings.get(..places.len()) else { return false };
        for (swing, &place) in swings.iter().zip(places) {
            // A foot's height and its distance from the body stay the same when the body turns.
            let by = place - swing.place;
            change += by.up().abs() + dot(level(by), level(place + swing.place)).abs();
            change_in_world += size(by + moved);
        }
        let (speed, is_travelling) = (sight.speed(), sight.speed() > TRAVELS_FROM);
        if change < SAME_WITHIN {
            self.miss(sight);
            if is_travelling || span < STOPPED_AFTER {
                return false;
            }
            // One more reading shows that they have stopped.
            let were_still = self.legs.were_still();
            if were_still && !sight.is_airborne && sight.persons_s(span) > STANDS_AFTER_S {
                self.legs.stand();
            }
            return !were_still;
        }
        if span < SHORTEST_SPAN {
            return false;
        }
        if is_travelling && change_in_world < 0.1 * size(moved) {
            self.stillness += speed * sight.persons_s(span) / LEFT_BEHIND_BY;
            self.is_cut |= speed > RUNS_FROM;
        } else {
            self.stillness = lesser(self.stillness + 0.1, 0.0);
        }
        true
    }
}

/// A small body's animations are seldom as quick as its size would have them.
fn span(persons_s: f32, rules: &Rules) -> Micros {
    Micros::from_ms(1e3 * persons_s * rules.body().leg.time_scale.max(1.0))
}
