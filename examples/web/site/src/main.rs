//! Builds the playground into `dist`, and serves that to this computer.

mod build;
mod serve;

use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: cargo site build, or cargo site serve [PORT]";
const DEFAULT_PORT: u16 = 8080;

type Result<T> = std::result::Result<T, String>;

/// For `map_err`: names the file that an error is about.
fn about<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

fn run(args: &[&str]) -> Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("site is in no folder")?;
    let dist = web.join("dist");
    match args {
        ["build"] => build::build(web, &dist),
        ["serve"] => serve::serve(&dist, DEFAULT_PORT),
        ["serve", port] => {
            let port = port.parse().map_err(|_| format!("`{port}` is not a port from 0 to 65535"));
            serve::serve(&dist, port?)
        }
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let Err(cause) = run(&args.iter().map(String::as_str).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("site: {cause}");
    ExitCode::FAILURE
}
