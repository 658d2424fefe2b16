//! A script: what one character does, and for how long.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::keys::Keys;
use super::number::{count, nanoseconds, ranges};
use crate::movement::{Surface, Surroundings, Water};

/// The most actions in a scenario, with its repeats written out.
pub(super) const MOST_ACTIONS: usize = 100_000;

/// Keys and surroundings, held for a time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Action {
    pub duration_ns: u64,
    pub keys: Keys,
    pub turn_degrees_per_s: f64,
    /// An instant turn as the action starts.
    pub snap_degrees: f64,
    /// How far the floor falls away as the action starts.
    pub drop_u: f64,
    /// A slide or a shove along the view, which overrides the keys.
    pub push_u_per_s: Option<f64>,
    /// Plain movement along the view, which overrides the keys.
    pub speed_m_per_s: Option<f64>,
    /// It stays until another action names one.
    pub surface: Option<Surface>,
    /// A change of weapon, which stays too.
    pub weapon_factor: Option<f64>,
    pub water: Water,
    pub surroundings: Surroundings,
    pub condition: Condition,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Condition {
    #[default]
    Free,
    Ladder,
    Wall,
    Frozen,
    CrouchRefused,
    Sliding,
    Swimming,
}

/// One entry in a file's `script`.
#[derive(Debug)]
pub(super) enum Entry {
    Once(Box<Action>),
    Repeated { times: usize, script: Vec<Entry> },
}

/// Either kind of entry, as it is written.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct EntryTable {
    #[serde(deserialize_with = "ms")]
    ms: f64,
    keys: Keys,
    #[serde(deserialize_with = "turn_degrees_per_s")]
    turn_degrees_per_s: f64,
    #[serde(deserialize_with = "snap_degrees")]
    snap_degrees: f64,
    #[serde(deserialize_with = "drop_u")]
    drop_u: f64,
    #[serde(deserialize_with = "push_u_per_s")]
    push_u_per_s: Option<f64>,
    #[serde(deserialize_with = "speed_m_per_s")]
    speed_m_per_s: Option<f64>,
    surface: Option<Surface>,
    #[serde(deserialize_with = "weapon_factor")]
    weapon_factor: Option<f64>,
    water: Water,
    second_surface: Option<Surface>,
    #[serde(deserialize_with = "second_weight")]
    second_weight: Option<f64>,
    #[serde(deserialize_with = "wetness")]
    wetness: f64,
    #[serde(deserialize_with = "foliage")]
    foliage: f64,
    condition: Condition,
    #[serde(deserialize_with = "repeat")]
    repeat: Option<usize>,
    script: Vec<Entry>,
}

ranges! {
    ms: 1.0..=3_600_000.0;
    turn_degrees_per_s: -10_000.0..=10_000.0;
    snap_degrees: -360.0..=360.0;
    drop_u: 0.0..=100_000.0;
    push_u_per_s: -100_000.0..=100_000.0;
    speed_m_per_s: -2_500.0..=2_500.0;
    weapon_factor: 0.01..=10.0;
    second_weight: 0.0..=1.0;
    wetness: 0.0..=1.0;
    foliage: 0.0..=1.0;
}

fn repeat<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<usize>, D::Error> {
    count(deserializer, "repeat", MOST_ACTIONS).map(Some)
}

impl EntryTable {
    fn into_entry(self) -> Result<Entry, &'static str> {
        if self.second_surface.is_some() != self.second_weight.is_some() {
            return Err("give both second_surface and second_weight, or neither");
        }
        let action = Action {
            duration_ns: nanoseconds(self.ms),
            keys: self.keys,
            turn_degrees_per_s: self.turn_degrees_per_s,
            snap_degrees: self.snap_degrees,
            drop_u: self.drop_u,
            push_u_per_s: self.push_u_per_s,
            speed_m_per_s: self.speed_m_per_s,
            surface: self.surface,
            weapon_factor: self.weapon_factor,
            water: self.water,
            surroundings: Surroundings {
                second_surface: self.second_surface.zip(self.second_weight.map(|it| it as f32)),
                wetness: self.wetness as f32,
                foliage: self.foliage as f32,
            },
            condition: self.condition,
        };
        match (self.repeat, self.script.is_empty()) {
            (None, true) if action.duration_ns == 0 => Err("an action needs ms"),
            (None, true) if action.push_u_per_s.is_some() && action.speed_m_per_s.is_some() => {
                Err("give either push_u_per_s or speed_m_per_s, not both")
            }
            (None, true) => Ok(Entry::Once(action.into())),
            (None, false) => Err("a script inside a script needs repeat"),
            (Some(_), true) => Err("repeat needs a script with an action in it"),
            (Some(_), false) if action != Action::default() => {
                Err("repeat takes a script and nothing else")
            }
            (Some(times), false) => Ok(Entry::Repeated { times, script: self.script }),
        }
    }
}

// `try_from` would fail outside the table, and so blame the first line of the whole script.
impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Table;
        impl<'de> Visitor<'de> for Table {
            type Value = Entry;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(r#"an action such as { ms = 500, keys = "forward" }"#)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Entry, A::Error> {
                let table = EntryTable::deserialize(MapAccessDeserializer::new(map))?;
                table.into_entry().map_err(Error::custom)
            }
        }
        deserializer.deserialize_map(Table)
    }
}

/// How many actions [`write_out`] would give, so that a huge script is refused before it is made.
pub(super) fn action_count(entries: &[Entry]) -> usize {
    let count = |entry: &Entry| match entry {
        Entry::Once(_) => 1,
        Entry::Repeated { times, script } => action_count(script).saturating_mul(*times),
    };
    entries.iter().map(count).fold(0, usize::saturating_add)
}

pub(super) fn write_out(entries: &[Entry]) -> Vec<Action> {
    let actions = |entry: &Entry| match entry {
        Entry::Once(action) => vec![**action],
        Entry::Repeated { times, script } => write_out(script).repeat(*times),
    };
    entries.iter().flat_map(actions).collect()
}
