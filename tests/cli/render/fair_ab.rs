//! In `ab`, steps that only one side has change no others.

use std::fs;

use super::{energy, read, stdout, studio};

/// A crouch walk out of water, which only `legacy` hears; a stop; and from 5 s a run on wet feet.
fn sneak_then_run(water: &str) -> String {
    let row = |tick: u16| {
        let (speed, crouch) = match tick {
            ..150 => (3.5, 1),
            150..250 => (0.0, 0),
            _ => (5.0, 0),
        };
        let underfoot = if (50..250).contains(&tick) { water } else { "dry,gravel" };
        format!("{},{speed},0,0,{crouch},{underfoot}\n", f32::from(tick) / 50.0)
    };
    "time,vx,vy,vz,crouch,water,surface\n".to_owned() + &(0..450).map(row).collect::<String>()
}

#[test]
fn after_steps_that_differ_the_same_steps_are_the_same_samples() {
    let folder = studio(48_000);
    for (water, options) in [
        ("dry,gravel", ""),
        ("dry,gravel", " --dry"),
        ("feet,gravel", " --seed 5"),
        ("dry,water", " --sounds barefoot"),
    ] {
        fs::write(folder.path().join("play.csv"), sneak_then_run(water)).unwrap();
        stdout(&folder, &format!("ab play.csv{options}"));
        let [a, b] =
            ["a", "b"].map(|side| read(&folder.path().join(format!("clips/play.{side}.wav"))));
        let (sneak, run) = (..3 * 48_000, 9 * 48_000 / 2..);
        assert!(energy(&a[sneak], 0) > energy(&b[sneak], 0), "{water}{options}");
        assert!(energy(&a[run.clone()], 0) > 0.0 && a[run.clone()] == b[run], "{water}{options}");
    }
}
