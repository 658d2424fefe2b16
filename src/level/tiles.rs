//! A 2D game's grid, as walls and floors.

use super::error::LevelError;
use super::geometry::{Geometry, MOST_TRIANGLES};
use crate::movement::{Surface, Vector};

/// One square of a 2D level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Air, with no floor that has a name.
    Open,
    /// Air over this floor, in a game seen from above.
    Floor(Surface),
    /// A solid of no named surface.
    Wall,
    /// A solid of this surface, such as the ground in a game seen from the side.
    WallOf(Surface),
}

impl Tile {
    fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::WallOf(_))
    }

    fn surface(self) -> Option<Surface> {
        if let Self::Floor(surface) | Self::WallOf(surface) = self { Some(surface) } else { None }
    }
}

impl Geometry {
    /// A [2D](Geometry::new_2d) grid with so many columns and rows. Tile (0, 0) begins at `corner`,
    /// and each next one lies `size` further on, which is negative for rows that go down the Y axis.
    ///
    /// ```
    /// use footpace::level::{Geometry, Tile};
    ///
    /// let rows = [b"#####", b"#.#.#", b"#...#", b"#####"];
    /// let tile = |x: usize, y: usize| if rows[y][x] == b'#' { Tile::Wall } else { Tile::Open };
    /// let cellar = Geometry::from_tiles([5, 4], [0.0, 0.0], [32.0, -32.0], tile)?;
    /// # Ok::<(), footpace::level::LevelError>(())
    /// ```
    pub fn from_tiles(
        [columns, rows]: [usize; 2],
        corner: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
        tile: impl Fn(usize, usize) -> Tile,
    ) -> Result<Self, LevelError> {
        let (corner, size, mut geometry) = (corner.into(), size.into(), Self::new_2d());
        if !size.iter().all(|side| side.is_normal()) {
            return Err(LevelError::OutOfRange("a tile's size"));
        }
        if columns.max(1).saturating_mul(rows.max(1)) > MOST_TRIANGLES {
            return Err(LevelError::TooManyTriangles);
        }
        let at =
            |[x, y]: [usize; 2]| [corner[0] + x as f32 * size[0], corner[1] + y as f32 * size[1]];
        let get =
            |[x, y]: [usize; 2]| if x < columns && y < rows { tile(x, y) } else { Tile::Open };
        for (axis, [length, lines]) in [[columns, rows], [rows, columns]].into_iter().enumerate() {
            let place = |along, line| if axis == 0 { [along, line] } else { [line, along] };
            for line in 0..=lines {
                let face = |along| {
                    let (this, before) =
                        (get(place(along, line)), get(place(along, line.wrapping_sub(1))));
                    let solid = if this.is_solid() { this } else { before };
                    (this.is_solid() != before.is_solid())
                        .then(|| (this.is_solid(), solid.surface()))
                };
                for (start, end, (is_after, surface)) in runs(length, face) {
                    let (start, end) = (at(place(start, line)), at(place(end, line)));
                    match is_after ^ (axis == 1) ^ (size[0] * size[1] < 0.0) {
                        true => geometry.add_line(start, end, surface),
                        false => geometry.add_line(end, start, surface),
                    }
                }
            }
        }
        for y in 0..rows {
            let floor = |x| Some(get([x, y])).filter(|it| !it.is_solid())?.surface();
            for (start, end, surface) in runs(columns, floor) {
                let corners = [[start, y], [end, y], [end, y + 1], [start, y + 1]].map(at);
                geometry.add_quad(corners.map(|[x, y]| Vector([x, y, -1.0])), Some(surface));
            }
        }
        Ok(geometry)
    }
}

/// Where each stretch of one value starts and ends.
fn runs<T: PartialEq>(
    length: usize,
    value: impl Fn(usize) -> Option<T>,
) -> impl Iterator<Item = (usize, usize, T)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let (start, first) = (end..length).find_map(|at| Some((at, value(at)?)))?;
        end = (start..length).find(|&at| value(at).as_ref() != Some(&first)).unwrap_or(length);
        Some((start, end, first))
    })
}
