/// Why a level turned a call down. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A corner of this triangle, counted from 0 in its geometry, is NaN or infinite.
    #[error("triangle {0} has a corner that is NaN or infinite")]
    NotFinite(usize),
    /// A corner of this triangle is over 16 km from the origin along an axis.
    #[error(
        "triangle {0} is over the limit of 16 km from the origin: are the world's units right?"
    )]
    TooFar(usize),
    /// A mesh's triangle names a vertex that the mesh does not have.
    #[error("a triangle names vertex {0}, which its mesh does not have")]
    NoSuchVertex(u32),
    /// There are over 8 million triangles or tiles.
    #[error("the level is over the limit of 8 million triangles or tiles")]
    TooManyTriangles,
    /// Its walls and floors would take over 512 MB to map. Stream it in parts.
    #[error(
        "the level's air would take over the limit of 512 MB to map: are the world's units right? If so, stream it in parts"
    )]
    TooLarge,
    /// One part is 2D and another is not.
    #[error("a level is 2D or 3D throughout, but its parts differ")]
    MixedDimensions,
    /// The named value is NaN, infinite or outside its documented range.
    #[error("{0} is NaN, infinite or out of range")]
    OutOfRange(&'static str),
}
