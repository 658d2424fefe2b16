use std::path::Path;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader,
};
use bevy::asset::processor::{AssetProcessor, FileTransactionLogFactory};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use bevy_footpace::footpace::bank::{Bank, LoadOptions};
use bevy_footpace::prelude::*;

use super::assets::*;
use super::speaker::speaker;
use crate::support::game::*;

fn click_wav(height: f32) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut wav = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..480).for_each(|at| wav.write_sample(if at == 0 { height } else { 0.0 }).unwrap());
    wav.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn a_bank_reloads_and_a_bad_file_leaves_the_last_good_one() {
    let (mut game, files) = with_files(speaker(FootpacePlugin::default()));
    let write = |path: &str, bytes: Vec<u8>| files.insert_asset(Path::new(path), bytes);
    write("steps/bank.toml", Vec::new());
    write("steps/concrete/1.wav", click_wav(0.5));
    let bank = load::<BankAsset>(&mut game, "steps/bank.toml");
    game.runner(5.0, (LocalFootsteps, FootstepSounds::Asset(bank)));
    assert!(game.next_click().left > 0.0);

    write("steps/concrete/1.wav", click_wav(-0.5));
    reload::<BankAsset>(&mut game, "steps/bank.toml");
    assert!(game.next_click().left < 0.0);

    // Bevy tries a failed load a second time, so the folder must never be good in between.
    write("steps/bank.toml", b"colour = 1".to_vec());
    write("steps/concrete/1.wav", click_wav(0.5));
    fail_to_reload::<BankAsset>(&mut game, "steps/bank.toml", "colour");
    write("steps/concrete/1.wav", b"RIFF".to_vec());
    write("steps/bank.toml", Vec::new());
    fail_to_reload::<BankAsset>(&mut game, "steps/bank.toml", "concrete/1.wav");
    game.run(1.0);
    // The tape may begin with the faint tail of an earlier click.
    let clicks: Vec<_> = game.clicks().into_iter().filter(|it| it.left.abs() > 0.01).collect();
    assert!(!clicks.is_empty() && clicks.iter().all(|click| click.left < 0.0), "{clicks:?}");
    assert!(game.next_click().left < 0.0);
}

#[test]
fn a_folder_may_name_its_surface() {
    let (mut game, files) = with_files(FootpacePlugin::default().silent());
    files.insert_asset_text(Path::new("gravel/bank.toml"), "");
    files.insert_asset(Path::new("gravel/1.wav"), click_wav(0.5));
    let bank = load::<BankAsset>(&mut game, "gravel/bank.toml");
    let bank = game.world().resource::<Assets<BankAsset>>().get(&bank).unwrap();
    let surfaces: Vec<_> = bank.takes().map(|(label, ..)| label.surface()).collect();
    assert_eq!(surfaces, [Surface::GRAVEL]);
}

/// Lists as the web does, which is nothing, or as Android does, which is no subfolder.
struct Platform(MemoryAssetReader, bool);

