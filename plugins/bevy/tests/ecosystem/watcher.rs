use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

#[test]
fn saving_a_rules_file_or_a_take_reloads_it() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    std::fs::create_dir(folder.path().join("steps")).unwrap();
    save("hero.rules.toml", b"preset = 'natural'");
    save("steps/bank.toml", b"");
    save("steps/wood.wav", include_bytes!("../../../../sounds/wood/step_1.wav"));
    let file_path = folder.path().to_string_lossy().into();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(true), ..default() };
    let mut game = Game::with((assets, FootpacePlugin::default().silent()));
    let (rules, bank): (Handle<RulesAsset>, Handle<BankAsset>) =
        (game.world().load_asset("hero.rules.toml"), game.world().load_asset("steps/bank.toml"));
    game.runner(5.0, FootstepRules::from(rules.clone()));

    let samples = |world: &World| {
        Some(world.resource::<Assets<BankAsset>>().get(&bank)?.takes().next()?.1.to_vec())
    };
    let is_natural =
        |world: &World| Some(world.resource::<Assets<RulesAsset>>().get(&rules)?.0.natural_rules());
    game.run_until(|world| samples(world).is_some() && is_natural(world).is_some());
    assert_strides(&game.run(3.0), cadence_s(5.0), 0.002);
    let before = samples(game.world());

    save("hero.rules.toml", b"preset = 'consistent'");
    save("steps/wood.wav", include_bytes!("../../../../sounds/snow/step_1.wav"));
    game.run_until(|world| samples(world) != before && is_natural(world) == Some(false));
    assert_strides(&game.run(3.0), 0.4, 0.002);
}
