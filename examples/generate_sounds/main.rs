//! Writes the built-in sound bank: `cargo run --release --example generate_sounds -- [DIR]`.
//!
//! A [`footfall::Footfall`] is the force that a foot puts on the ground. Each recipe in
//! [`surfaces`] drives physical models with it, and [`master`] makes the result a finished take.
//!
//! The bytes must not depend on the platform, so every transcendental function comes from `libm`,
//! never from `f64`'s own methods.

mod bubbles;
mod filter;
mod footfall;
mod friction;
mod master;
mod modes;
mod particles;
mod random;
mod signal;
mod surfaces;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use footfall::{Footfall, LANDINGS, STEPS};
use random::Random;
use surfaces::{Recipe, SURFACES};

const USAGE: &str = "usage: generate_sounds [DIR]   (default: sounds)";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let bank_dir = match arguments.as_slice() {
        [] => PathBuf::from("sounds"),
        [flag] if flag == "-h" || flag == "--help" => {
            println!("{USAGE}");
            return ExitCode::SUCCESS;
        }
        [dir] if !dir.as_encoded_bytes().starts_with(b"-") => PathBuf::from(dir),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    for (surface, recipe) in SURFACES {
        for (kind, styles) in [("step", STEPS.as_slice()), ("land", LANDINGS.as_slice())] {
            for (index, style) in styles.iter().enumerate() {
                let take = format!("{kind}_{}", index + 1);
                // A seed for each take, so that editing one recipe changes no other file.
                let mut random = Random::named(&format!("{surface}/{take}"));
                let footfall = Footfall::new(style, &mut random);
                let path = bank_dir.join(surface).join(take).with_extension("wav");
                if let Err(error) = write_take(&path, recipe, &footfall, &mut random) {
                    eprintln!("{}: {error}", path.display());
                    return ExitCode::FAILURE;
                }
            }
        }
    }
    let takes = SURFACES.len() * (STEPS.len() + LANDINGS.len());
    println!("wrote {takes} takes to {}", bank_dir.display());
    ExitCode::SUCCESS
}

fn write_take(
    path: &Path,
    recipe: Recipe,
    footfall: &Footfall,
    random: &mut Random,
) -> Result<(), Box<dyn Error>> {
    let samples = master::finish(recipe(footfall, random))?;
    if let Some(surface_dir) = path.parent() {
        std::fs::create_dir_all(surface_dir)?;
    }
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: signal::RATE_HZ as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, format)?;
    for sample in samples {
        writer.write_sample(sample)?;
    }
    Ok(writer.finalize()?)
}
