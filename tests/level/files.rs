use footpace::level::Geometry;
use footpace::{FileError, Surface};
use serde_json::{Value, json};

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Geometry, FileError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("the buffer.bin"), buffer()).unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Geometry::from_file(folder.path().join(name))
}

fn surfaces(geometry: &Geometry) -> Vec<Option<Surface>> {
    geometry.triangles().map(|(_, surface)| surface).collect()
}

const SQUARE: &str = "v 0 0 0\nv 0 0 1\nv 1 0 1 0.5 0.5 0.5\nv 1 0 0 # the last\n";

#[test]
fn an_obj_files_materials_name_the_surfaces_with_no_mtl_file() {
    let faces = "mtllib gone.mtl\nf 1 2 3\nusemtl OakPlanks\no next\nf -4/1 -3/2/1 \\\n -2//3\nusemtl None\nf 1 2 3";
    let text = [SQUARE, faces].concat();
    let geometry = read("a.OBJ", &text).unwrap();
    assert_eq!(surfaces(&geometry), [None, Some(Surface::named("oak_planks")), None]);
    assert!(
        geometry
            .triangles()
            .all(|(corners, _)| corners == [[0.0; 3], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]])
    );
    let utf16: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(read("a.obj", utf16), Ok(geometry));
}

#[test]
fn a_concave_face_keeps_its_doorway_and_its_side() {
    let wall = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 3 2 0\nv 3 0 0\nv 5 0 0\nv 5 3 0\nv 0 3 0\n";
    for (face, area) in [("f 1 2 3 4 5 6 7 8", 13.0), ("f 8 7 6 5 4 3 2 1", -13.0)] {
        let geometry = read("a.obj", [wall, face].concat()).unwrap();
        let areas = geometry
            .triangles()
            .map(|([a, b, c], _)| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]));
        assert_eq!(areas.sum::<f32>() / 2.0, area);
    }
}

#[test]
fn a_broken_obj_file_is_refused_with_its_line() {
    for (line, cause) in [
        ("v 1 nan 2", "`nan` is not a finite number, such as 1.5"),
        ("v 1,5 0 2", "`1,5` is not a finite number, such as 1.5"),
        ("v 1 2", "a vertex needs x, y and z"),
        ("f 1 2 5", "`5` names none of the 4 vertices so far"),
        ("f 0 1 2", "`0` names none of the 4 vertices so far"),
        ("f 1 2", "a face needs three corners"),
    ] {
        let error = read("a.obj", [SQUARE, line].concat()).unwrap_err();
        assert_eq!((error.line(), error.cause()), (Some(5), cause));
    }
    assert_eq!(read("a.obj", SQUARE).unwrap_err().cause(), "the file has no faces");
    assert!(read("a.fbx", SQUARE).unwrap_err().cause().contains(".obj, .gltf or .glb"));
}

/// Three corners, and then their indices.
fn buffer() -> Vec<u8> {
    let corners = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0];
    corners.into_iter().flat_map(f32::to_le_bytes).chain([0, 0, 1, 0, 2, 0, 0, 0]).collect()
}

fn scene() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "extensionsRequired": ["KHR_texture_transform"],
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "translation": [10, 0, 0], "children": [1] }, { "scale": [2, 2, 2], "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
        "materials": [{ "name": "Wet Gravel" }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 0, 1] },
            { "bufferView": 0, "byteOffset": 36, "componentType": 5123, "count": 3, "type": "SCALAR" }
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 44 }],
        "buffers": [{ "uri": "the%20buffer.bin", "byteLength": 44 }]
    })
}

fn glb() -> Vec<u8> {
    let mut scene = scene();
    scene["buffers"] = json!([{ "byteLength": 44 }]);
    let json = format!("{:1000}", scene.to_string());
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    [
        b"glTF",
        &length(2)[..],
        &length(1072),
        &length(1000),
        b"JSON",
        json.as_bytes(),
        &length(44),
        b"BIN\0",
        &buffer(),
    ]
    .concat()
}

#[test]
fn a_gltf_files_nodes_place_its_meshes_wherever_the_buffer_is() {
    let mut embedded = scene();
    embedded["buffers"][0]["uri"] =
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAAAAABAAIAAAA=".into();
    for geometry in [
        read("a.gltf", scene().to_string()),
        read("a.gltf", embedded.to_string()),
        read("a.glb", glb()),
    ] {
        let expected = (
            [[10.0, 0.0, 0.0], [10.0, 0.0, 2.0], [12.0, 0.0, 0.0]],
            Some(Surface::named("wet_gravel")),
        );
        assert_eq!(geometry.unwrap().triangles().collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn a_broken_gltf_file_is_refused_with_its_cause() {
    for (pointer, value, cause) in [
        (
            "/extensionsRequired/0",
            json!("KHR_draco_mesh_compression"),
            "needs KHR_draco_mesh_compression",
        ),
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin"),
        ("/nodes/0/children/0", json!(0), "node 0 has two parents"),
        ("/accessors/0/count", json!(4), "node 1: its positions"),
        ("/accessors/0/count", json!(0), "node 1: its positions"),
        ("/accessors/0/count", json!(2), "names vertex 2"),
        ("/accessors/1/componentType", json!(5126), "node 1: its indices"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "no accessor 9"),
    ] {
        let mut scene = scene();
        *scene.pointer_mut(pointer).unwrap() = value;
        let error = read("a.gltf", scene.to_string()).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn no_damage_to_a_glb_file_makes_a_panic() {
    let (whole, mut random, mut refused) = (glb(), fastrand::Rng::with_seed(1), 0);
    let places: Vec<_> =
        (0..whole.len()).filter(|&at| at < 20 || whole[at].is_ascii_digit()).collect();
    for _ in 0..1500 {
        let mut bytes = whole.clone();
        for at in [(); 2].map(|()| places[random.usize(..places.len())]) {
            bytes[at] = if at < 20 { random.u8(..5) } else { random.u8(b'0'..=b'9') };
        }
        refused += usize::from(read("a.glb", bytes).is_err());
    }
    assert!(refused > 500, "{refused}");
}
