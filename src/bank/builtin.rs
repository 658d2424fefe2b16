//! The takes in `sounds/`, compiled in.

use super::{Bank, Take, TakeLabel};
use crate::{EventKind, Surface};

// The generator writes mono 16-bit WAV with the plain header, so no decoder is needed.
const HEADER_BYTES: usize = 44;
const RATE_HZ: u32 = 48_000;

struct Files {
    surface: Surface,
    steps: &'static [&'static [u8]],
    landings: &'static [&'static [u8]],
}

macro_rules! takes {
    ($surface:literal, $stem:literal, $($number:literal)*) => {
        &[$(include_bytes!(concat!("../../sounds/", $surface, "/", $stem, $number, ".wav"))),*]
    };
}

macro_rules! surfaces {
    ($($surface:literal)*) => {
        &[$(Files {
            surface: Surface::named($surface),
            steps: takes!($surface, "step_", 1 2 3 4 5 6),
            landings: takes!($surface, "land_", 1 2),
        }),*]
    };
}

static FILES: &[Files] = surfaces!(
    "concrete" "tile" "wood" "metal" "grate" "vent" "dirt" "gravel"
    "grass" "sand" "snow" "mud" "carpet" "water" "wade" "ladder"
);

impl Bank {
    /// Six steps and two landings for each of [`Surface::BUILT_IN`], with concrete as the default.
    ///
    /// Each call unpacks the samples anew; clone the bank to share them.
    pub fn builtin() -> Self {
        let mut builder = Self::builder();
        for Files { surface, steps, landings } in FILES {
            for (kind, files) in [(EventKind::Step, steps), (EventKind::Landing, landings)] {
                for file in *files {
                    builder.push(TakeLabel::new(*surface).with_kind(kind), unpack(file));
                }
            }
        }
        builder.finish(Surface::CONCRETE)
    }
}

fn unpack(file: &[u8]) -> Take {
    let (samples, _) = file[HEADER_BYTES..].as_chunks();
    Take::new(samples.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32_768.0), RATE_HZ)
}
