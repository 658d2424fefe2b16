//! One question to the model: the loudest way between two points.

use arrayvec::ArrayVec;

use super::air::Air;
use super::doors::{Doors, Shut};
use super::entrances::Entrances;
use super::loss::{DOOR_DB, Loss, ratio};
use super::search::{Route, Search};
use super::solids::{Solids, Triangle, normal};
use super::space::Space;
use super::taut::{Obstacles, Path};
use crate::movement::Vector;

/// Both ends are raised by this, so that a point on the floor is in the air.
const LIFT_M: f32 = 0.05;
/// A foot may sink this far into a floor, as on stairs whose collider is a ramp.
const DEEPEST_M: f32 = 0.3;
/// A way past the nearest edge is tried if it is at most this much longer than the straight line.
const GRAZING_M: f32 = 2.0;
/// A way that is longer than that line by less than these is good enough.
const WORTH_A_SEARCH_M: f32 = 0.03;
const WORTH_GOING_OVER_M: f32 = 0.5;
const WORK_TO_LOOK_FURTHER: usize = 20;
const MOST_FACES: usize = 128;
const MOST_SEARCHES_ROUND_DOORS: usize = 2;
/// The cosine of a bend that is too slight to be where a sound seems to come from.
const SLIGHT: f32 = 0.99;

pub(super) struct Finder<'a> {
    pub solids: &'a Solids,
    pub air: &'a Air,
    pub doors: &'a Doors,
    pub space: Space,
    /// What it has cost so far, in regions met and about as many rays.
    pub work: usize,
}

pub(super) struct Found {
    /// How much longer the way through the air is than the straight line.
    pub detour_m: Option<f32>,
    pub is_through_a_wall: bool,
    pub loss: Loss,
    /// Where it last bends, before the ear.
    pub corner: Option<Vector>,
}

