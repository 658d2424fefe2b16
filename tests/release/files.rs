//! A trace, a scenario and a `bank.toml` with all that 634066d added to each.

use footpace::sim::Scenario;
use footpace::trace::TraceReader;
use footpace::{Foot, Frame, Support, Surface, Water, World};

use super::{fixture, fixture_text};

fn read_trace(name: &str) -> (World, Vec<(u64, Frame)>) {
    let bytes = fixture(name);
    let reader = TraceReader::new(bytes.as_slice(), None).unwrap();
    (reader.world(), reader.map(Result::unwrap).collect())
}

/// What the trace was written from.
fn rows() -> Vec<(u64, Frame)> {
    use Foot::*;
    use Support::*;
    let feet = [Left, Right, LeftFore, RightFore, LeftHind, RightHind];
    let supports = [Ground, Air, Ladder, Off, Sliding, Ground];
    let full = (0..6_u8).map(|row| {
        let (n, index) = (f32::from(row), usize::from(row));
        let frame = Frame::new(f64::from(row) / 60.0)
            .position([n, 0.25, -n / 3.0])
            .velocity([5.0, -0.5 * n, 1.5])
            .ground_velocity([0.75, n, -2.0])
            .up([0.48, 0.6, 0.64])
            .yaw_degrees(30.0 * n - 45.0)
            .support(supports[index])
            .water([Water::Dry, Water::Feet, Water::Waist][index % 3])
            .surface([Surface::WOOD, Surface::named("cobble stone")][index % 2])
            .second_surface(Surface::SNOW, 0.125 * (n + 1.0))
            .wetness(0.1 * (n + 1.0))
            .foliage(0.5)
            .plant(feet[index])
            .run_speed(4.0 + n)
            .base_speed(6.5);
        let frame = frame.crouch(row == 0).crouched(row == 1).walk(row == 2).aim(row == 3);
        (u64::from(row % 2), frame.sprint(row == 4).jump(row == 5).teleport(row % 2 == 0))
    });
    full.chain([(7, Frame::new(1.0).velocity([0.0; 3]))]).collect()
}

#[test]
fn a_trace_with_every_column_reads_as_it_was_written() {
    assert_eq!(read_trace("trace.634066d.csv"), (World::TOP_DOWN_2D, rows()));
    let text = fixture_text("trace.634066d.csv");
    let table: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(table[0].len(), 32);
    for (column, name) in table[0].iter().enumerate() {
        assert!(table[1..].iter().any(|row| !["", "0"].contains(&row[column])), "{name}");
    }
}

#[test]
fn a_scenario_with_every_new_key_gives_the_frames_that_it_gave() {
    let scenario = Scenario::from_toml(&fixture_text("scenario.634066d.toml")).unwrap();
    let frames: Vec<_> = scenario.frames().collect();
    assert!(frames.len() > 50);
    assert_eq!((scenario.world(), frames), read_trace("scenario.634066d.csv"));
    assert!(scenario.sounds().eq([(0, "hooves"), (1, "barefoot")]));
}

#[cfg(feature = "sound-files")]
#[test]
fn a_bank_with_layers_means_what_it_meant() {
    use footpace::EventKind;
    use footpace::bank::{Bank, Condition, LoadOptions};

    let take = include_bytes!("../../sounds/wood/step_1.wav");
    let names = ["wood1.wav", "gear_01.wav", "rain/drip1.wav", "ferns.wav"];
    // A copy of a take would be skipped.
    let files =
        (1..).zip(names).map(|(last, name)| (name, [&take[..take.len() - 2], &[last, 0]].concat()));
    let files = files.chain([("bank.toml", fixture("bank.634066d.toml"))]);
    let (bank, report) = Bank::load_files(files, &LoadOptions::default()).unwrap();
    assert!(report.warnings().is_empty() && report.skipped().is_empty(), "{report:?}");
    assert_eq!((bank.takes().len(), bank.variation().effort()), (1, false));
    let layers = bank.layers().iter().map(|it| {
        let kinds =
            [EventKind::Step, EventKind::Landing, EventKind::Scuff].map(|kind| it.plays_with(kind));
        (it.name(), it.condition(), it.gain_db(), it.delay_ms(), kinds, it.takes().takes().len())
    });
    assert_eq!(
        layers.collect::<Vec<_>>(),
        [
            ("ferns", Condition::Foliage, 0.0, 0.0, [true, true, true], 1),
            ("gear", Condition::Always, -12.0, 30.0, [true, false, true], 1),
            ("rain", Condition::Wet, -6.5, 0.0, [true, true, true], 1),
        ]
    );
    assert_eq!(bank.layers()[2].steps_after_water(), 3);
}
