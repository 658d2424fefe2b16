//! Rules files, through the asset server.

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::prelude::*;
use footpace::Rules;

/// A rules file, of any name: `asset_server.load("guard.rules.toml")`.
#[derive(Asset, Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct RulesAsset(pub Rules);

#[derive(TypePath)]
struct RulesLoader;

impl AssetLoader for RulesLoader {
    type Asset = RulesAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<RulesAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(RulesAsset(Rules::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["rules.toml"]
    }
}

pub(crate) fn add_loader(app: &mut App) {
    app.init_asset::<RulesAsset>()
        .register_asset_reflect::<RulesAsset>()
        .register_asset_loader(RulesLoader);
}
