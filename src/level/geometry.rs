use super::block::Block;
use super::error::LevelError;
use crate::movement::{Surface, Vector};

pub(super) const MOST_TRIANGLES: usize = 8_000_000;

/// The triangles of a level, or of one part of it, in the world's units.
///
/// They need not be joined, closed or turned any one way. Each may name its [`Surface`].
///
/// ```
/// use footpace::Surface;
/// use footpace::level::{Block, Geometry};
///
/// let mut yard = Geometry::new();
/// yard.add_block(Block::between([-5.0, 0.0, 0.0], [5.0, 3.0, 0.2]), None);
/// let corners = [[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
/// yard.add_mesh(&corners, [[0, 1, 2], [0, 2, 3]], Surface::GRAVEL)?;
/// assert_eq!(yard.triangles().len(), 14);
/// # Ok::<(), footpace::level::LevelError>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Geometry {
    /// Each with its surface's place in `surfaces`.
    pub(super) triangles: Vec<([Vector; 3], u32)>,
    pub(super) surfaces: Vec<Option<Surface>>,
    pub(super) is_2d: bool,
}

impl Geometry {
    /// With no triangles yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a 2D game, whose walls are [lines](Geometry::add_line) and blocks. Sound stays in the
    /// plane z = 0, and the z of a sound or an ear is ignored.
    pub fn new_2d() -> Self {
        Self { is_2d: true, ..Self::default() }
    }

    /// Adds one triangle.
    pub fn add_triangle(
        &mut self,
        corners: [impl Into<[f32; 3]>; 3],
        surface: impl Into<Option<Surface>>,
    ) {
        let surface = surface.into();
        if self.surfaces.last() != Some(&surface) {
            self.surfaces.push(surface);
        }
        self.triangles.push((corners.map(|it| Vector(it.into())), self.surfaces.len() as u32 - 1));
    }

    /// Adds triangles that name their corners by index.
    pub fn add_mesh(
        &mut self,
        vertices: &[impl Into<[f32; 3]> + Copy],
        triangles: impl IntoIterator<Item = [u32; 3]>,
        surface: impl Into<Option<Surface>>,
    ) -> Result<(), LevelError> {
        let (before, surface) = (self.triangles.len(), surface.into());
        for triangle in triangles {
            if let Some(index) = triangle.into_iter().find(|&it| it as usize >= vertices.len()) {
                self.triangles.truncate(before);
                return Err(LevelError::NoSuchVertex(index));
            }
            self.add_triangle(triangle.map(|index| vertices[index as usize]), surface);
        }
        Ok(())
    }

    /// Adds the six faces of a box.
    pub fn add_block(&mut self, mut block: Block, surface: impl Into<Option<Surface>>) {
        let surface = surface.into();
        // In 2D only its outline counts, whatever its depth.
        if self.is_2d {
            (block.centre[2], block.size[2]) = (0.0, 2.0);
        }
        block.faces().for_each(|face| self.add_quad(face, surface));
    }

    /// Adds a wall of a 2D game, or its ground if it is seen from the side. Solids lie to the left.
    pub fn add_line(
        &mut self,
        from: impl Into<[f32; 2]>,
        to: impl Into<[f32; 2]>,
        surface: impl Into<Option<Surface>>,
    ) {
        let (from, to) = (from.into(), to.into());
        let corners = [(from, -1.0), (to, -1.0), (to, 1.0), (from, 1.0)];
        self.add_quad(corners.map(|([x, y], z)| Vector([x, y, z])), surface.into());
    }

    pub(super) fn add_quad(&mut self, [a, b, c, d]: [Vector; 4], surface: Option<Surface>) {
        self.add_triangle([a.0, b.0, c.0], surface);
        self.add_triangle([a.0, c.0, d.0], surface);
    }

    /// Each triangle's corners and surface, in the order added.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = ([[f32; 3]; 3], Option<Surface>)> {
        let triangles = self.triangles.iter();
        triangles.map(|&(corners, it)| (corners.map(|it| it.0), self.surfaces[it as usize]))
    }

    /// With every corner moved by this function, as into another world's units and axes.
    #[must_use]
    pub fn transformed(mut self, moved: impl Fn([f32; 3]) -> [f32; 3]) -> Self {
        let corners = self.triangles.iter_mut().flat_map(|(corners, _)| corners);
        corners.for_each(|corner| corner.0 = moved(corner.0));
        self
    }
}

impl std::fmt::Debug for Geometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Geometry").field("triangles", &self.triangles.len()).finish_non_exhaustive()
    }
}
