//! All the feet together: which of their contacts are steps.

use arrayvec::ArrayVec;

use super::course::{Course, TRAVELS_FROM};
use super::plane::{dot, scaled};
use super::swing::{Scene, Swing, Touch};
use crate::movement::{MOST_FEET, Vector, lesser};

/// Every foot is this high only in a roll or a fall, whose end is no step for this long.
const TUMBLES_FROM: f32 = 0.72;
const TUMBLE_LASTS_S: f32 = 0.6;
/// A foot steps within this of the ground. Further off, it treads water or air.
const GROUND_WITHIN: f32 = 0.4;
/// That is under the body, with the bone this high, or wherever else the feet have shown it.
const USUAL_GROUND: f32 = 0.1;
/// A foot that goes this far back on the level has shown the ground.
const SHOWS_GROUND_IN: f32 = 0.25;
/// On the spot, feet that share this much of their lift are thrown up, as in a death.
const MOST_LIFT_SHARED: f32 = 0.5;
/// Feet that go round a loop of this area are in a stride. A body that is not, and is this slow, may shuffle.
const STRIDES_FROM_AREA: f32 = 0.04;
const SHUFFLES_UNDER: f32 = 0.6;
const STILL_UNDER: f32 = 0.1;
/// No foot is this fast, so the animation has been cut or the body spun round.
const CUT_FROM: f32 = 20.0;

#[derive(Clone, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Legs {
    pub course: Course,
    /// The height of a planted foot over the body's position.
    pub ground: f32,
    /// For how much longer no contact is a step.
    pub tumble_s: f32,
    pub swings: ArrayVec<Swing, MOST_FEET>,
}

/// How the body has moved since the last pose.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    pub dt_s: f32,
    pub velocity: [f32; 2],
    pub speed: f32,
    pub risen: f32,
    pub is_airborne: bool,
}

impl Legs {
    pub(super) fn new(places: &[Vector]) -> Self {
        let swings = places.iter().take(MOST_FEET).map(|&it| Swing::at(it, it.up())).collect();
        Self { course: Course::default(), ground: USUAL_GROUND, tumble_s: 0.0, swings }
    }

    /// Goes on from a pose that the last does not lead to.
    pub(super) fn cut_to(&mut self, places: &[Vector]) {
        for (swing, &place) in self.swings.iter_mut().zip(places) {
            *swing = Swing::at(place, swing.floor);
        }
    }

    pub(super) fn were_still(&self) -> bool {
        self.swings.iter().all(|it| it.onward.abs() + it.sink.abs() < STILL_UNDER)
    }

    /// Feet that have long been still are on the ground. Nothing fades while no pose is read, so all is forgotten here.
    pub(super) fn stand(&mut self) {
        (self.course, self.tumble_s) =
            (Course { fitting: self.course.fitting, ..Course::default() }, 0.0);
        self.swings.iter_mut().for_each(|it| *it = Swing::at(it.place, it.place.up()));
        self.ground = self.swings.iter().map(|it| it.floor).fold(f32::MAX, lesser);
    }

    /// Gives `touched` the index of each foot that comes down, and whether that is a step.
    #[inline(always)]
    pub(super) fn follow(
        &mut self,
        places: &[Vector],
        Travel { dt_s, velocity, speed, risen, is_airborne }: Travel,
        mut touched: impl FnMut(usize, Touch, bool),
    ) {
        let (Self { course, ground, tumble_s, swings }, per_s) = (self, dt_s.recip());
        // With its length known, the compiler unrolls a biped's loops.
        let Some(swings) = swings.get_mut(..places.len()) else { return };
        let bearing = course.follow(velocity, speed, risen, dt_s);
        let (mut lowest, mut height_sum, mut altitude_sum) = (f32::MAX, 0.0, 0.0);
        let mut is_going = speed > TRAVELS_FROM;
        for (swing, &place) in swings.iter_mut().zip(places) {
            let altitude = Swing::altitude(place, &bearing);
            // Legs may dangle in a fall.
            if !is_airborne {
                swing.follow_floor(altitude, dt_s);
            }
            let height = altitude - swing.floor;
            (lowest, height_sum) = (lesser(lowest, height), height_sum + height);
            altitude_sum += altitude;
            is_going |= swing.onward < -TRAVELS_FROM;
        }
        let tumbles = lowest > TUMBLES_FROM && !is_airborne;
        *tumble_s = if tumbles { TUMBLE_LASTS_S } else { (*tumble_s - dt_s).max(0.0) };
        let height_sum = (places.len() == 2).then_some(height_sum);
        let strides =
            dot(course.loop_area, course.loop_area) > STRIDES_FROM_AREA * STRIDES_FROM_AREA;
        let may_shuffle = speed < SHUFFLES_UNDER && !strides;
        let scene = Scene { bearing, per_s, lowest, height_sum, is_going, may_shuffle };

        let (mean_altitude, mut area) = (altitude_sum / places.len() as f32, [0.0; 2]);
        let mut stopped = ArrayVec::<_, MOST_FEET>::new();
        for (index, (swing, &place)) in swings.iter_mut().zip(places).enumerate() {
            let (moved, altitude) =
                (swing.move_to(place, &bearing), Swing::altitude(place, &bearing));
            if moved.level[0].abs() + moved.level[1].abs() > CUT_FROM * dt_s {
                continue;
            }
            let [east, north] = scaled(moved.level, altitude - mean_altitude);
            area = [area[0] + east, area[1] + north];
            if moved.ahead < 0.0 && swing.reach == 0.0 {
                course.weigh_fitting(-moved.ahead, moved.risen);
            }
            let before = [swing.onward, swing.sink];
            let may_be_down = swing.follow(moved, altitude - swing.floor, &scene);
            if swing.stance > SHOWS_GROUND_IN {
                *ground = swing.floor;
            }
            if may_be_down {
                _ = stopped.try_push((index, moved, before));
            }
        }
        course.add_to_loop(area, &bearing, dt_s);
        // Few poses have such a foot, so it is judged apart from the loop that every pose takes.
        for &(index, moved, before) in &stopped {
            let Some(swing) = swings.get_mut(index) else { continue };
            let altitude = Swing::altitude(swing.place, &bearing);
            if let Some(touch) = swing.touch(moved, altitude - swing.floor, before, &scene) {
                let is_near = |ground: f32| (swing.floor - ground).abs() < GROUND_WITHIN;
                let is_on_ground = touch.is_carried || is_near(*ground) || is_near(USUAL_GROUND);
                let is_thrown = speed <= TRAVELS_FROM
                    && swing.lift_shared > MOST_LIFT_SHARED * swing.lift
                    && !strides;
                let is_step = *tumble_s == 0.0 && is_on_ground && !is_thrown;
                swing.put_down(altitude);
                touched(index, touch, is_step);
            }
        }
    }
}