impl Finder<'_> {
    /// A point in the air at this one.
    pub fn lifted(&self, point: Vector) -> Vector {
        let up = self.space.flattened(self.space.up);
        // Further up, only a triangle's winding tells a floor from a ceiling.
        let hit = self.solids.first_hit(point + up * LIFT_M, point + up * DEEPEST_M);
        let floor = hit.filter(|hit| normal(hit.triangle()).dot(up) > 0.5);
        point + up * (LIFT_M + floor.map_or(0.0, |hit| LIFT_M + hit.share * (DEEPEST_M - LIFT_M)))
    }

    /// It looks for no way through the air that is longer than `longest_m`.
    pub fn find(&mut self, from: Vector, to: Vector, longest_m: f32) -> Found {
        // Always from the same end, so that both directions give the same answer.
        let is_reversed = to.0 < from.0;
        let ends = if is_reversed { [to, from] } else { [from, to] }.map(|end| self.lifted(end));
        let straight_m = (ends[1] - ends[0]).length();
        let blocker = self.solids.any_hit(ends[0], ends[1]).map(|hit| hit.triangle());
        let air = self.loudest_through_air(ends, blocker, longest_m);
        let detour_m = air.as_ref().map(|(path, _)| (path.length_m() - straight_m).max(0.0));
        let is_faint = air.as_ref().is_none_or(|(_, loss)| loss.all_db > Loss::ONE_WALL.all_db);
        let through = (is_faint && blocker.is_some()).then(|| {
            let mut faces_m = ArrayVec::<f32, MOST_FACES>::new();
            self.solids
                .each_hit(ends[0], ends[1], |hit| _ = faces_m.try_push(hit.share * straight_m));
            faces_m.sort_unstable_by(f32::total_cmp);
            Loss::through(&faces_m)
        });
        match air.filter(|(_, loss)| through.is_none_or(|through| loss.all_db < through.all_db)) {
            Some((mut path, loss)) => {
                if is_reversed {
                    path.0.reverse();
                }
                Found { detour_m, is_through_a_wall: false, loss, corner: first_corner(&path) }
            }
            None => Found {
                detour_m,
                is_through_a_wall: true,
                loss: through.unwrap_or(Loss::ONE_WALL),
                corner: None,
            },
        }
    }

    /// The path goes from the second end to the first.
    fn loudest_through_air(
        &mut self,
        ends: [Vector; 2],
        blocker: Option<Triangle>,
        longest_m: f32,
    ) -> Option<(Path, Loss)> {
        let (straight_m, doors) = ((ends[1] - ends[0]).length(), self.doors);
        let mut shut = Shut::default();
        let judged = |path: Path, shut: &mut _| {
            let shut_doors = doors.crossed(path.legs(), shut);
            let loss = Loss::round(straight_m, path.length_m(), shut_doors);
            (path, loss)
        };
        let shortest = match blocker {
            None => Path::through([ends[1], ends[0]]),
            Some(blocker) => self.shortest(ends, blocker, longest_m)?,
        };
        let (toll_m, mut avoided) = (shortest.length_m() * (ratio(DOOR_DB) - 1.0), 0);
        let mut best = judged(shortest, &mut shut);
        for _ in 0..MOST_SEARCHES_ROUND_DOORS {
            if std::mem::replace(&mut avoided, shut.0.len()) == shut.0.len() {
                break;
            }
            let longest_m = longest_m.min(Loss::longest_m(straight_m, best.1.all_db));
            let Some(path) = self.searched(ends, longest_m, (&shut, toll_m)) else { break };
            let other = judged(path, &mut shut);
            best = if other.1.all_db < best.1.all_db { other } else { best };
        }
        Some(best)
    }

    /// Among crates and railings the map is too coarse to choose well, so two plain guesses compete with its route.
    fn shortest(&mut self, ends: [Vector; 2], blocker: Triangle, longest_m: f32) -> Option<Path> {
        let (straight_m, open) = ((ends[1] - ends[0]).length(), Shut::default());
        let obstacles = Obstacles { solids: self.solids, shut: &open };
        let length_m = |path: &Option<Path>| path.as_ref().map_or(f32::INFINITY, Path::length_m);
        let shorter = |a, b| if length_m(&b) < length_m(&a) { b } else { a };
        let back = [ends[1], ends[0]];
        let mut best = obstacles.past(blocker, back, straight_m + GRAZING_M, self.space);
        if length_m(&best) > straight_m + WORTH_A_SEARCH_M {
            let searched = self.searched(ends, longest_m.min(length_m(&best)), (&open, 0.0));
            best = shorter(best, searched);
        }
        if length_m(&best) > straight_m + WORTH_GOING_OVER_M {
            best = shorter(best, obstacles.over(back, self.space.flattened(self.space.up)));
        }
        best
    }

    fn searched(&mut self, ends: [Vector; 2], longest_m: f32, shut: (&Shut, f32)) -> Option<Path> {
        let mut ends = ends.map(|end| Entrances::of(end, self.air, self.solids, self.space));
        if !ends[0].are_joined_to(&ends[1]) {
            ends.iter_mut().for_each(Entrances::look_further);
            self.work += WORK_TO_LOOK_FURTHER;
            ends[0].are_joined_to(&ends[1]).then_some(())?;
        }
        let mut route = Route::new();
        let search = Search { air: self.air, ends: &ends, longest_m: 1.2 * longest_m + 1.5, shut };
        self.work += search.run(&mut route) + 3 * route.len();
        let avoided = shut.0.without(shut.0.along(route.iter().map(|stop| stop.point)));
        let obstacles = Obstacles { solids: self.solids, shut: &avoided };
        obstacles.shortcut(&route).map(|path| obstacles.tightened(path))
    }
}

/// The furthest bend that lies in about the direction of the first, unless the far end does.
fn first_corner(path: &Path) -> Option<Vector> {
    let (ear, bends) = path.0.split_first()?;
    let first = bends.first()?.point - ear.point;
    let in_line =
        bends.iter().take_while(|bend| (bend.point - ear.point).points_along(first, SLIGHT));
    let count = in_line.count();
    (count < bends.len()).then(|| bends[count.max(1) - 1].point)
}
