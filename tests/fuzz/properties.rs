//! What holds for any bytes: a one-line error, or something usable that reads back the same.

use footpace::sim::Scenario;
use footpace::trace::{TraceReader, TraceWriter};
use footpace::{FileError, Frame, Rules, TorsoBlend, Walker, World};

const MAX_SCENARIO_FRAMES: usize = 300;

pub fn trace(bytes: &[u8]) -> bool {
    let Some((world, rows)) = or_one_line(read_trace(bytes, true)) else { return false };
    let mut written = Vec::new();
    let mut writer = TraceWriter::new(&mut written, world).unwrap();
    rows.iter().for_each(|(character, frame)| writer.write(*character, frame).unwrap());
    drop(writer);
    assert_eq!(read_trace(&written, false).unwrap(), (world, rows.clone()));
    play(&Rules::default(), world, rows);
    true
}

pub fn rules(bytes: &[u8]) -> bool {
    let parsed = Rules::from_toml(&String::from_utf8_lossy(bytes));
    let Some(rules) = or_one_line(parsed) else { return false };
    let read_back = Rules::from_toml(&rules.to_toml()).unwrap();
    assert_eq!(read_back.to_toml(), rules.to_toml());
    assert!(read_back == rules || !rules.warnings().is_empty());
    let (world, rows) = read_trace(include_bytes!("../fixtures/trace-v1.csv"), false).unwrap();
    play(&rules, world, rows);
    true
}

pub fn scenario(bytes: &[u8]) -> bool {
    let parsed = Scenario::from_toml(&String::from_utf8_lossy(bytes));
    let Some(scenario) = or_one_line(parsed) else { return false };
    play(&Rules::default(), scenario.world(), scenario.frames().take(MAX_SCENARIO_FRAMES));
    true
}

fn read_trace(bytes: &[u8], check_speeds: bool) -> Result<(World, Vec<(u64, Frame)>), FileError> {
    let reader = TraceReader::new(bytes, None)?;
    let reader = if check_speeds { reader.checking_speeds() } else { reader };
    Ok((reader.world(), reader.collect::<Result<_, _>>()?))
}

fn or_one_line<T>(result: Result<T, FileError>) -> Option<T> {
    let check = |error: FileError| {
        let cause = error.cause();
        assert!((1..500).contains(&cause.chars().count()), "{cause}");
        assert!(!cause.contains(char::is_control) && error.line() != Some(0), "{error:?}");
    };
    result.map_err(check).ok()
}

fn play(rules: &Rules, world: World, rows: impl IntoIterator<Item = (u64, Frame)>) {
    let (mut walker, mut torso) = (Walker::new(world), TorsoBlend::new(world));
    for (_, frame) in rows {
        assert_eq!(frame.validate(), Ok(()));
        for event in walker.advance(rules, &frame).events() {
            assert!(event.volume().is_finite() && event.time_s().is_finite(), "{event:?}");
        }
        torso.advance(rules, &frame);
        assert!((0.0..=1.0).contains(&torso.weights().moving()), "{torso:?}");
    }
}
