use std::path::Path;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{AssetLoadFailedEvent, LoadState};
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

/// A game whose assets are in memory. Its asset server comes after the plugin.
fn with_files<M>(plugin: impl bevy::app::Plugins<M>) -> (Game, Dir) {
    let files = Dir::default();
    let reader = MemoryAssetReader { root: files.clone() };
    let source = move |app: &mut App| {
        let reader = reader.clone();
        let source = AssetSourceBuilder::new(move || Box::new(reader.clone()));
        app.register_asset_source(AssetSourceId::Default, source);
    };
    (Game::with((source, plugin, AssetPlugin::default())), files)
}

fn server(game: &Game) -> AssetServer {
    game.world().resource::<AssetServer>().clone()
}

fn load<A: Asset>(game: &mut Game, path: &'static str) -> Handle<A> {
    let (server, handle) = (server(game), server(game).load(path));
    game.run_until(|_| {
        matches!(server.load_state(&handle), LoadState::Loaded | LoadState::Failed(_))
    });
    handle
}

fn reload<A: Asset>(game: &mut Game, path: &'static str) {
    game.world_mut().resource_mut::<Messages<AssetEvent<A>>>().clear();
    server(game).reload(path);
    game.run_until(|world| {
        let news = world.resource::<Messages<AssetEvent<A>>>();
        news.iter_current_update_messages().any(|it| matches!(it, AssetEvent::Modified { .. }))
    });
}

/// Waits for Bevy to log an error that names the file and this cause.
fn fail_to_reload<A: Asset>(game: &mut Game, path: &'static str, cause: &str) {
    server(game).reload(path);
    game.run_until(|world| {
        let mut failures = world.resource_mut::<Messages<AssetLoadFailedEvent<A>>>();
        let mut errors = failures.drain().map(|failure| failure.error.to_string());
        errors.any(|error| error.contains(path) && error.contains(cause))
    });
}

#[test]
fn rules_reload_and_a_bad_file_leaves_the_last_good_ones() {
    let (mut game, files) = with_files(FootpacePlugin::default().silent());
    let write = |text: &str| files.insert_asset_text(Path::new("guard.toml"), text);
    write("preset = 'consistent'");
    let rules = load::<RulesAsset>(&mut game, "guard.toml");
    game.runner(5.0, FootstepRules::from(rules));
    assert_strides(&game.run(3.0), 0.4, 0.002);

    write("\u{feff}preset = \"natural\"\r\n");
    reload::<RulesAsset>(&mut game, "guard.toml");
    assert_strides(&game.run(3.0), cadence_s(5.0), 0.002);

    write("preset = 'consistent'");
    reload::<RulesAsset>(&mut game, "guard.toml");
    write("preset = 'natural'\nmin_gapp_ms = 1");
    fail_to_reload::<RulesAsset>(&mut game, "guard.toml", "min_gapp_ms");
    assert_strides(&game.run(3.0), 0.4, 0.002);
}

#[test]
fn no_step_comes_under_other_rules_while_a_file_loads() {
    let (mut game, files) = with_files(FootpacePlugin::default().silent());
    files.insert_asset_text(Path::new("sneak.toml"), "preset = 'consistent'");
    let rules = server(&game).load::<RulesAsset>("sneak.toml");
    let sneak = game.runner(2.0, FootstepRules::from(rules));
    game.get::<Stance>(sneak).crouch = true;
    assert_eq!(game.run(5.0), []);
}

#[test]
fn a_missing_rules_file_leaves_the_default() {
    let (mut game, _) = with_files(FootpacePlugin::default().rules(Preset::Consistent).silent());
    let rules = load::<RulesAsset>(&mut game, "missing.toml");
    game.runner(5.0, FootstepRules::from(rules));
    assert_strides(&game.run(3.0), 0.4, 0.002);
}

#[cfg(feature = "sound")]
mod banks {
    use super::*;
    use crate::plugin::speaker::speaker;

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
}
