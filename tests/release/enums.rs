//! postcard saves a variant by its position, and JSON by its name. Both must stay.

use std::collections::BTreeMap;
use std::fmt::Debug;

use footpace::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fixture;

fn assert_kept<T: Serialize + DeserializeOwned + PartialEq + Debug>(name: &str) {
    let releases = ["enums.v1.json", "enums.634066d.json"].map(|file| {
        serde_json::from_slice::<BTreeMap<String, Vec<String>>>(&fixture(file)).unwrap()
    });
    for enums in releases {
        for (position, saved) in (0..).zip(&enums[name]) {
            let variant: T = serde_json::from_value(saved.as_str().into()).unwrap();
            assert_eq!(postcard::from_bytes::<T>(&[position]).unwrap(), variant);
            assert_eq!(serde_json::to_value(&variant).unwrap(), *saved);
        }
    }
}

#[test]
fn enums_only_grow_at_the_end() {
    macro_rules! each {
        ($($enum:ident)*) => { $(assert_kept::<$enum>(stringify!($enum));)* };
    }
    each!(AirborneStep Axis EventKind Foot Gait LoudWhen Preset QuietRule Reason Support Trigger Water);
}
