//! Turns frames into poses, and says whether the feet or the speed time the steps.

use super::course::{TRAVELS_FROM, dot};
use super::footfalls::{Footfall, Footfalls, Lead};
use super::legs::{Legs, Travel};
use crate::movement::{Basis, FootSet, Frame, MOST_FEET, Micros, Motion, Pose, length};
use crate::rules::decision_log::DecisionLog;
use crate::rules::{Reason, Rules};

/// Poses are taken at least this far apart, since a speed over less is mostly noise.
const SHORTEST_SPAN: Micros = Micros(12_000);
const LONGEST_SPAN_S: f32 = 0.1;
/// Feet that have moved less than this in all repeat a pose, as between two frames of a slow
/// animation. On the spot, they have stopped once that has lasted this long.
const SAME_WITHIN: f32 = 0.012;
const STOPPED_AFTER: Micros = Micros(40_000);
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
    /// These four are as of the last pose that was read. `leg` is its length in the world's units.
    pub given: FootSet,
    pub leg: f32,
    pub seen: Micros,
    pub position: [f32; 3],
    /// Speed takes over at 1. From rest it begins at −1, since an animation may start late.
    pub stillness: f32,
    pub speed_leads_s: f32,
    pub plants_lead_until: Micros,
    pub landing_until: Micros,
    pub legs: Legs,
}

/// One frame, as the feet need it.
#[derive(Clone, Copy)]
pub(in crate::rules) struct Sight<'a> {
    pub rules: &'a Rules,
    pub frame: &'a Frame,
    pub now: &'a Motion,
    pub dt_s: f32,
    /// Just after the last frame.
    pub since: Micros,
    pub basis: Basis<'a>,
    pub is_airborne: bool,
}

