//! Levels for the tests, in metres with Y up. They use nothing that differs between platforms.

use footpace::level::{Block, Geometry, Level};
use footpace::{Surface, World};

pub const HEIGHT: f32 = 3.0;
pub const LINTEL: f32 = 2.1;

/// The least and the greatest x and z.
pub type Rectangle = [[f32; 2]; 2];

pub fn standing([[west, north], [east, south]]: Rectangle, bottom: f32, top: f32) -> Block {
    Block::between([west, bottom, north], [east, top, south])
}

/// A floor, a ceiling and four walls around this inside.
pub fn shell(inside: Rectangle, height: f32, surface: Option<Surface>) -> Geometry {
    let [[west, north], [east, south]] = inside;
    let outside @ [[w, n], [e, s]] = [[west - 0.2, north - 0.2], [east + 0.2, south + 0.2]];
    let mut geometry = Geometry::new();
    geometry.add_block(standing(outside, -0.2, 0.0), surface);
    geometry.add_block(standing(outside, height, height + 0.2), surface);
    for wall in
        [[[w, n], [west, s]], [[east, n], [e, s]], [[w, n], [e, north]], [[w, south], [e, s]]]
    {
        geometry.add_block(standing(wall, 0.0, height), surface);
    }
    geometry
}

/// A wall across x = 0, from one z to another, with doorways 1 m wide around these z.
fn add_partition(geometry: &mut Geometry, [mut from, to]: [f32; 2], height: f32, doorways: &[f32]) {
    let mut add = |from, to, bottom| {
        geometry.add_block(standing([[-0.1, from], [0.1, to]], bottom, height), None)
    };
    for middle in doorways {
        add(from, middle - 0.5, 0.0);
        add(middle - 0.5, middle + 0.5, LINTEL);
        from = middle + 0.5;
    }
    add(from, to, 0.0);
}

/// Two rooms of 6 by 12 m, on either side of x = 0.
pub fn two_rooms(doorways: &[f32]) -> Geometry {
    let mut geometry = shell([[-6.0, -6.0], [6.0, 6.0]], HEIGHT, None);
    add_partition(&mut geometry, [-6.0, 6.0], HEIGHT, doorways);
    geometry
}

/// A low room, and from x = 0 on a high hall, with a doorway at z = 0.
pub fn room_and_hall() -> Geometry {
    let mut geometry = shell([[-5.0, -8.0], [20.0, 8.0]], 9.0, None);
    add_partition(&mut geometry, [-8.0, 8.0], 9.0, &[0.0]);
    geometry.add_block(standing([[-5.0, -8.0], [0.0, 8.0]], 2.6, 2.8), None);
    geometry
}

/// The leaf of the doorway around this z, swung so far about its hinge.
pub fn leaf(middle: f32, degrees: f32) -> Block {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    let (half_sine, half_cosine) = libm::sincosf(degrees.to_radians() / 2.0);
    let centre = [0.49 * sine, 1.05, middle - 0.49 + 0.49 * cosine];
    Block::new(centre, [0.05, 2.06, 0.98]).rotated([0.0, half_sine, 0.0, half_cosine])
}

pub fn built(geometry: &Geometry) -> Level {
    Level::new(World::METRIC, geometry).unwrap()
}

/// Four rooms by three, with doorways in most walls, turned and moved at random.
pub struct House {
    pub walls: Vec<Rectangle>,
    lintels: Vec<Rectangle>,
    size: [f32; 2],
    turn: (f32, f32),
    shift: [f32; 3],
}

impl House {
    pub fn new(random: &mut fastrand::Rng) -> Self {
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        let lines = [4, 3].map(|rooms| {
            let mut lines = vec![0.0];
            (0..rooms).for_each(|room| lines.push(lines[room] + between(2.5, 7.0)));
            lines
        });
        let (mut walls, mut lintels) = (Vec::new(), Vec::new());
        for (across, along) in [(0, 1), (1, 0)] {
            for &line in &lines[across][1..lines[across].len() - 1] {
                let half = between(0.025, 0.15);
                let piece = |from: f32, to: f32| {
                    let corners = [[line - half, from], [line + half, to]];
                    corners.map(|corner| [corner[across], corner[along]])
                };
                for &[from, to] in lines[along].array_windows() {
                    let width = between(0.7, 1.4);
                    let start = between(from + 0.3, to - 0.3 - width);
                    if between(0.0, 1.0) < 0.7 {
                        walls.extend([piece(from - 0.1, start), piece(start + width, to + 0.1)]);
                        lintels.push(piece(start, start + width));
                    } else {
                        walls.push(piece(from - 0.1, to + 0.1));
                    }
                }
            }
        }
        let (size, turn) = ([lines[0][4], lines[1][3]], libm::sincosf(between(0.0, 6.3)));
        Self { walls, lintels, size, turn, shift: [(); 3].map(|()| between(-50.0, 50.0)) }
    }

    /// From the plan's axes to the level's.
    pub fn placed(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let (sine, cosine) = self.turn;
        [
            x * cosine - z * sine + self.shift[0],
            y + self.shift[1],
            x * sine + z * cosine + self.shift[2],
        ]
    }

    pub fn geometry(&self) -> Geometry {
        let mut geometry = shell([[0.0; 2], self.size], HEIGHT, None);
        self.walls.iter().for_each(|&it| geometry.add_block(standing(it, 0.0, HEIGHT), None));
        self.lintels.iter().for_each(|&it| geometry.add_block(standing(it, LINTEL, HEIGHT), None));
        geometry.transformed(|point| self.placed(point))
    }

    /// One that fills each doorway.
    pub fn leaves(&self) -> impl Iterator<Item = Block> {
        let (sine, cosine) = libm::sincosf(libm::atan2f(self.turn.0, self.turn.1) / -2.0);
        self.lintels.iter().map(move |&[[w, n], [e, s]]| {
            let size = if e - w < s - n { [0.04, LINTEL, s - n] } else { [e - w, LINTEL, 0.04] };
            let centre = self.placed([(w + e) / 2.0, LINTEL / 2.0, (n + s) / 2.0]);
            Block::new(centre, size).rotated([0.0, sine, 0.0, cosine])
        })
    }

    /// Whether this point of the plan is indoors, and at least this far from every wall.
    pub fn is_free(&self, point: [f32; 2], margin: f32) -> bool {
        let is_in = |[low, high]: Rectangle, out: f32| {
            (0..2).all(|it| low[it] - out < point[it] && point[it] < high[it] + out)
        };
        is_in([[0.0; 2], self.size], -margin) && !self.walls.iter().any(|&wall| is_in(wall, margin))
    }

    pub fn spot(&self, random: &mut fastrand::Rng) -> [f32; 2] {
        let mut spots = std::iter::repeat_with(|| self.size.map(|side| side * random.f32()));
        spots.find(|&spot| self.is_free(spot, 0.1)).unwrap()
    }

    /// A foot and an ear, as the level has them.
    pub fn ends(&self, foot: [f32; 2], ear: [f32; 2]) -> ([f32; 3], [f32; 3]) {
        (self.placed([foot[0], 0.0, foot[1]]), self.placed([ear[0], 1.6, ear[1]]))
    }
}
