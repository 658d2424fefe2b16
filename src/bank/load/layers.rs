//! The `[layers.NAME]` tables of `bank.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::bank::limits::MAX_LAYERS;
use crate::bank::{Bank, BankError, Condition, Layer, TakeLabel};
use crate::{EventKind, FileError, InvalidSetting};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LayerTable {
    pub files: Vec<String>,
    #[serde(default)]
    gain_db: f32,
    #[serde(default)]
    delay_ms: f32,
    when: Option<Condition>,
    kinds: Option<Vec<EventKind>>,
    steps_after_water: Option<u8>,
}

impl LayerTable {
    pub fn condition(&self) -> Condition {
        self.when.unwrap_or(Condition::Always)
    }

    pub fn layer(&self, name: &str, takes: Bank) -> Result<Layer, InvalidSetting> {
        let refuse = |setting, cause| Err(InvalidSetting::new(setting, cause));
        let layer = Layer::new(name, takes).with_condition(self.condition());
        let layer = layer.with_gain_db(self.gain_db)?.with_delay_ms(self.delay_ms)?;
        let layer = match self.kinds.as_deref() {
            Some([]) => return refuse("kinds", "is empty; leave it out for every kind"),
            Some(kinds) => layer.with_kinds(kinds),
            None => layer,
        };
        match (self.steps_after_water, self.condition()) {
            (None, _) => Ok(layer),
            (Some(steps), Condition::Wet) => Ok(layer.with_steps_after_water(steps)),
            (Some(_), _) => refuse("steps_after_water", "needs `when = \"wet\"`"),
        }
    }
}

/// Tries each table on a stand-in take, so that a mistake shows whatever files there are.
/// `error_at` gives a cause the line of a key.
pub(super) fn check(
    tables: &BTreeMap<String, LayerTable>,
    error_at: impl Fn(&str, String) -> FileError,
) -> Result<(), FileError> {
    if let Some(name) = tables.keys().nth(MAX_LAYERS) {
        return Err(error_at(&format!("layers.{name}"), BankError::TooManyLayers.to_string()));
    }
    for (name, table) in tables {
        let stand_in = Bank::builder().samples(TakeLabel::any_surface(), &[0.0], 48_000).build();
        table.layer(name, stand_in.map_err(FileError::new)?).map_err(|error| {
            error_at(
                &format!("layers.{name}.{}", error.setting()),
                format!("layers.{name}.{error}"),
            )
        })?;
    }
    Ok(())
}
