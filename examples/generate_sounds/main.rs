//! Writes the built-in sounds: `cargo run --release --example generate_sounds -- [DIR [SEED]]`.
//!
//! A [`footfall::Footfall`] is the force that a foot puts on the ground. Each recipe in
//! [`surfaces`] drives physical models with it, and [`master`] makes the result a finished take.
//!
//! The bytes must not depend on the platform, so every transcendental function comes from `libm`,
//! never from `f64`'s own methods.

mod bubbles;
mod catalogue;
mod feet;
mod filter;
mod footfall;
mod friction;
mod master;
mod modes;
mod particles;
mod random;
mod signal;
mod styles;
mod surfaces;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use catalogue::Entry;
use footfall::Footfall;
use random::Random;

const USAGE: &str = "usage: generate_sounds [DIR [SEED]]
Writes DIR/sounds and DIR/sound-sets (default: the current folder).
SEED is any word, and gives other takes from the same recipes.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    if arguments.iter().any(|flag| flag == "-h" || flag == "--help") {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    if arguments.len() > 2 || arguments.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"))
    {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    let dir = arguments.first().map_or(Path::new("."), Path::new);
    let seed = arguments.get(1).map(|word| word.to_string_lossy()).unwrap_or_default();
    let entries = catalogue::entries();
    for entry in &entries {
        let path = dir.join(&entry.name).with_extension("wav");
        if let Err(error) = write_take(&path, entry, &seed) {
            eprintln!("{}: {error}", path.display());
            return ExitCode::FAILURE;
        }
    }
    println!("wrote {} takes under {}", entries.len(), dir.display());
    ExitCode::SUCCESS
}

fn write_take(path: &Path, entry: &Entry, seed: &str) -> Result<(), Box<dyn Error>> {
    // A seed for each take, so that editing one recipe changes no other surface.
    let mut random = Random::named(&format!("{seed}{}", entry.name));
    let footfall = Footfall::new(entry.foot, entry.style, &mut random);
    let samples = master::finish((entry.recipe)(&footfall, &mut random))?;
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
