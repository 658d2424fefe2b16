use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// A folder to run `footpace` in.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn piping(&self, input: &str, arguments: &str) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // A run that fails stops reading.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap()
        })
    }

    #[track_caller]
    pub fn prints(&self, arguments: &str) -> String {
        let output = self.piping("", arguments);
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
        text(&output.stdout).into()
    }

    /// The one line that a failed run prints.
    #[track_caller]
    pub fn refuses(&self, arguments: &str) -> String {
        let output = self.piping("", arguments);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        assert_eq!((text(&output.stdout), text(&output.stderr).lines().count()), ("", 1));
        text(&output.stderr).trim_end().into()
    }
}

pub fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
