//! The plugin with real controllers, Firewheel's real graph, scenes and a file watcher. No test opens a device.

mod controllers;
mod driver;
mod firewheel;
#[expect(dead_code)]
#[path = "../../../tests/plugin/game.rs"]
mod game;
#[expect(dead_code)]
#[path = "../../../tests/plugin/level.rs"]
mod level;
mod scenes;
mod watcher;
