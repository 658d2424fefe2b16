//! Reading a level's triangles from OBJ and glTF files.

mod gltf;
mod obj;
mod shared;

use std::path::Path;

use super::geometry::Geometry;
use crate::file::{FileError, decode_lossily, decoded};
use shared::{open, within_limit};

impl Geometry {
    /// Reads an `.obj`, `.gltf` or `.glb` file of up to 1 GiB, with its numbers as they are.
    ///
    /// Each material's name becomes a surface, with `_` between its words: `OakPlanks` is `oak_planks`.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        read(path).map_err(|error| error.in_file(path))
    }
}

fn read(path: &Path) -> Result<Geometry, FileError> {
    let file = open(path)?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let folder = path.parent().unwrap_or(Path::new(""));
    let text = |file| within_limit(decoded(file).map_err(FileError::new)?);
    let geometry = if extension == "obj" {
        obj::parse(&decode_lossily(text(file)?))?
    } else if extension == "gltf" {
        gltf::parse(&text(file)?, folder)?
    } else if extension == "glb" {
        gltf::parse(&within_limit(file)?, folder)?
    } else {
        return Err(FileError::new("a level's name must end in .obj, .gltf or .glb"));
    };
    match geometry.triangles.is_empty() {
        true => Err(FileError::new("the file has no faces")),
        false => Ok(geometry),
    }
}