impl Default for FootWatch {
    fn default() -> Self {
        Self {
            is_cut: true,
            given: FootSet::default(),
            leg: 0.0,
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
            Some(feet) if feet.pose.given == FootSet::TWO => {
                self.read::<2>(&feet.pose, sight, found, log)
            }
            Some(feet) => self.read_many(&feet.pose, sight, found, log),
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
        if is_by_speed != led_by_speed {
            log.note(if is_by_speed { Reason::FeetStill } else { Reason::FeetMoving }, 1);
        }
    }

    /// A landing has sounded, for all the feet.
    pub(in crate::rules) fn land(&mut self, time: Micros, rules: &Rules) {
        (self.landing_until, self.legs.tumble_s) = (time + span(LANDING_LASTS_S, rules), 0.0);
    }

    /// For a frame that shows no new pose.
    fn miss(&mut self, Sight { rules, now, dt_s, is_airborne, .. }: &Sight) {
        let leg = &rules.body().leg;
        if now.ground_speed * leg.per_m_per_s <= TRAVELS_FROM {
            self.stillness = -1.0;
        } else if !is_airborne {
            self.stillness += dt_s / (STILL_FOR_S * leg.time_scale.max(1.0));
            self.is_cut |= self.stillness >= 1.0;
        }
    }

    #[inline(never)]
    fn read_many(
        &mut self,
        pose: &Pose,
        sight: &Sight,
        found: &mut Footfalls,
        log: &mut DecisionLog,
    ) {
        self.read::<MOST_FEET>(pose, sight, found, log);
        found.steps.sort_unstable_by_key(|it| (it.time, it.foot));
    }

    #[inline(always)]
    fn read<const MOST: usize>(
        &mut self,
        pose: &Pose,
        sight: &Sight,
        found: &mut Footfalls,
        log: &mut DecisionLog,
    ) {
        let Sight { rules, frame, now, basis, is_airborne, .. } = *sight;
        let (sizes, given) = (&rules.body().leg, if MOST == 2 { FootSet::TWO } else { pose.given });
        let (position, leg) =
            (frame.position.unwrap_or_default(), sizes.length_m * basis.units_per_metre());
        let per_leg = leg.recip();
        let in_legs = |to: [f32; 3], from: [f32; 3]| {
            basis.upright([0, 1, 2].map(|axis| (to[axis] - from[axis]) * per_leg))
        };
        let (mut places, mut count) = ([[0.0; 3]; MOST], 0);
        for (place, foot) in places.iter_mut().zip(given.feet()) {
            (*place, count) = (in_legs(pose.places[foot.slot()], position), count + 1);
        }
        let places = places.get(..count).unwrap_or_default();
        let size = |[east, north, up]: [f32; 3]| east.abs() + north.abs() + up.abs();
        if places.is_empty() || places.iter().any(|&place| size(place) > FURTHEST) {
            return self.miss(sight);
        }
        if (given, leg) != (self.given, self.leg) {
            (self.given, self.leg, self.legs, self.is_cut) = (given, leg, Legs::new(places), false);
            (self.seen, self.position) = (now.time, position);
            return;
        }

        // A foot's height and its distance from the body stay the same when the body turns.
        let (moved, span) = (in_legs(position, self.position), now.time - self.seen);
        let (mut change, mut change_in_world) = (0.0, 0.0);
        for (swing, &[east, north, up]) in self.legs.swings.iter().zip(places) {
            let [was_east, was_north, was_up] = swing.place;
            let by = [east - was_east, north - was_north, up - was_up];
            change += by[2].abs() + (by[0] * (east + was_east) + by[1] * (north + was_north)).abs();
            change_in_world += size([0, 1, 2].map(|axis| by[axis] + moved[axis]));
        }
        let speed = now.ground_speed * sizes.per_m_per_s;
        if change < SAME_WITHIN {
            self.miss(sight);
            let was_moving =
                self.legs.swings.iter().any(|it| it.onward.abs() + it.sink.abs() > 0.1);
            if speed > TRAVELS_FROM || span < STOPPED_AFTER {
                return;
            } else if !was_moving {
                return self.legs.stand();
            }
        } else if span < SHORTEST_SPAN {
            return;
        } else {
            let is_left_behind = speed > TRAVELS_FROM && change_in_world < 0.1 * size(moved);
            self.is_cut |= is_left_behind && speed > RUNS_FROM;
            self.stillness = match is_left_behind {
                true => {
                    self.stillness + speed * span.span_s() * sizes.per_time_scale / LEFT_BEHIND_BY
                }
                false => self.stillness.min(0.0) * (1.0 - LONGEST_SPAN_S),
            };
        }
        (self.seen, self.position) = (now.time, position);
        if std::mem::replace(&mut self.is_cut, self.stillness >= 1.0) {
            return self.legs.cut_to(places);
        }

        let whole_s = span.span_s() * sizes.per_time_scale;
        let dt_s = whole_s.min(LONGEST_SPAN_S);
        let carried = basis.upright(frame.ground_velocity).map(|it| it * per_leg * span.span_s());
        let [east, north, risen] = [0, 1, 2].map(|axis| moved[axis] - carried[axis]);
        let mut velocity = now.horizontal_velocity.map(|it| it * sizes.per_m_per_s);
        // An estimate turns in jerks, where the positions themselves may turn smoothly.
        if frame.velocity.is_none() {
            let way = length([east, north]);
            if dot([east, north], velocity) > 0.8 * way * speed {
                velocity = [east, north].map(|it| it * (speed / way));
            }
        }
        let travel = Travel { dt_s, velocity, speed, risen, is_airborne };
        let is_landing = now.time < self.landing_until;
        self.legs.follow(places, travel, |index, touch, is_step| match given.feet().nth(index) {
            Some(foot) if is_step && !is_landing => {
                let ago = Micros((touch.ago * span.0 as f32) as i64);
                let most_ago =
                    if rules.exact_step_times() { rules.backdate_at_most_ms() } else { 0.0 };
                let time =
                    (now.time - ago.min(Micros::from_ms(most_ago))).max(sight.since).min(now.time);
                let hardness = (touch.sink / USUAL_SINK - 1.0).clamp(-1.0, 1.0);
                _ = found.steps.try_push(Footfall { foot, time, hardness, is_first: false });
            }
            _ => log.note(if is_landing { Reason::PartOfLanding } else { Reason::NoFooting }, 1),
        });
    }
}

/// A small body's animations are seldom as quick as its size would have them.
fn span(persons_s: f32, rules: &Rules) -> Micros {
    Micros::from_ms(1e3 * persons_s * rules.body().leg.time_scale.max(1.0))
}
