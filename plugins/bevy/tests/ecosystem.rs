//! The plugin with real controllers, Firewheel's real graph, scenes and a file watcher. No test opens a device.
//!
//! It belongs to the package in `ecosystem`.

mod ecosystem {
    mod controllers;
    mod driver;
    mod firewheel;
    mod scenes;
    mod watcher;
}
mod support;
