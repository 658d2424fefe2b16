//! Pulls a route tight, like a string, until it bends only at the level's edges.

use arrayvec::ArrayVec;

use super::doors::Shut;
use super::search::Stop;
use super::solids::{Solids, Triangle, normal};
use super::space::Space;
use crate::movement::Vector;

/// A way passes an edge at this distance.
const CLEARANCE_M: f32 = 0.02;
/// A way over things is tried this far above the higher end.
const OVERHEAD_M: f32 = 1.2;
const MOST_BENDS: usize = 64;
const MOST_ROUNDS: usize = 6;
/// A round that shortens the way by a smaller share than this is the last.
const SETTLED: f32 = 0.008;
const MOST_RAYS_FOR_A_TANGENT: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub point: Vector,
    /// The direction of the edge that it lies at, or zero.
    edge: Vector,
}

/// With both ends.
#[derive(Clone, Default)]
pub(super) struct Path(pub ArrayVec<Bend, MOST_BENDS>);

fn loose(point: Vector) -> Bend {
    Bend { point, edge: Vector::ZERO }
}

impl Path {
    pub fn through<const N: usize>(points: [Vector; N]) -> Self {
        Self(points.map(loose).into_iter().collect())
    }

    pub fn legs(&self) -> impl Iterator<Item = [Vector; 2]> {
        self.0.windows(2).map(|pair| [pair[0].point, pair[1].point])
    }

    pub fn length_m(&self) -> f32 {
        self.legs().map(|[from, to]| (to - from).length()).sum()
    }
}

/// What a way must go round.
pub(super) struct Obstacles<'a> {
    pub solids: &'a Solids,
    pub shut: &'a Shut<'a>,
}

/// What lies between two points that a third one joins.
enum Between {
    Nothing,
    /// A way round bends here, and then has a clear line to this point of the old second leg.
    Edge(Bend, Vector),
    /// There is no shorter way than by the third point, which may be at an edge in this direction.
    Everything(Option<Vector>),
}

