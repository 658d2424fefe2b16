//! `cargo site build`: the page, the module and the sounds, in one folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::{Result, about};

const TARGET: &str = "wasm32-unknown-unknown";
/// Only what the level has: all sixteen surfaces would more than fill its 6 MB.
const FLOORS: [&str; 6] = ["carpet", "concrete", "grass", "gravel", "metal", "wood"];
const SETS: [(&str, &str); 3] =
    [("boots", "sounds"), ("barefoot", "sound-sets/barefoot"), ("hooves", "sound-sets/hooves")];
const IN_EVERY_SET: [&str; 3] = ["sounds/water", "sounds/wade", "sound-sets/wet"];

pub fn build(web: &Path, dist: &Path) -> Result<()> {
    let module = compile(web)?;
    if dist.exists() {
        fs::remove_dir_all(dist).map_err(about(dist))?;
    }
    copy_folder(&web.join("page"), dist)?;
    fs::copy(&module, dist.join("footpace/footpace.wasm")).map_err(about(&module))?;
    for (name, folder) in SETS {
        let floors = FLOORS.iter().map(|floor| format!("{folder}/{floor}"));
        let mut paths = Vec::new();
        for folder in floors.chain(IN_EVERY_SET.map(String::from)) {
            let files = copy_folder(&web.join("../..").join(&folder), &dist.join(&folder))?;
            paths.extend(files.iter().map(|file| format!("{folder}/{file}")));
        }
        // A static host lists no folders.
        let list = dist.join(format!("sounds/{name}.txt"));
        fs::write(&list, paths.join("\n")).map_err(about(&list))?;
    }
    println!("built {}", dist.display());
    Ok(())
}

fn compile(web: &Path) -> Result<PathBuf> {
    let target_dir = env::var_os("CARGO_TARGET_DIR").map_or(web.join("target"), PathBuf::from);
    let target_dir = std::path::absolute(&target_dir).map_err(about(&target_dir))?;
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--target", TARGET, "--target-dir"])
        .arg(&target_dir)
        .current_dir(web)
        .status()
        .map_err(|error| format!("cannot run cargo: {error}"))?;
    if !status.success() {
        return Err(format!("the module did not compile; it needs `rustup target add {TARGET}`"));
    }
    Ok(target_dir.join(TARGET).join("release/footpace_web.wasm"))
}

/// Gives the names of the files that are directly in it, in order.
fn copy_folder(from: &Path, to: &Path) -> Result<Vec<String>> {
    fs::create_dir_all(to).map_err(about(to))?;
    let mut files = Vec::new();
    for entry in fs::read_dir(from).map_err(about(from))? {
        let name = entry.map_err(about(from))?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        if from.is_dir() {
            copy_folder(&from, &to)?;
        } else {
            fs::copy(&from, &to).map_err(about(&from))?;
            files.push(name.to_string_lossy().into_owned());
        }
    }
    files.sort();
    Ok(files)
}
