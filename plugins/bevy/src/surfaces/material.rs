//! What a level's data says that a piece of ground is.

use std::sync::Arc;

use footpace::Surface;

/// An entry of a [`SurfaceMap`](crate::SurfaceMap): a [`Surface`], or a material's name as a string.
///
/// A name goes through [`SurfaceNames`](crate::SurfaceNames). Either may be paired with a weight,
/// as in `("Moss", 0.3)`.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundMaterial {
    /// Shared, since a mesh has one for each triangle.
    pub(super) kind: Arc<Kind>,
    pub(super) weight: f32,
}

#[derive(Debug, PartialEq)]
pub(super) enum Kind {
    Surface(Surface),
    Named(String),
}

impl From<Surface> for GroundMaterial {
    fn from(surface: Surface) -> Self {
        Self { kind: Kind::Surface(surface).into(), weight: 1.0 }
    }
}

impl From<String> for GroundMaterial {
    fn from(name: String) -> Self {
        Self { kind: Kind::Named(name).into(), weight: 1.0 }
    }
}

impl From<&str> for GroundMaterial {
    fn from(name: &str) -> Self {
        name.to_owned().into()
    }
}

impl<M: Into<GroundMaterial>> From<(M, f32)> for GroundMaterial {
    fn from((material, weight): (M, f32)) -> Self {
        Self { weight, ..material.into() }
    }
}