impl AssetReader for Platform {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read(path).await
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        self.0.read_meta(path).await
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        let (all, lists_files) = (self.0.read_directory(path).await?, self.1);
        Ok(Box::new(all.filter(move |it| lists_files && it.extension().is_some())))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

fn surfaces_in(game: &mut Game, path: &'static str) -> Vec<Surface> {
    let bank = load::<BankAsset>(game, path);
    let bank = game.world().resource::<Assets<BankAsset>>().get(&bank);
    let mut surfaces: Vec<_> =
        bank.expect(path).takes().map(|(label, ..)| label.surface()).collect();
    surfaces.sort_by_key(|it| it.to_string());
    surfaces
}

#[test]
fn where_folders_cannot_be_listed_the_named_files_load() {
    let sounds = [("gravel/1.wav", 0.5), ("gravel/2.WAV", -0.5), ("wood_1.wav", 0.4)]
        .map(|(name, height)| (name, click_wav(height)));
    let printed =
        Bank::load_files(sounds.clone(), &LoadOptions::default()).unwrap().1.manifest().to_owned();
    let typed = r"[[takes]]
        files = ['./gravel/1.wav', 'gravel\2.WAV', 'wood_1.wav', 'missing.wav', '../secret.wav']";
    for (lists_files, manifest) in
        [(false, &*printed), (true, &printed), (false, typed), (true, typed)]
    {
        let files = Dir::default();
        files.insert_asset_text(Path::new("steps/bank.toml"), manifest);
        files.insert_asset_text(Path::new("bare/bank.toml"), "");
        for (name, bytes) in sounds.clone() {
            files.insert_asset(&Path::new("steps").join(name), bytes);
        }
        let source = move |app: &mut App| {
            let root = files.clone();
            let reader = move || {
                Box::new(Platform(MemoryAssetReader { root: root.clone() }, lists_files)) as _
            };
            app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
        };
        let mut game =
            Game::with((source, AssetPlugin::default(), FootpacePlugin::default().silent()));
        assert_eq!(
            surfaces_in(&mut game, "steps/bank.toml"),
            [Surface::GRAVEL, Surface::GRAVEL, Surface::WOOD]
        );
        let _bare = load::<BankAsset>(&mut game, "bare/bank.toml");
        fail_to_reload::<BankAsset>(&mut game, "bare/bank.toml", "--manifest");
    }
}

#[test]
fn a_bank_and_rules_come_through_the_asset_processor() {
    /// A game's own claim to WAV files, made before the plugin's.
    #[derive(Asset, TypePath)]
    struct Music;
    #[derive(TypePath)]
    struct MusicLoader;
    impl bevy::asset::AssetLoader for MusicLoader {
        type Asset = Music;
        type Settings = ();
        type Error = BevyError;
        async fn load(
            &self,
            _: &mut dyn Reader,
            (): &(),
            _: &mut bevy::asset::LoadContext<'_>,
        ) -> Result<Music> {
            Ok(Music)
        }
        fn extensions(&self) -> &[&str] {
            &["wav"]
        }
    }

    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("steps/bank.toml", Vec::new()),
        ("steps/gravel/1.wav", click_wav(0.5)),
        ("steps/wood/1.WAV", click_wav(0.5)),
        ("snow/snow.bank.toml", Vec::new()),
        ("snow/1.wave", click_wav(0.5)),
        ("guard.rules.toml", b"preset = 'natural'".to_vec()),
    ] {
        let path = folder.path().join("assets").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    // As it is developed, and then as it is published.
    for processes in [true, false] {
        let assets = AssetPlugin {
            mode: AssetMode::Processed,
            file_path: folder.path().join("assets").display().to_string(),
            processed_file_path: folder.path().join("processed").display().to_string(),
            use_asset_processor_override: Some(processes),
            watch_for_changes_override: Some(false),
            ..default()
        };
        let file_path = folder.path().join("log");
        let own = move |app: &mut App| {
            app.init_asset::<Music>().register_asset_loader(MusicLoader);
            // Or the processor would keep its log beside the source.
            if let Some(processor) = app.world().get_resource::<AssetProcessor>() {
                let factory = FileTransactionLogFactory { file_path: file_path.clone() };
                processor.data().set_log_factory(Box::new(factory)).unwrap();
            }
        };
        let mut game = Game::with((assets, own, FootpacePlugin::default().silent()));
        assert_eq!(surfaces_in(&mut game, "steps/bank.toml"), [Surface::GRAVEL, Surface::WOOD]);
        assert_eq!(surfaces_in(&mut game, "snow/snow.bank.toml"), [Surface::SNOW]);
        let rules = load::<RulesAsset>(&mut game, "guard.rules.toml");
        let music = load::<Music>(&mut game, "steps/gravel/1.wav");
        assert!(server(&game).is_loaded(&rules) && server(&game).is_loaded(&music));
    }
}
