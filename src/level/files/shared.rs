//! What both formats need.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::file::FileError;
use crate::level::error::LevelError;
use crate::level::geometry::{Geometry, MOST_TRIANGLES};
use crate::movement::Surface;

const MOST_BYTES: u64 = 1 << 30;
const TOO_LONG: &str = "the file is over the limit of 1 GiB";

pub(super) fn open(path: &Path) -> Result<File, FileError> {
    let file = crate::web::refuse("file system", "add the triangles to a `Geometry`")
        .and_then(|()| File::open(path))
        .map_err(FileError::new)?;
    let is_too_long = file.metadata().is_ok_and(|about| about.len() > MOST_BYTES);
    if is_too_long { Err(FileError::new(TOO_LONG)) } else { Ok(file) }
}

pub(super) fn within_limit(source: impl Read) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(FileError::new)?;
    if bytes.len() as u64 > MOST_BYTES { Err(FileError::new(TOO_LONG)) } else { Ok(bytes) }
}

pub(super) fn check_room(geometry: &Geometry, more_triangles: usize) -> Result<(), FileError> {
    let fits = geometry.triangles.len().saturating_add(more_triangles) <= MOST_TRIANGLES;
    if fits { Ok(()) } else { Err(FileError::new(LevelError::TooManyTriangles)) }
}

/// A surface ignores letter case, so words that only capitals part are parted first.
pub(super) fn surface_of(material: &str) -> Option<Surface> {
    let mut name = String::new();
    for letter in material.trim().chars() {
        if letter.is_uppercase() && name.ends_with(char::is_lowercase) {
            name.push('_');
        }
        name.push(if letter.is_whitespace() || letter.is_control() { '_' } else { letter });
    }
    // Blender's names for a face with no material.
    let is_unnamed = matches!(material.trim(), "None" | "(null)");
    Surface::new(name[..name.floor_char_boundary(63)].trim_matches('_'))
        .ok()
        .filter(|_| !is_unnamed)
}
