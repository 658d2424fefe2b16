//! Sound packs, through the asset server.

use std::collections::HashSet;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_app::App;
use bevy_asset::io::{AssetReaderError, ErasedAssetReader, Reader};
use bevy_asset::{
    Asset, AssetApp, AssetLoader, AssetPath, AssetServer, AssetServerMode, LoadContext,
};
use bevy_ecs::error::BevyError;
use bevy_reflect::prelude::*;
use footpace::bank::{Bank, LoadOptions};
use futures_util::StreamExt;
use futures_util::future::try_join_all;

use super::processing::{SoundFileLoader, unclaimed};

/// Ends a loop of links.
const MOST_ENTRIES: usize = 50_000;
const NO_LISTING: &str = "where a folder cannot be listed, as on the web and on Android, bank.toml must name \
     each file; `footpace sounds FOLDER --manifest` writes one that does";

/// A folder of sounds, loaded by its `bank.toml`: `asset_server.load("steps/bank.toml")`.
///
/// The files' names say what they are played for, as with [`Bank::load_dir`], so `bank.toml` may be
/// empty. On the web and on Android it must name each file, since Bevy cannot list them there.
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

#[derive(TypePath)]
struct BankLoader {
    /// A load's context cannot list a folder, and the server can.
    server: AssetServer,
    extensions: Vec<&'static str>,
}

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
        let name = manifest.path().file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if !format!(".{name}").ends_with(".bank.toml") {
            return Err(
                "load a folder of sounds by the bank.toml in it, which may be empty; under \
                        AssetMode::Processed, the name of a rules file must end in .rules.toml"
                    .into(),
            );
        }
        let folder = manifest.path().parent().unwrap_or(Path::new(""));
        let source = self.server.get_source(manifest.source())?;
        let store = match self.server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader()?,
        };
        let mut files = vec![("bank.toml".to_owned(), Vec::new())];
        reader.read_to_end(&mut files[0].1).await?;
        let mut named = Bank::files_named_in(&files[0].1)?;

        for path in list(store, folder).await?.into_iter().filter(|path| path != manifest.path()) {
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            let path = AssetPath::from_path_buf(path).with_source(manifest.source().clone_owned());
            // Read like this, a change to it reloads the bank.
            files.push((name, context.read_asset_bytes(path).await?));
        }
        let listed: HashSet<_> = files.iter().map(|it| it.0.to_lowercase()).collect();
        named.retain(|name| !listed.contains(&name.to_lowercase()));
        // All at once, since each may be a request to a server.
        let fetched =
            try_join_all(named.into_iter().map(|name| fetch(store, folder, name))).await?;
        files.extend(fetched.into_iter().flatten());

        let hint = if listed.len() == 1 || cfg!(target_os = "android") {
            format!(" ({NO_LISTING})")
        } else {
            String::new()
        };
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let loaded = Bank::load_named_files(&name, files, &LoadOptions::default());
        let (bank, report) = loaded.map_err(|cause| format!("{cause}{hint}"))?;
        for file in report.skipped().iter().filter(|file| file.is_fault()) {
            tracing::warn!("{manifest}: {file}");
        }
        report.warnings().iter().for_each(|warning| tracing::warn!("{manifest}: {warning}{hint}"));
        Ok(bank.into())
    }

    fn extensions(&self) -> &[&str] {
        &self.extensions
    }
}

/// The files in a folder and those under it, as far as they can be listed.
async fn list(store: &dyn ErasedAssetReader, folder: &Path) -> Result<Vec<PathBuf>, BevyError> {
    let (mut folders, mut files, mut entries) = (vec![folder.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        let mut paths = match store.read_directory(&folder).await {
            // How a web source says that it has no folders.
            Err(AssetReaderError::NotFound(_)) => continue,
            paths => paths?,
        };
        while let Some(path) = paths.next().await {
            entries += 1;
            if entries > MOST_ENTRIES {
                return Err(
                    format!("its folder holds over {MOST_ENTRIES} files and folders").into()
                );
            }
            if store.is_directory(&path).await? { folders.push(path) } else { files.push(path) }
        }
    }
    Ok(files)
}

/// A missing file is left for the bank's report to name.
async fn fetch(
    store: &dyn ErasedAssetReader,
    folder: &Path,
    name: String,
) -> Result<Option<(String, Vec<u8>)>, AssetReaderError> {
    let (path, mut bytes) = (folder.join(&name), Vec::new());
    match store.read(&path).await {
        Err(AssetReaderError::NotFound(_)) => return Ok(None),
        reader => reader?.read_to_end(&mut bytes).await?,
    };
    Ok(Some((name, bytes)))
}

pub(crate) fn add_loader(app: &mut App) {
    let server = app.world().resource::<AssetServer>().clone();
    let extensions = unclaimed(&server, &["toml"]).chain(["bank.toml"]).collect();
    app.init_asset::<BankAsset>()
        .register_asset_reflect::<BankAsset>()
        .register_asset_loader(SoundFileLoader::new(&server))
        .register_asset_loader(BankLoader { server, extensions });
}