impl Obstacles<'_> {
    #[inline(never)]
    fn any_hit(&self, from: Vector, to: Vector) -> Option<Triangle> {
        let solid = || self.solids.any_hit(from, to).map(|hit| hit.triangle());
        self.shut.any_hit(from, to).or_else(solid)
    }

    fn is_clear(&self, from: Vector, to: Vector) -> bool {
        self.any_hit(from, to).is_none()
    }

    /// Goes straight to the furthest stop in sight, again and again.
    pub fn shortcut(&self, route: &[Stop]) -> Option<Path> {
        let (mut path, mut at) = (Path::through([route.first()?.point]), 0);
        while at + 1 < route.len() {
            let sees = |&next: &usize| self.is_clear(route[at].point, route[next].point);
            let needed = (at + 1..route.len()).filter(|&next| !route[next].is_spare);
            let spare = || (at + 2..needed.clone().next()?).rev().find(sees);
            at = needed.clone().take_while(sees).last().or_else(spare).unwrap_or(at + 1);
            path.0.try_push(loose(route[at].point)).ok()?;
        }
        Some(path)
    }

    /// A way just past one edge of a triangle that hides the two points from each other, if one is
    /// shorter than this. It finds what is too fine for the map, and so a shadow sets in smoothly.
    pub fn past(
        &self,
        triangle: Triangle,
        [from, to]: [Vector; 2],
        mut shorter_than_m: f32,
        space: Space,
    ) -> Option<Path> {
        let (mut best, face) = (None, normal(triangle));
        for side in 0..3 {
            let (start, end) = (triangle[side], triangle[(side + 1) % 3]);
            let edge = (end - start).with_length(1.0);
            let outward = edge.cross(face);
            let [(before, before_m), (after, after_m)] = [from, to]
                .map(|point| ((point - start).dot(edge), (point - start).cross(edge).length()));
            let along_m = before + (after - before) * before_m / (before_m + after_m).max(1e-6);
            let nearest = start + edge * along_m.max(0.0).min((end - start).length());
            // Two points, since one would lie on the next triangle, and so on neither side of it.
            let through = face.with_length(CLEARANCE_M * face.dot(to - from).signum());
            let candidates = [2.0 * CLEARANCE_M, 0.2, 0.6]
                .map(|out_m| space.flattened(nearest + outward * out_m));
            let paths = candidates.into_iter().map(|by| [from, by - through, by + through, to]);
            let mut paths =
                paths.take_while(|&points| Path::through(points).length_m() < shorter_than_m);
            if let Some(points) = paths.find(|points| self.is_clear_along(points)) {
                shorter_than_m = best.insert(Path::through(points)).length_m();
            }
        }
        best.map(|path| self.tightened(path))
    }

    /// Straight up, across and straight down, if that is clear.
    pub fn over(&self, [from, to]: [Vector; 2], up: Vector) -> Option<Path> {
        let height_m = from.dot(up).max(to.dot(up)) + OVERHEAD_M;
        let [first, second] = [from, to].map(|end| end + up * (height_m - end.dot(up)));
        let points = [from, first, second, to];
        self.is_clear_along(&points).then(|| self.tightened(Path::through(points)))
    }

    /// The middle leg is the likeliest to be blocked.
    fn is_clear_along(&self, points: &[Vector; 4]) -> bool {
        [1, 0, 2].iter().all(|&leg| self.is_clear(points[leg], points[leg + 1]))
    }

    pub fn tightened(&self, mut path: Path) -> Path {
        for _ in 0..MOST_ROUNDS {
            let Some(pulled) = self.pulled(&path) else { break };
            let before_m = std::mem::replace(&mut path, pulled).length_m();
            self.slide(&mut path);
            if path.length_m() > (1.0 - SETTLED) * before_m {
                break;
            }
        }
        path
    }

    /// Replaces each bend by the edges that a line between its neighbours would catch on.
    fn pulled(&self, path: &Path) -> Option<Path> {
        let (mut pulled, mut last) = (Path::through([path.0.first()?.point]), path.0[0].point);
        for pair in path.0[1..].windows(2) {
            let (mut by, to) = (pair[0], pair[1].point);
            for edges in 0.. {
                let between = if edges < 4 {
                    self.between(last, by.point, to)
                } else {
                    Between::Everything(None)
                };
                let (bend, onwards) = match between {
                    Between::Nothing => break,
                    Between::Edge(bend, onwards) => (bend, Some(onwards)),
                    Between::Everything(edge) => {
                        (Bend { edge: edge.unwrap_or(by.edge), ..by }, None)
                    }
                };
                pulled.0.try_push(bend).ok()?;
                last = bend.point;
                let Some(onwards) = onwards else { break };
                by = if onwards == by.point { by } else { loose(onwards) };
            }
        }
        pulled.0.try_push(*path.0.last()?).ok()?;
        Some(pulled)
    }

    /// Swings a ray from `to` towards `by`, past each triangle that it hits, until it is clear.
    fn between(&self, from: Vector, by: Vector, to: Vector) -> Between {
        let Some(mut triangle) = self.any_hit(from, to) else { return Between::Nothing };
        let plane = normal([from, to, by]);
        let mut share = 0.0_f32;
        for tries in 0..MOST_RAYS_FOR_A_TANGENT {
            let Some(edge) = furthest_edge(triangle, from, plane) else { break };
            let sight = edge.point - from;
            // From nearby, the whole clearance would be too wide an angle.
            let past = plane.cross(
                sight + plane.cross(sight).with_length(CLEARANCE_M.min(sight.length() / 10.0)),
            );
            let (short, long) = ((from - to).dot(past), (by - to).dot(past));
            // A finely divided wall would take a ray for each triangle.
            let least = share + (1.0 - share) * tries.saturating_sub(1) as f32 / 8.0;
            share = if long > short { (short / long).max(least) } else { 1.0 };
            let onwards = if share < 1.0 { to + (by - to) * share } else { by };
            match (share < 1.0).then(|| self.any_hit(from, onwards)).flatten() {
                Some(next) => triangle = next,
                None => {
                    let (reach_m, bend_m) =
                        ((onwards - from).length(), sight.length() + CLEARANCE_M);
                    if share >= 1.0 && bend_m > reach_m - 3.0 * CLEARANCE_M {
                        return Between::Everything(Some(edge.edge));
                    }
                    let point = from + (onwards - from).with_length(bend_m.min(reach_m));
                    return Between::Edge(Bend { point, ..edge }, onwards);
                }
            }
        }
        Between::Everything(None)
    }

    /// Moves the bends along their edges, as far as the legs stay clear.
    fn slide(&self, path: &mut Path) {
        let mut shifts_m = best_shifts_m(&path.0);
        let moved =
            |shifts_m: &Shifts, at: usize| path.0[at].point + path.0[at].edge * shifts_m[at];
        let (mut leg, mut halvings) = (0, [0_u8; MOST_BENDS]);
        while leg + 1 < path.0.len() {
            let is_still = shifts_m[leg] == 0.0 && shifts_m[leg + 1] == 0.0;
            if is_still || self.is_clear(moved(&shifts_m, leg), moved(&shifts_m, leg + 1)) {
                leg += 1;
                continue;
            }
            for end in [leg, leg + 1] {
                halvings[end] = halvings[end].saturating_add(1);
                shifts_m[end] = if halvings[end] > 2 { 0.0 } else { shifts_m[end] / 2.0 };
            }
            leg = leg.saturating_sub(1);
        }
        for (bend, shift_m) in path.0.iter_mut().zip(shifts_m) {
            bend.point = bend.point + bend.edge * shift_m;
        }
    }
}

