//! Bevy's asset processor leaves out any file whose extension no loader has claimed.

use bevy_asset::io::Reader;
use bevy_asset::{AssetLoader, AssetServer, AssetServerMode, LoadContext};
use bevy_reflect::TypePath;
use futures_util::FutureExt;

const SOUND_EXTENSIONS: [&str; 12] =
    ["wav", "wave", "flac", "ogg", "oga", "mp3", "WAV", "WAVE", "FLAC", "OGG", "OGA", "MP3"];

/// Those that have to be claimed. The last claim wins, so a game's own loaders keep their files.
pub(super) fn unclaimed(
    server: &AssetServer,
    extensions: &[&'static str],
) -> impl Iterator<Item = &'static str> {
    extensions.iter().copied().filter(|extension| {
        server.mode() == AssetServerMode::Processed
            && matches!(
                server.get_asset_loader_with_extension(extension).now_or_never(),
                Some(Err(_))
            )
    })
}

/// It loads nothing, since a bank reads its files as bytes.
#[derive(TypePath)]
pub(super) struct SoundFileLoader(Vec<&'static str>);

impl SoundFileLoader {
    pub fn new(server: &AssetServer) -> Self {
        Self(unclaimed(server, &SOUND_EXTENSIONS).collect())
    }
}

impl AssetLoader for SoundFileLoader {
    type Asset = ();
    type Settings = ();
    type Error = std::convert::Infallible;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }

    fn extensions(&self) -> &[&str] {
        &self.0
    }
}
