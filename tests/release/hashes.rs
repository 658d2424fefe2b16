//! Hashes of output, which show that a change meant to alter none did not.
//!
//! These are no fixtures: a change that is meant to move one may, with its reason in the commit.

use footpace::trace::TraceWriter;
use footpace::{Frame, Preset, Rules, Walker, World};

use super::as_released;
use crate::support::hash;
use crate::support::random_play::{TRIGGERS, poses};

const PRESETS: [Preset; 5] =
    [Preset::Consistent, Preset::Legacy, Preset::Classic, Preset::Natural, Preset::Proposal];

#[test]
fn printed_rules() {
    let hashes = PRESETS.map(|preset| hash(Rules::preset(preset).to_toml().bytes()));
    assert_eq!(
        hashes,
        [
            "6c7fc76ab6911198",
            "f39b6f86db32a252",
            "3f6e47d0223c6132",
            "e50912119d9c467e",
            "e1e2928a0e169828"
        ]
    );
}

/// The last quarter has no velocities.
fn random_play(seed: u64) -> Vec<Frame> {
    let poses = poses(seed, 4000).into_iter().enumerate();
    poses
        .map(|(index, it)| if index < 3000 { it.frame() } else { it.keys.position(it.position) })
        .collect()
}

/// Sprints and crouches by turns, each of every length. Random play is never ahead of its pace.
fn surges() -> Vec<Frame> {
    let lengths = (5..30).flat_map(|fast| (10..50).step_by(5).map(move |slow| (fast, slow)));
    let sprints = lengths.flat_map(|(fast, slow)| {
        (0..4 * (fast + slow)).map(move |tick| tick % (fast + slow) < fast)
    });
    let frame = |(tick, sprints): (u32, bool)| {
        let velocity = [if sprints { 6.75 } else { 4.0 }, 0.0, 0.0];
        Frame::new(f64::from(tick) / 60.0).velocity(velocity).sprint(sprints).crouch(!sprints)
    };
    (0..).zip(sprints).map(frame).collect()
}

fn decisions(rules: &Rules, frames: &[Frame]) -> Vec<u8> {
    let (mut walker, mut bytes) = (Walker::default(), Vec::new());
    for frame in frames {
        for decision in walker.advance(rules, frame).decisions() {
            let all = (decision.time_s(), decision.reason(), decision.steps(), decision.event());
            bytes = postcard::to_extend(&all, bytes).unwrap();
        }
    }
    bytes
}

#[test]
fn decisions_and_traces_of_7e90d3b() {
    let (mut decided, mut trace) = (Vec::new(), Vec::new());
    let mut writer = TraceWriter::new(&mut trace, World::METRIC).unwrap();
    let cases = PRESETS[..3].iter().flat_map(|&preset| TRIGGERS.map(|trigger| (preset, trigger)));
    for (seed, (preset, trigger)) in (0..).zip(cases) {
        let rules = as_released(preset.into()).edit().trigger(trigger).build().unwrap();
        let frames = random_play(seed);
        frames.iter().for_each(|frame| writer.write(seed, frame).unwrap());
        // Those from positions alone have been corrected since.
        decided.extend(decisions(&rules, &frames[..3000]));
    }
    drop(writer);
    // Later columns go at the end, and are empty here.
    let trace = String::from_utf8(trace).unwrap();
    let later = trace[trace.find(",upx,").unwrap()..].split_inclusive('\n').next().unwrap();
    let empty = later.replace(|letter| !",\n".contains(letter), "");
    let trace = trace.replace(later, "\n").replace(&empty, "\n").into_bytes();
    assert_eq!([hash(decided), hash(trace)], ["e8190c14372eb357", "280a6847bf5951bc"]);
}

#[test]
fn decisions_with_every_rule_of_each_preset() {
    let plays = [random_play(0), random_play(1), surges()];
    let hash_of = |rules: Rules| {
        let by_trigger = TRIGGERS.map(|trigger| rules.edit().trigger(trigger).build().unwrap());
        hash(by_trigger.iter().flat_map(|rules| plays.iter().flat_map(|it| decisions(rules, it))))
    };
    let hashes = PRESETS.map(|preset| hash_of(preset.into()));
    assert_eq!(
        hashes,
        [
            "c845f04be3bfafb7",
            "8dfec5f6f3bd2fd2",
            "3097e6311af118bc",
            "03a305c782aa5bc6",
            "51946fb988ae227e"
        ]
    );
    // So the play reaches both of the rules that 7e90d3b lacks.
    let whole = Rules::default().edit();
    for without_one in [whole.clone().pace_limit(false), whole.trials_after_running(false)] {
        assert_ne!(hash_of(without_one.build().unwrap()), hashes[0]);
    }
}
