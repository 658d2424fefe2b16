use std::path::Path;

use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceId};
use bevy::asset::{AssetLoadFailedEvent, LoadState};
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

/// A game whose assets are in memory. Its asset server comes after the plugin.
pub fn with_files<M>(plugin: impl bevy::app::Plugins<M>) -> (Game, Dir) {
    let files = Dir::default();
    let reader = MemoryAssetReader { root: files.clone() };
    let source = move |app: &mut App| {
        let reader = reader.clone();
        let source = AssetSourceBuilder::new(move || Box::new(reader.clone()));
        app.register_asset_source(AssetSourceId::Default, source);
    };
    (Game::with((source, plugin, AssetPlugin::default())), files)
}

pub fn server(game: &Game) -> AssetServer {
    game.world().resource::<AssetServer>().clone()
}

pub fn load<A: Asset>(game: &mut Game, path: &'static str) -> Handle<A> {
    let (server, handle) = (server(game), server(game).load(path));
    game.run_until(|_| {
        matches!(server.load_state(&handle), LoadState::Loaded | LoadState::Failed(_))
    });
    handle
}

pub fn reload<A: Asset>(game: &mut Game, path: &'static str) {
    game.world_mut().resource_mut::<Messages<AssetEvent<A>>>().clear();
    server(game).reload(path);
    game.run_until(|world| {
        let news = world.resource::<Messages<AssetEvent<A>>>();
        news.iter_current_update_messages().any(|it| matches!(it, AssetEvent::Modified { .. }))
    });
}

/// Waits for Bevy to log an error that names the file and this cause.
pub fn fail_to_reload<A: Asset>(game: &mut Game, path: &'static str, cause: &str) {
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

#[test]
fn a_file_that_names_no_preset_is_named() {
    let (mut game, files) = with_files(FootpacePlugin::default().silent());
    files.insert_asset_text(Path::new("meant.toml"), "preset = 'consistent'");
    files.insert_asset_text(Path::new("guard.toml"), "# preset = 'natural'\nminimum_gap_ms = 100");
    load::<RulesAsset>(&mut game, "meant.toml");
    load::<RulesAsset>(&mut game, "guard.toml");
    game.assert_mistakes(&["guard.toml names no preset"]);
}
