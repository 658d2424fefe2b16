use crate::accessors::setters;
use crate::movement::Vector;

/// A box, in the world's units: a wall, a floor, a crate or a door's leaf.
///
/// ```
/// use footpace::level::Block;
///
/// let floor = Block::between([0.0, -0.2, 0.0], [10.0, 0.0, 8.0]);
/// let slanting = Block::new([5.0, 1.5, 4.0], [4.0, 3.0, 0.2]).rotated([0.0, 0.383, 0.0, 0.924]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Block {
    pub(super) centre: [f32; 3],
    pub(super) size: [f32; 3],
    rotation: [f32; 4],
}

impl Block {
    /// With this centre, and this whole length along each axis.
    pub fn new(centre: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>) -> Self {
        Self {
            centre: centre.into(),
            size: size.into().map(f32::abs),
            rotation: [0.0, 0.0, 0.0, 1.0],
        }
    }

    /// With these opposite corners.
    pub fn between(corner: impl Into<[f32; 3]>, opposite: impl Into<[f32; 3]>) -> Self {
        let (corner, opposite) = (Vector(corner.into()), Vector(opposite.into()));
        Self::new(((corner + opposite) * 0.5).0, (opposite - corner).0)
    }

    setters! {
        /// Turned about its centre by the quaternion `[x, y, z, w]`.
        rotated(quaternion: impl Into<[f32; 4]>) => rotation = quaternion.into();
    }

    /// Its own axes, as unit vectors.
    pub(super) fn axes(&self) -> [Vector; 3] {
        let [x, y, z, w] = self.rotation;
        let (about, scale) = (Vector([x, y, z]), 2.0 / (x * x + y * y + z * z + w * w));
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
            .map(Vector)
            .map(|axis| axis + about.cross(about.cross(axis) + axis * w) * scale)
    }

    /// Each goes anticlockwise, seen from outside.
    pub(super) fn faces(&self) -> impl Iterator<Item = [Vector; 4]> {
        let axes = self.axes();
        let half = move |axis: usize| axes[axis % 3] * (self.size[axis % 3] / 2.0);
        (0..6).map(move |face| {
            let side = if face < 3 { 1.0 } else { -1.0 };
            rectangle(
                Vector(self.centre) + half(face) * side,
                half(face + 1) * side,
                half(face + 2),
            )
        })
    }
}

/// The corners, given the way from the centre to two sides.
pub(super) fn rectangle(centre: Vector, across: Vector, along: Vector) -> [Vector; 4] {
    let (behind, ahead) = (centre - along, centre + along);
    [behind - across, behind + across, ahead + across, ahead - across]
}
