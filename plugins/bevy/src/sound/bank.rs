//! Sound packs, through the asset server.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_app::App;
use bevy_asset::io::{ErasedAssetReader, Reader};
use bevy_asset::{
    Asset, AssetApp, AssetLoader, AssetPath, AssetServer, AssetServerMode, LoadContext,
};
use bevy_ecs::error::BevyError;
use bevy_reflect::prelude::*;
use bevy_tasks::futures_lite::StreamExt;
use footpace::bank::{Bank, LoadOptions};

/// Ends a loop of links.
const MOST_ENTRIES: usize = 50_000;

/// A folder of sounds, loaded by its `bank.toml`, which may be empty: `asset_server.load("steps/bank.toml")`.
///
/// The files' names say what they are played for, as with [`Bank::load_dir`].
#[derive(Asset, Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct BankAsset(pub(super) Arc<Bank>);

impl From<Bank> for BankAsset {
    fn from(bank: Bank) -> Self {
        Self(bank.into())
    }
}

impl Deref for BankAsset {
    type Target = Bank;

    fn deref(&self) -> &Bank {
        &self.0
    }
}

/// A load's context cannot list a folder, and the server can.
#[derive(TypePath)]
struct BankLoader(AssetServer);

impl AssetLoader for BankLoader {
    type Asset = BankAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BankAsset, BevyError> {
        let manifest = context.path().clone();
        if !manifest.path().file_name().is_some_and(|name| name.eq_ignore_ascii_case("bank.toml")) {
            return Err("load a folder of sounds by the bank.toml in it, which may be empty".into());
        }
        let folder = manifest.path().parent().unwrap_or(Path::new(""));
        let source = self.0.get_source(manifest.source())?;
        let lister = match self.0.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader()?,
        };
        let mut files = vec![("bank.toml".to_owned(), Vec::new())];
        reader.read_to_end(&mut files[0].1).await?;
        for path in list(lister, folder).await?.into_iter().filter(|path| path != manifest.path()) {
            let name = path.strip_prefix(folder)?.to_string_lossy().into_owned();
            let path = AssetPath::from_path_buf(path).with_source(manifest.source().clone_owned());
            // Read like this, a change to it reloads the bank.
            files.push((name, context.read_asset_bytes(path).await?));
        }
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let (bank, report) = Bank::load_named_files(&name, files, &LoadOptions::default())?;
        let faults =
            report.skipped().iter().filter(|file| file.is_fault()).map(ToString::to_string);
        for warning in faults.chain(report.warnings().iter().cloned()) {
            tracing::warn!("{manifest}: {warning}");
        }
        Ok(bank.into())
    }
}

/// The files in a folder and those under it.
async fn list(reader: &dyn ErasedAssetReader, folder: &Path) -> Result<Vec<PathBuf>, BevyError> {
    let (mut folders, mut files, mut entries) = (vec![folder.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        let mut paths = reader.read_directory(&folder).await?;
        while let Some(path) = paths.next().await {
            entries += 1;
            if entries > MOST_ENTRIES {
                return Err(
                    format!("its folder holds over {MOST_ENTRIES} files and folders").into()
                );
            }
            if reader.is_directory(&path).await? { folders.push(path) } else { files.push(path) }
        }
    }
    Ok(files)
}

pub(crate) fn add_loader(app: &mut App) {
    let loader = BankLoader(app.world().resource::<AssetServer>().clone());
    app.init_asset::<BankAsset>()
        .register_asset_reflect::<BankAsset>()
        .register_asset_loader(loader);
}
