//! `--spatial` and `--hrtf`.

use std::fs;

use super::{energy, footpace, read, render, stdout, studio};

const SMALL_HEAD: &[u8] = include_bytes!("../../hrtf/fixtures/small-head.sofa");
const STEP: &str = "time,x,y,z,vx,vy,vz\n0.1,0,0,0,5,0,0\n";

#[test]
fn only_a_binaural_clip_tells_front_from_back() {
    let folder = studio(48_000);
    fs::write(folder.path().join("step.csv"), STEP).unwrap();
    let clip = |z: i8, more: &str| render(&folder, &format!("step.csv --listener 0,0,{z}{more}"));
    assert!(clip(2, "") == clip(-2, "") && clip(2, "") == clip(2, " --spatial stereo"));
    let [ahead, behind] = [2, -2].map(|z| clip(z, " --spatial binaural"));
    assert!(ahead != behind && energy(&behind, 0) > 0.5 * energy(&ahead, 0));
    assert!(clip(2, " --spatial binaural --block 7") == ahead);

    fs::write(folder.path().join("head.sofa"), SMALL_HEAD).unwrap();
    assert!(clip(2, " --spatial binaural --hrtf head.sofa") != ahead);
}

#[test]
fn both_sides_of_a_comparison_are_binaural() {
    let folder = studio(48_000);
    fs::write(folder.path().join("step.csv"), STEP).unwrap();
    let sides = |spatial: &str| {
        stdout(&folder, &format!("ab step.csv --listener 2,0,0 --spatial {spatial} -o {spatial}"));
        let paths = fs::read_dir(folder.path().join(spatial)).unwrap().map(|it| it.unwrap().path());
        let is_clip = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "wav");
        paths.filter(is_clip).map(|path| read(&path)).collect::<Vec<_>>()
    };
    // Panning gives both ears one waveform, and a head does not.
    let is_panned = |clip: &Vec<[f32; 2]>| {
        let both: f32 = clip.iter().map(|[left, right]| left * right).sum();
        both > 0.99 * (energy(clip, 0) * energy(clip, 1)).sqrt()
    };
    let (stereo, binaural) = (sides("stereo"), sides("binaural"));
    assert!(stereo.len() >= 2 && stereo.iter().all(is_panned));
    assert!(binaural.len() == stereo.len() && !binaural.iter().any(is_panned));
}

#[test]
fn an_option_that_would_do_nothing_or_do_harm_is_named() {
    let folder = studio(48_000);
    fs::write(folder.path().join("head.sofa"), SMALL_HEAD).unwrap();
    let binaural = "--spatial binaural --listener 0";
    for (arguments, status, cause) in [
        ("--spatial binaural -o out.wav".to_owned(), 0, "--listener"),
        ("--spatial surround -o out.wav".to_owned(), 2, "stereo, binaural"),
        ("--hrtf head.sofa -o out.wav".to_owned(), 1, "--spatial binaural"),
        (format!("{binaural} --hrtf clicks/concrete1.wav -o out.wav"), 1, "no SOFA file"),
        (format!("{binaural} --hrtf head.sofa -o head.sofa"), 1, "head.sofa"),
    ] {
        let output = footpace(&folder, &format!("render surfaces {arguments}"));
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(status) && message.contains(cause),
            "{arguments}: {message}"
        );
    }
    assert!(fs::read(folder.path().join("head.sofa")).unwrap() == SMALL_HEAD);
}
