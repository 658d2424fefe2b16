//! Derives the built-in binaural decoder from the KEMAR measurements of Bill Gardner and Keith
//! Martin, © 1994 MIT Media Laboratory. Debian's `libmysofa1` has them:
//!
//! ```sh
//! cargo run --release --features sofa --example derive_decoder -- \
//!     /usr/share/libmysofa/MIT_KEMAR_normal_pinna.sofa src/engine/hrtf/kemar.bin
//! ```
//!
//! The fit removes the change of tone that all directions share, a peak of 20 dB at 2.5 kHz. That
//! comes from the measuring loudspeaker and the dummy's ear canal, and a player in headphones has
//! an ear canal already. It also evens out the level between directions, since in a game loudness
//! tells of distance.

// The file's layout is private to the library, so this shares its source.
#[path = "../src/engine/hrtf"]
mod hrtf {
    mod ambisonics;
    mod fit;
    pub mod sofa;
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, input, output] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: derive_decoder FILE.sofa DECODER.bin".into());
    };
    let filters = hrtf::sofa::decoder(&std::fs::read(input)?)?;
    let bytes = filters.as_flattened().as_flattened().iter().flat_map(|gain| gain.to_le_bytes());
    Ok(std::fs::write(output, bytes.collect::<Vec<_>>())?)
}
