//! Hashes of output, which show that a change meant to alter none did not.
//!
//! These are no fixtures: a change that is meant to move one may, with its reason in the commit.

use footpace::trace::TraceWriter;
use footpace::{Preset, Rules, Walker, World};

use crate::as_released;
use crate::random_play::{TRIGGERS, poses};

/// FNV-1a, since std's hash may change between releases.
pub fn hash(bytes: impl IntoIterator<Item = u8>) -> String {
    let add = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    format!("{:016x}", bytes.into_iter().fold(0xCBF2_9CE4_8422_2325, add))
}

const PRESETS: [Preset; 3] = [Preset::Consistent, Preset::Legacy, Preset::Classic];

#[test]
fn printed_rules() {
    let hashes = PRESETS.map(|preset| hash(Rules::preset(preset).to_toml().bytes()));
    assert_eq!(hashes, ["63c58d336061b70c", "6c8aaf5de41d997b", "97a8481fecec40c6"]);
}

#[test]
fn decisions_and_traces_of_random_play() {
    let (mut decisions, mut trace) = (Vec::new(), Vec::new());
    let mut writer = TraceWriter::new(&mut trace, World::METRIC).unwrap();
    for (seed, (preset, trigger)) in
        (0..).zip(PRESETS.into_iter().flat_map(|preset| TRIGGERS.map(|trigger| (preset, trigger))))
    {
        let rules = as_released(preset.into()).edit().trigger(trigger).build().unwrap();
        let mut walker = Walker::default();
        for (index, pose) in poses(seed, 4000).iter().enumerate() {
            let frame = if index < 3000 { pose.frame() } else { pose.keys.position(pose.position) };
            writer.write(seed, &frame).unwrap();
            for decision in walker.advance(&rules, &frame).decisions() {
                let all =
                    (decision.time_s(), decision.reason(), decision.steps(), decision.event());
                decisions.extend(postcard::to_stdvec(&all).unwrap());
            }
        }
    }
    drop(writer);
    // Later columns go at the end, and are empty here.
    let trace = String::from_utf8(trace).unwrap();
    let trace =
        trace.replace(",upx,upy,upz,second_surface,second_weight,wet_layer,foliage_layer\n", "\n");
    let trace = trace.replace(",,,,,,,\n", "\n").into_bytes();
    assert_eq!([hash(decisions), hash(trace)], ["2f4caadafc98bf4f", "280a6847bf5951bc"]);
}
