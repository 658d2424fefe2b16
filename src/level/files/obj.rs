//! The three statements of an OBJ file that give faces and their materials. The crates that read
//! OBJ drop a material's name with no `.mtl` file or after a `g`, and fill concave faces as convex.

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;

use super::shared::{check_room, surface_of};
use crate::file::FileError;
use crate::level::geometry::Geometry;
use crate::movement::Surface;

#[derive(Default)]
struct Reader {
    geometry: Geometry,
    vertices: Vec<[f32; 3]>,
    surface: Option<Surface>,
}

pub(super) fn parse(text: &str) -> Result<Geometry, FileError> {
    let (mut reader, mut statement) = (Reader::default(), String::new());
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines) {
        let line = line.trim();
        statement.push_str(line.strip_suffix('\\').unwrap_or(line));
        statement.push(' ');
        if !line.ends_with('\\') || line.starts_with('#') {
            reader.read(&statement).map_err(|error| error.at_line(number))?;
            statement.clear();
        }
    }
    Ok(reader.geometry)
}

impl Reader {
    fn read(&mut self, statement: &str) -> Result<(), FileError> {
        let (keyword, rest) = statement.split_once(char::is_whitespace).unwrap_or_default();
        let words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
        match keyword {
            "v" => {
                let numbers = words.take(3).map(coordinate).collect::<Result<Vec<_>, _>>()?;
                let vertex =
                    numbers.try_into().map_err(|_| FileError::new("a vertex needs x, y and z"))?;
                self.vertices.push(vertex);
            }
            "f" => {
                let corners = words.map(|word| self.corner(word)).collect::<Result<Vec<_>, _>>()?;
                self.add_face(&corners)?;
            }
            "usemtl" => self.surface = surface_of(rest),
            _ => {}
        }
        Ok(())
    }

    /// Indices count from 1, or back from the last vertex.
    fn corner(&self, word: &str) -> Result<[f32; 3], FileError> {
        let count = self.vertices.len();
        let index = word.split('/').next().and_then(|index| index.parse::<isize>().ok());
        let index = index.and_then(|it| {
            if it > 0 { Some(it as usize - 1) } else { count.checked_add_signed(it) }
        });
        let missing =
            || FileError::new(format!("`{word}` names none of the {count} vertices so far"));
        index.and_then(|index| self.vertices.get(index).copied()).ok_or_else(missing)
    }

    fn add_face(&mut self, corners: &[[f32; 3]]) -> Result<(), FileError> {
        let triangles = corners.len().checked_sub(2).filter(|&count| count > 0);
        check_room(&self.geometry, triangles.ok_or(FileError::new("a face needs three corners"))?)?;
        let (mut flat, mut indices) = (Vec::new(), Vec::<u32>::new());
        let precise = || corners.iter().map(|corner| corner.map(f64::from)).collect::<Vec<_>>();
        if corners.len() == 3 {
            indices.extend(0..3);
        } else if project3d_to_2d(&precise(), corners.len(), &mut flat) {
            Earcut::new().earcut(flat, &[], &mut indices);
        }
        let triangles = indices.as_chunks().0.iter().copied();
        self.geometry.add_mesh(corners, triangles, self.surface).map_err(FileError::new)
    }
}

fn coordinate(word: &str) -> Result<f32, FileError> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| FileError::new(format!("`{word}` is not a finite number, such as 1.5")))
}