/// Of the two places where a triangle's edges cross a plane, the one further round from `from`.
fn furthest_edge(triangle: Triangle, from: Vector, plane: Vector) -> Option<Bend> {
    let heights = triangle.map(|corner| (corner - from).dot(plane));
    let crossings = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(|(start, end)| {
        let edge = triangle[end] - triangle[start];
        let point = triangle[start] + edge * (heights[start] / (heights[start] - heights[end]));
        ((heights[start] > 0.0) != (heights[end] > 0.0)).then_some(Bend { point, edge })
    });
    let is_further = |a: &Bend, b: &Bend| (a.point - from).cross(b.point - from).dot(plane) > 0.0;
    let furthest = crossings.reduce(|a, b| if is_further(&a, &b) { b } else { a })?;
    Some(Bend { edge: furthest.edge.with_length(1.0), ..furthest })
}

type Shifts = [f32; MOST_BENDS];

/// Treats each leg as a spring that is the stiffer the shorter it is, and solves for all at once:
/// one at a time, two bends on a door's jamb would hold each other back.
fn best_shifts_m(bends: &[Bend]) -> Shifts {
    let mut shifts_m = [0.0; MOST_BENDS];
    let inner = 1..bends.len().saturating_sub(1);
    for _ in 0..3 {
        let moved = |at: usize| bends[at].point + bends[at].edge * shifts_m[at];
        let stiffness = |leg: usize| (moved(leg + 1) - moved(leg)).length().max(0.01).recip();
        // Each shift is a part of its own, and a share of the next one.
        let (mut own_m, mut shares) = ([0.0; MOST_BENDS], [0.0; MOST_BENDS]);
        for at in inner.clone() {
            let [before, bend, after] = [bends[at - 1], bends[at], bends[at + 1]];
            let (back, on) = (stiffness(at - 1), stiffness(at));
            let pull = (before.point - bend.point) * back + (after.point - bend.point) * on;
            let coupling = back * bend.edge.dot(before.edge);
            let weight = back + on - coupling * shares[at - 1];
            own_m[at] = (pull.dot(bend.edge) + coupling * own_m[at - 1]) / weight;
            shares[at] = on * bend.edge.dot(after.edge) / weight;
        }
        inner.clone().rev().for_each(|at| shifts_m[at] = own_m[at] + shares[at] * shifts_m[at + 1]);
    }
    shifts_m.map(|shift_m| if shift_m.abs() > CLEARANCE_M { shift_m } else { 0.0 })
}
