//! `--level`, and `footpace map`.

use super::folder::Folder;
use crate::support::house::two_rooms;

/// Three steps: in sight of a guard at (3, 1.6, 4), round the doorway from it, and far from that.
const TRACE: &str = "time,x,y,z,vx\n0,3,0,0,5\n1,-2,0,1,5\n2,-1,0,-5.5,5\n";

fn folder() -> Folder {
    let faces =
        two_rooms(&[4.0]).triangles().fold("usemtl Gravel\n".to_owned(), |text, (corners, _)| {
            text + &corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat() + "f -3 -2 -1\n"
        });
    let scenario = "level = 'rooms.obj'\nscript = [{ ms = 100, keys = 'forward' }]";
    let named = "time,x,y,z,vx,surface\n0,3,0,0,5,\n1,-2,0,0,5,mud\n2,3,0,0,5,\n";
    Folder::with(&[
        ("rooms.obj", &faces),
        ("steps.csv", TRACE),
        ("own.toml", scenario),
        ("named.csv", named),
    ])
}

fn column(table: &str, index: usize) -> Vec<&str> {
    table.lines().skip(1).map(|row| row.split(',').nth(index).unwrap()).collect()
}

#[test]
fn events_tell_what_a_guard_hears() {
    let folder = folder();
    let table = folder.prints("events steps.csv --level rooms.obj --listener 3,1.6,4");
    assert!(table.starts_with("time,character,kind,surface,foot,volume,path_m,loss_db,heard\n"));
    let rows = |index| column(&table, index);
    assert_eq!((rows(6)[0], rows(7)[0], rows(6)[2]), ("4.31", "0.00", ""), "{table}");
    assert!((6.3..6.6).contains(&rows(6)[1].parse::<f32>().unwrap()), "{table}");
    assert_eq!(rows(8), ["1", "1", "0"], "{table}");
    assert_eq!(column(&folder.prints("events steps.csv --listener 3,1.6,4"), 7), ["0.00"; 3]);
    let explained =
        folder.prints("events steps.csv --level rooms.obj --listener 3,1.6,4 --explain");
    assert!(explained.lines().nth(1).unwrap().ends_with(",4.31,0.00,1"), "{explained}");
}

#[test]
fn the_floor_names_the_surface_until_the_input_does() {
    let folder = folder();
    assert_eq!(
        column(&folder.prints("events named.csv --level rooms.obj"), 3),
        ["gravel", "mud", "mud"]
    );
    assert_eq!(column(&folder.prints("events own.toml"), 3), ["gravel"]);
    let table = folder.prints("events house");
    let mut surfaces = column(&table, 3);
    surfaces.dedup();
    assert_eq!(surfaces, ["wood", "tile", "wood", "carpet"]);
}

#[test]
fn in_the_house_the_steps_come_from_the_doorway_and_ring() {
    let folder = folder();
    let script = folder.prints("scenarios house").replace("level = \"house\"", "");
    std::fs::write(folder.0.path().join("field.toml"), script).unwrap();
    let [house, field] = ["house", "field.toml"].map(|input| {
        folder.prints(&format!("render {input} -o clip.wav"));
        let mut wav = hound::WavReader::open(folder.0.path().join("clip.wav")).unwrap();
        let samples: Vec<_> =
            wav.samples::<i16>().map(|sample| f64::from(sample.unwrap()).powi(2)).collect();
        let energy = |from: usize, to: usize, side| {
            samples[96 * from + side..96 * to].iter().step_by(2).sum::<f64>()
        };
        (energy(0, 1200, 0) > energy(0, 1200, 1), energy(4300, 5000, 0) > 0.0)
    });
    assert_eq!([house, field], [(true, true), (false, false)]);
    assert!(folder.prints("ab steps.csv --level rooms.obj --listener 3,1.6,4").contains("steps"));
}

#[test]
fn a_map_shows_where_a_step_is_heard() {
    let folder = folder();
    let area_m2 = |radius: u32| {
        let said =
            folder.prints(&format!("map rooms.obj --at -3,0,0 --radius {radius} -o map.png"));
        said.split(' ').find_map(|word| word.parse::<f32>().ok()).unwrap()
    };
    // A circle of 2.54 m at the ear's height, and both rooms.
    assert!((19.0..=21.0).contains(&area_m2(3)) && (135.0..=150.0).contains(&area_m2(100)));
    assert!(std::fs::read(folder.0.path().join("map.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn mistakes_are_named() {
    let folder = folder();
    for (arguments, cause) in [
        ("events steps.csv --level gone.obj", "gone.obj: "),
        ("events steps.csv --level steps.csv", "must end in .obj, .gltf or .glb"),
        ("events steps.csv --listener 1,nan,2", "expected X,Y,Z"),
        ("map rooms.obj --at 500,0,0", "--at lies outside the level"),
        ("map rooms.obj --at 1,0,0 -o rooms.obj", "cannot write rooms.obj"),
        ("render steps.csv --level rooms.obj -o rooms.obj", "cannot write rooms.obj"),
    ] {
        let said = folder.refuses(arguments);
        assert!(said.contains(cause), "{said}");
    }
}
