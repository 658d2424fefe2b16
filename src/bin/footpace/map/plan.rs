//! A level from above, at the storey of one point. All is in metres, with Y up.

use footpace::level::Geometry;

const LONGER_SIDE_PIXELS: f32 = 900.0;
const MARGIN_M: f32 = 0.5;
const HEADROOM_M: f32 = 1.7;
/// What stands between these heights over the floor is drawn as a wall.
const WALL_BETWEEN_M: std::ops::Range<f32> = 0.9..1.5;

type Triangle = [[f32; 3]; 3];

pub struct Plan {
    pub width: usize,
    pub height: usize,
    pub pixel_m: f32,
    /// Its least x and z.
    corner_m: [f32; 2],
    /// For each pixel, the height of the floor that is nearest to the point's.
    pub floors_m: Vec<Option<f32>>,
    pub is_wall: Vec<bool>,
}

impl Plan {
    /// `None` if there is no floor at the point.
    pub fn new(geometry: &Geometry, at_m: [f32; 3], reach_m: f32) -> Option<Self> {
        let triangles = || geometry.triangles().map(|(corners, _)| corners);
        let [(west_m, east_m), (north_m, south_m)] = [0, 2].map(|axis| {
            let (low_m, high_m) = span(triangles().flatten().map(|corner| corner[axis]));
            (
                low_m.max(at_m[axis] - reach_m) - MARGIN_M,
                high_m.min(at_m[axis] + reach_m) + MARGIN_M,
            )
        });
        let pixel_m = (east_m - west_m).max(south_m - north_m) / LONGER_SIDE_PIXELS;
        let [width, height] =
            [east_m - west_m, south_m - north_m].map(|it| (it.max(0.0) / pixel_m) as usize);
        let (floors_m, is_wall) = Default::default();
        let mut plan =
            Self { width, height, pixel_m, corner_m: [west_m, north_m], floors_m, is_wall };
        let own_pixel = plan.pixel_at(at_m).filter(|_| pixel_m > 0.0)?;
        let mut layers = vec![Vec::new(); width * height];
        triangles().for_each(|triangle| plan.fill(triangle, &mut layers));
        plan.floors_m = layers.iter_mut().map(|layers| floor_m(layers, at_m[1])).collect();
        plan.is_wall = (0..width * height).map(|pixel| plan.is_ledge(pixel)).collect();
        triangles().for_each(|triangle| plan.outline(triangle, at_m[1]));
        plan.floors_m[own_pixel].map(|_| plan)
    }

    pub fn centre_m(&self, column: usize, row: usize) -> [f32; 2] {
        [0, 1].map(|it| self.corner_m[it] + ([column, row][it] as f32 + 0.5) * self.pixel_m)
    }

    fn pixel_at(&self, [x, _, z]: [f32; 3]) -> Option<usize> {
        let [column, row] =
            [x - self.corner_m[0], z - self.corner_m[1]].map(|it| it / self.pixel_m);
        let is_inside =
            (0.0..self.width as f32).contains(&column) && (0.0..self.height as f32).contains(&row);
        is_inside.then(|| row as usize * self.width + column as usize)
    }

    /// Whether the floor drops by more than a step, towards the next column or row.
    fn is_ledge(&self, pixel: usize) -> bool {
        let next =
            [(pixel % self.width + 1 < self.width).then_some(pixel + 1), Some(pixel + self.width)];
        let drop_m =
            |next: usize| Some((self.floors_m[pixel]? - (*self.floors_m.get(next)?)?).abs());
        next.into_iter()
            .flatten()
            .filter_map(drop_m)
            .any(|it| it > WALL_BETWEEN_M.start + self.pixel_m)
    }

    /// The columns and rows that a triangle's box covers.
    fn covered(&self, triangle: Triangle) -> impl Iterator<Item = (usize, usize)> + use<> {
        let [columns, rows] = [(0, self.width), (1, self.height)].map(|(side, count)| {
            let (low, high) =
                span(triangle.map(|it| (it[2 * side] - self.corner_m[side]) / self.pixel_m));
            low as usize..((high + 1.0) as usize).min(count)
        });
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }

    /// Notes its height in each pixel, and whether it faces up.
    fn fill(&self, triangle @ [a, b, c]: Triangle, layers: &mut [Vec<(f32, bool)>]) {
        let area = |p: [f32; 3], q: [f32; 3], [x, z]: [f32; 2]| {
            (q[2] - p[2]) * (x - p[0]) - (q[0] - p[0]) * (z - p[2])
        };
        let whole = area(a, b, [c[0], c[2]]);
        for (column, row) in self.covered(triangle).take_while(|_| whole != 0.0) {
            let centre = self.centre_m(column, row);
            let weights =
                [area(b, c, centre), area(c, a, centre), area(a, b, centre)].map(|it| it / whole);
            if weights.iter().all(|&weight| weight >= 0.0) {
                let height_m = weights[0] * a[1] + weights[1] * b[1] + weights[2] * c[1];
                layers[row * self.width + column].push((height_m, whole > 0.0));
            }
        }
    }

    /// Marks the pixels in which a triangle stands over the floor.
    fn outline(&mut self, triangle: Triangle, storey_m: f32) {
        let (low_m, high_m) = span(triangle.map(|corner| corner[1]));
        let slice_m = (WALL_BETWEEN_M.end - WALL_BETWEEN_M.start) / 2.0;
        for slice in (low_m / slice_m).ceil() as i32..=(high_m / slice_m).floor() as i32 {
            let height_m = slice as f32 * slice_m;
            let mut ends = [(0, 1), (1, 2), (2, 0)].into_iter().filter_map(|(from, to)| {
                let (from, to) = (triangle[from], triangle[to]);
                let crosses = (from[1] > height_m) != (to[1] > height_m);
                crosses.then(|| between(from, to, (height_m - from[1]) / (to[1] - from[1])))
            });
            let (Some(from), Some(to)) = (ends.next(), ends.next()) else { continue };
            let steps =
                (2.0 * (to[0] - from[0]).hypot(to[2] - from[2]) / self.pixel_m) as usize + 1;
            for step in 0..=steps.min(1 << 16) {
                let point = between(from, to, step as f32 / steps.min(1 << 16) as f32);
                let Some(pixel) = self.pixel_at(point) else { continue };
                let floor_m = self.floors_m[pixel].unwrap_or(storey_m);
                self.is_wall[pixel] |= WALL_BETWEEN_M.contains(&(height_m - floor_m));
            }
        }
    }
}

fn between(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn span(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)))
}

/// Of the layers with room to stand on, the nearest to this height. One that faces down counts
/// only if none faces up, since it is most likely a ceiling.
fn floor_m(layers: &mut [(f32, bool)], near_m: f32) -> Option<f32> {
    layers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let has_headroom = |&&(height_m, _): &&(f32, bool)| {
        layers.iter().all(|&(other_m, _)| !(0.05..HEADROOM_M).contains(&(other_m - height_m)))
    };
    let rank =
        |&(height_m, faces_up): &(f32, bool)| (!faces_up, (height_m - near_m).abs().to_bits());
    layers.iter().filter(has_headroom).min_by_key(|layer| rank(layer)).map(|layer| layer.0)
}
