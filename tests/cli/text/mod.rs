//! The commands that print text, and the INPUT and RULES arguments that all commands share.

mod commands;
mod failures;

use std::io::Write;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

const VERSION_1: &str = include_str!("../../fixtures/trace-v1.csv");

/// A folder to run `footpace` in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_footpace"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn piping(&self, input: &str, arguments: &str) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        std::thread::scope(|scope| {
            // A run that fails stops reading.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap()
        })
    }

    #[track_caller]
    fn prints(&self, arguments: &str) -> String {
        let output = self.piping("", arguments);
        assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
        text(&output.stdout).into()
    }

    /// The one line that a failed run prints.
    #[track_caller]
    fn refuses(&self, arguments: &str) -> String {
        let output = self.piping("", arguments);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        assert_eq!((text(&output.stdout), text(&output.stderr).lines().count()), ("", 1));
        text(&output.stderr).trim_end().into()
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

/// A metric trace with a step in every row.
fn long_run(rows: u32) -> String {
    (0..rows).fold("time,vx\n".into(), |text: String, row| text + &format!("{row},5\n"))
}
