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
    let later = ["5925b46e28bc60b7", "78e531c62da159f8"];
    assert_eq!(hashes[..3], ["63c58d336061b70c", "6c8aaf5de41d997b", "97a8481fecec40c6"]);
    assert_eq!(hashes[3..], later);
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
        decided.extend(decisions(&rules, &frames));
    }
    drop(writer);
    // Later columns go at the end, and are empty here.
    let trace = String::from_utf8(trace).unwrap();
    let trace = trace.replace(
        ",upx,upy,upz,second_surface,second_weight,wet_layer,foliage_layer,fresh_start\n",
        "\n",
    );
    let trace = trace.replace(",,,,,,,,\n", "\n").into_bytes();
    assert_eq!([hash(decided), hash(trace)], ["2f4caadafc98bf4f", "280a6847bf5951bc"]);
}

#[test]
fn decisions_of_634066d_with_every_rule_of_each_preset() {
    let plays = [random_play(0), random_play(1), surges()];
    let hash_of = |rules: Rules| {
        let by_trigger = TRIGGERS.map(|trigger| rules.edit().trigger(trigger).build().unwrap());
        hash(by_trigger.iter().flat_map(|rules| plays.iter().flat_map(|it| decisions(rules, it))))
    };
    let hashes = PRESETS.map(|preset| hash_of(preset.into()));
    assert_eq!(
        hashes,
        [
            "0432233604784c10",
            "d34afa543f05b25a",
            "877d6fb433ea48e4",
            "e6f5af8e0b3db3cd",
            "ec841fc604a6b7d1"
        ]
    );
    // So the play reaches both of the rules that 7e90d3b lacks.
    let whole = Rules::default().edit();
    for without_one in [whole.clone().pace_limit(false), whole.trials_after_running(false)] {
        assert_ne!(hash_of(without_one.build().unwrap()), hashes[0]);
    }
}
