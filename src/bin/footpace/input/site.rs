//! `--level`: a level's file, in the world of the input that takes place in it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use footpace::level::{Geometry, Level};
use footpace::{Axis, World};

use super::house;

#[derive(Clone)]
pub struct Site {
    pub level: Level,
    /// Unless it is built in.
    pub path: Option<PathBuf>,
}

/// How an OBJ file's numbers are meant. A glTF file's are always metres with Y up.
#[derive(Clone, Copy, PartialEq)]
pub enum ObjUnits {
    TheWorlds,
    Metric,
}

impl Site {
    /// `name` is a file in `folder`, or else the built-in house. Also gives its triangles.
    pub fn open(
        name: &Path,
        folder: &Path,
        world: World,
        units: ObjUnits,
    ) -> anyhow::Result<(Self, Geometry)> {
        let path = Some(folder.join(name))
            .filter(|path| !name.as_os_str().eq_ignore_ascii_case(house::NAME) || path.is_file());
        let mut geometry =
            path.as_ref().map_or_else(|| Ok(house::geometry()), Geometry::from_file)?;
        let label = || path.as_deref().unwrap_or(name).display().to_string();
        let is_obj =
            name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"));
        if !is_obj || units == ObjUnits::Metric {
            if world.is_left_handed() {
                bail!(
                    "{}: its axes are right-handed and the trace's are not, so export an OBJ in the game's own axes",
                    label()
                );
            }
            geometry = geometry.transformed(|point| from_metric(point, world));
        }
        let level = Level::new(world, &geometry).with_context(label)?;
        Ok((Self { level, path }, geometry))
    }
}

/// From metres with Y up.
pub fn from_metric([x, y, z]: [f32; 3], world: World) -> [f32; 3] {
    let turned = match world.up() {
        Axis::Z => [x, -z, y],
        Axis::NegativeY => [x, -y, -z],
        _ => [x, y, z],
    };
    turned.map(|length| length * world.units_per_metre())
}
