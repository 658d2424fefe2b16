//! The plugin with real controllers, Firewheel's real graph, real rigs, scenes and a file watcher. No test opens a device.
//!
//! It belongs to the package in `ecosystem`.

mod ecosystem {
    mod controllers;
    mod driver;
    mod firewheel;
    mod rigs;
    mod scenes;
    mod watcher;
}
mod support;
