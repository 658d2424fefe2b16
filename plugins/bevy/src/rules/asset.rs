//! Rules files, through the asset server.

use std::sync::{Arc, Mutex};

use bevy_app::prelude::*;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, LoadContext};
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use footpace::{Preset, Rules};

use crate::mistakes::FootstepMistakes;
use crate::order::Stage;

/// A rules file: `asset_server.load("guard.rules.toml")`. Only `AssetMode::Processed` needs that ending.
#[derive(Asset, Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct RulesAsset(pub Rules);

#[derive(TypePath)]
struct RulesLoader(Presetless);

/// The files that name no preset, until their mistake is named. They load on other threads.
#[derive(Clone, Default, Resource)]
struct Presetless(Arc<Mutex<Vec<String>>>);

impl AssetLoader for RulesLoader {
    type Asset = RulesAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<RulesAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let rules = Rules::from_bytes(&bytes)?;
        if Preset::named_in(&bytes)?.is_none() && !rules.natural_rules() {
            self.0.0.lock().map_err(|it| it.to_string())?.push(context.path().to_string());
        }
        Ok(RulesAsset(rules))
    }

    fn extensions(&self) -> &[&str] {
        &["rules.toml"]
    }
}

fn name_presetless(files: Res<Presetless>, mut mistakes: ResMut<FootstepMistakes>) {
    for file in files.0.lock().iter_mut().flat_map(|files| files.drain(..)) {
        mistakes.name(&file, || {
            format!(
                "{file} names no preset, so it has a shooter's rules, under which a walk is silent. Begin it \
                 with `preset = \"natural\"`, or with `preset = \"consistent\"` if that is meant"
            )
        });
    }
}

pub(crate) fn add_loader(app: &mut App) {
    let presetless = Presetless::default();
    app.insert_resource(presetless.clone())
        .add_systems(PostUpdate, name_presetless.in_set(Stage::Rules))
        .init_asset::<RulesAsset>()
        .register_asset_reflect::<RulesAsset>()
        .register_asset_loader(RulesLoader(presetless));
}
