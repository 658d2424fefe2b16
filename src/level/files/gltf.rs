//! The meshes of a glTF file's scene, each where its node puts it.

use std::borrow::Cow;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};

use super::shared::{check_room, open, surface_of, within_limit};
use crate::file::FileError;
use crate::level::geometry::{Geometry, MOST_TRIANGLES};
use crate::movement::Vector;

/// Extensions with one of these in their names change only how a scene looks.
const OF_LOOKS: [&str; 3] = ["material", "texture", "light"];

/// Where a node's three axes point, and where its origin is.
#[derive(Clone, Copy)]
struct Placing([Vector; 4]);

impl Placing {
    fn turn(&self, [x, y, z]: [f32; 3]) -> Vector {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    fn of_child(&self, node: &gltf::Node) -> Self {
        let [x, y, z, origin] = node.transform().matrix().map(|[x, y, z, _]| self.turn([x, y, z]));
        Self([x, y, z, origin + self.0[3]])
    }
}

pub(super) fn parse(bytes: &[u8], folder: &Path) -> Result<Geometry, FileError> {
    let Gltf { document, blob } =
        checked(bytes).map_err(|cause| FileError::new(format!("bad glTF: {cause}")))?;
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        Source::Bin => Ok(Cow::from(blob.as_deref().unwrap_or_default())),
        Source::Uri(uri) => read_buffer(uri, folder).map(Cow::from),
    });
    let buffers = buffers.collect::<Result<Vec<_>, _>>()?;
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let world = Placing([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]].map(Vector));
    let mut waiting: Vec<_> =
        scene.iter().flat_map(|it| it.nodes()).map(|it| (it, world)).collect();
    let (mut geometry, mut is_seen) = (Geometry::new(), vec![false; document.nodes().len()]);
    while let Some((node, parent)) = waiting.pop() {
        if std::mem::replace(&mut is_seen[node.index()], true) {
            return Err(FileError::new(format!(
                "node {} has two parents, or is its own",
                node.index()
            )));
        }
        let placing = parent.of_child(&node);
        waiting.extend(node.children().map(|child| (child, placing)));
        for primitive in node.mesh().iter().flat_map(|mesh| mesh.primitives()) {
            let in_node = |error: FileError| {
                FileError::new(format!("node {}: {}", node.index(), error.cause()))
            };
            add(&mut geometry, &primitive, placing, &buffers).map_err(in_node)?;
        }
    }
    Ok(geometry)
}

fn checked(bytes: &[u8]) -> Result<Gltf, Box<dyn std::error::Error>> {
    // The crate panics on this and on the accessors below, where it should check.
    if matches!(bytes, [b'g', b'l', b'T', b'F', _, _, _, _, 0..12, 0, 0, 0, ..]) {
        return Err("its header gives too short a length".into());
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes)?;
    let mut json = document.into_json();
    json.extensions_required.retain(|name| !OF_LOOKS.iter().any(|word| name.contains(word)));
    if let Some(name) = json.extensions_required.first() {
        return Err(format!("it needs {name}; export it without that").into());
    }
    (json.images, json.textures, json.animations) = Default::default();
    for material in &mut json.materials {
        *material = gltf::json::Material { name: material.name.take(), ..Default::default() };
    }
    let attributes =
        json.meshes.iter().flat_map(|it| &it.primitives).flat_map(|it| it.attributes.values());
    if let Some(index) = attributes.map(|it| it.value()).find(|&it| it >= json.accessors.len()) {
        return Err(format!("there is no accessor {index}").into());
    }
    Ok(Gltf { document: Document::from_json(json)?, blob })
}

fn read_buffer(uri: &str, folder: &Path) -> Result<Vec<u8>, FileError> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|it| it.split_once(',')) {
        return BASE64_STANDARD
            .decode(data)
            .map_err(|cause| FileError::new(format!("a buffer: {cause}")));
    }
    let path = folder.join(&*percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
    open(&path).and_then(within_limit).map_err(|error| FileError::new(error.in_file(&path)))
}

fn is_readable(accessor: &Accessor, types: &[DataType], dimensions: Dimensions) -> bool {
    let counts = [Some(accessor.count()), accessor.sparse().map(|sparse| sparse.count())];
    let fits = |view: gltf::buffer::View| {
        (view.offset() | view.length() | accessor.offset()) < 1 << 30
            && view.stride().is_none_or(|stride| stride >= accessor.size())
    };
    types.contains(&accessor.data_type())
        && accessor.dimensions() == dimensions
        && counts.iter().flatten().all(|count| (1..=3 * MOST_TRIANGLES).contains(count))
        && accessor.view().is_none_or(fits)
}

fn add(
    geometry: &mut Geometry,
    primitive: &Primitive,
    placing: Placing,
    buffers: &[Cow<[u8]>],
) -> Result<(), FileError> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|it| &**it));
    let broken = |what| FileError::new(format!("its {what} are cut short, or of the wrong type"));
    let positions = primitive.get(&Semantic::Positions);
    let positions = positions.filter(|it| is_readable(it, &[DataType::F32], Dimensions::Vec3));
    let positions =
        positions.and_then(|_| reader.read_positions()).ok_or_else(|| broken("positions"))?;
    let vertices: Vec<_> = positions.map(|it| (placing.turn(it) + placing.0[3]).0).collect();
    let indices: Vec<u32> = match primitive.indices() {
        None => (0..vertices.len() as u32).collect(),
        Some(accessor) => {
            let types = [DataType::U8, DataType::U16, DataType::U32];
            let indices =
                is_readable(&accessor, &types, Dimensions::Scalar).then(|| reader.read_indices());
            indices.flatten().ok_or_else(|| broken("indices"))?.into_u32().collect()
        }
    };
    let strip = indices.array_windows().zip([false, true].into_iter().cycle());
    let triangles: Vec<[u32; 3]> = match primitive.mode() {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            strip.map(|(&[a, b, c], is_odd)| if is_odd { [b, a, c] } else { [a, b, c] }).collect()
        }
        Mode::TriangleFan => strip.map(|(&[_, b, c], _)| [indices[0], b, c]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    };
    check_room(geometry, triangles.len())?;
    let is_mirrored = placing.0[0].cross(placing.0[1]).dot(placing.0[2]) < 0.0;
    let triangles =
        triangles.into_iter().map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
    let surface = primitive.material().name().and_then(surface_of);
    geometry.add_mesh(&vertices, triangles, surface).map_err(FileError::new)
}
