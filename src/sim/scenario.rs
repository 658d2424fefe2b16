use std::path::Path;
use std::sync::Arc;

use super::built_in::BUILT_IN;
use super::format::ScenarioFile;
use super::playback::Plan;
use crate::file::{FileError, read_text};
use crate::movement::{Frame, World};

/// Scripted play by one or more characters: a built-in one, or a TOML script of your own.
///
/// The format is described in `docs/scenarios.md`. Cloning is cheap.
///
/// ```
/// let script = r#"script = [{ ms = 300, keys = "forward crouch" }]"#;
/// assert_eq!(footpace::sim::Scenario::from_toml(script)?.frames().count(), 20);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    name: Arc<str>,
    listen_for: Arc<str>,
    toml: Arc<str>,
    level: Option<Arc<str>>,
    listener: Option<[f32; 4]>,
    plan: Arc<Plan>,
}

impl Scenario {
    /// Every built-in scenario. Later releases may add more, and may retime these.
    pub fn all() -> Vec<Self> {
        BUILT_IN.iter().map(Self::built_in).collect()
    }

    /// The built-in scenario with this name, in any letter case.
    ///
    /// ```
    /// let scenario = footpace::sim::Scenario::named("crouch-walk").unwrap();
    /// assert!(scenario.frames().all(|(_, frame)| frame.get_crouch()));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(Self::built_in)
    }

    /// Reads a script. Unless it has a `name`, it is called `scenario`.
    pub fn from_toml(text: &str) -> Result<Self, FileError> {
        Self::parse(text, "scenario")
    }

    /// Reads a script from a file. Unless it has a `name`, it is called after the file.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(&read_text(path)?, &stem).map_err(|error| error.in_file(path))
    }

    /// Its name, such as `crouch-walk`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One sentence on what to listen for. It is empty if the script gives none.
    pub fn listen_for(&self) -> &str {
        &self.listen_for
    }

    /// The script as it was written, to copy and change.
    pub fn toml(&self) -> &str {
        &self.toml
    }

    /// The characters that the script gives sounds of their own, with the name or folder as it is written.
    pub fn sounds(&self) -> impl Iterator<Item = (u64, &str)> {
        self.plan.sounds()
    }

    /// The level that it takes place in, as it is written: a file, or `house` for the command's own.
    pub fn level(&self) -> Option<&str> {
        self.level.as_deref()
    }

    /// The point that it is meant to be heard from, and the yaw there in degrees.
    pub fn listener(&self) -> Option<([f32; 3], f32)> {
        self.listener.map(|[x, y, z, yaw_degrees]| ([x, y, z], yaw_degrees))
    }

    /// The world that its frames are in.
    pub fn world(&self) -> World {
        World::SOURCE
    }

    /// Each character's number and frame, tick by tick, simulated as they are asked for.
    ///
    /// Characters count from 0. Time goes back only where a new round starts, as at a level restart.
    pub fn frames(&self) -> impl Iterator<Item = (u64, Frame)> + Send + Sync + use<> {
        Arc::clone(&self.plan).frames()
    }

    fn built_in((name, text): &(&str, &str)) -> Self {
        Self::parse(text, name).expect("the tests read every built-in scenario")
    }

    fn parse(text: &str, default_name: &str) -> Result<Self, FileError> {
        let file = ScenarioFile::parse(text)?;
        Ok(Self {
            name: file.name.as_deref().unwrap_or(default_name).into(),
            listen_for: file.listen_for.as_deref().unwrap_or_default().into(),
            toml: text.into(),
            level: file.level.as_deref().map(Into::into),
            listener: file.listener,
            plan: Arc::new(file.plan(text)?),
        })
    }
}
