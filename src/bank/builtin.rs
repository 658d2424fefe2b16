//! The takes in `sounds/` and `sound-sets/`, compiled in.
//!
//! Each folder is a static of its own, so that the linker drops the sets that a game never calls.

use super::label::UNNAMED_SURFACE;
use super::{Bank, BankBuilder, Condition, Layer, Take, TakeLabel};
use crate::{EventKind, Surface};

// The generator writes mono 16-bit WAV with the plain header, so no decoder is needed.
const HEADER_BYTES: usize = 44;
const RATE_HZ: u32 = 48_000;

// Every take is equally loud, and a layer should colour a step without hiding its surface.
const WET_GAIN_DB: f32 = -8.0;
const FOLIAGE_GAIN_DB: f32 = -4.0;

struct Folder {
    surface: Surface,
    files: &'static [(EventKind, &'static [u8])],
}

macro_rules! folder {
    ($surface:expr, $path:expr, $($kind:ident $stem:literal [$($number:literal)*])*) => {{
        static FOLDER: Folder = Folder {
            surface: $surface,
            files: &[$($((
                EventKind::$kind,
                include_bytes!(concat!("../../", $path, "/", $stem, "_", $number, ".wav")),
            ),)*)*],
        };
        &FOLDER
    }};
}

macro_rules! boots {
    ($surface:literal) => {
        boots!($surface, Scuff "scuff" [1 2])
    };
    ($surface:literal, $($more:tt)*) => {
        folder!(
            Surface::named($surface), concat!("sounds/", $surface),
            Step "step" [1 2 3 4 5 6] Landing "land" [1 2] Impact "impact" [1] $($more)*
        )
    };
}

macro_rules! set {
    ($set:literal) => {
        set!($set, "concrete" "wood" "carpet" "metal" "dirt" "gravel" "grass")
    };
    ($set:literal, $($surface:literal)*) => {
        &[$(folder!(
            Surface::named($surface), concat!("sound-sets/", $set, "/", $surface),
            Step "step" [1 2 3 4] Landing "land" [1] Scuff "scuff" [1]
        )),*]
    };
}

static BOOTS: &[&Folder] = &[
    boots!("concrete"),
    boots!("tile"),
    boots!("wood"),
    boots!("metal"),
    boots!("dirt"),
    boots!("gravel"),
    boots!("grass"),
    boots!("carpet"),
    boots!("ladder",),
];
static BAREFOOT: &[&Folder] = set!("barefoot");
static HOOVES: &[&Folder] = set!("hooves");
/// Surfaces whose own sound covers that of the foot, so that every set shares them.
static ANY_FOOT: &[&Folder] = &[
    boots!("grate"),
    boots!("vent"),
    boots!("sand"),
    boots!("snow"),
    boots!("mud"),
    boots!("water"),
    boots!("wade", Stroke "stroke" [1 2 3 4]),
];
static WET: &Folder = folder!(UNNAMED_SURFACE, "sound-sets/wet", Step "step" [1 2 3 4]);
static FOLIAGE: &Folder = folder!(UNNAMED_SURFACE, "sound-sets/foliage", Step "step" [1 2 3 4]);

impl Bank {
    /// Boots on each of [`Surface::BUILT_IN`], with concrete as the default.
    ///
    /// A surface has six steps, two landings, an impact and, but for ladder and wade, two scuffs.
    /// Wade has four swimming strokes. The [layers](Self::layers) are `wet` and `foliage`.
    ///
    /// Each call unpacks the samples anew; clone the bank to share them.
    pub fn builtin() -> Self {
        with_layers(unpack(BOOTS.iter().chain(ANY_FOOT)).finish(Surface::CONCRETE))
    }

    /// Bare feet, for every surface and with the layers of [`builtin`](Self::builtin).
    ///
    /// Concrete, wood, carpet, metal, dirt, gravel and grass have four steps, a landing and a scuff.
    /// Tile sounds like concrete and a ladder like wood. The rest have the takes of boots.
    pub fn barefoot() -> Self {
        set_of(BAREFOOT)
    }

    /// Hooves, one to a take, with the same surfaces and layers as [`barefoot`](Self::barefoot).
    pub fn hooves() -> Self {
        set_of(HOOVES)
    }
}

fn set_of(own: &[&Folder]) -> Bank {
    let builder = unpack(own.iter().chain(ANY_FOOT))
        .parent(Surface::TILE, Surface::CONCRETE)
        .parent(Surface::LADDER, Surface::WOOD)
        // So that a horse borrows no boots from the engine's bank on a game's own surfaces.
        .default_surface(Surface::CONCRETE);
    with_layers(builder.finish(Surface::CONCRETE))
}

fn with_layers(bank: Bank) -> Bank {
    let layers = [
        ("wet", WET, Condition::Wet, WET_GAIN_DB),
        ("foliage", FOLIAGE, Condition::Foliage, FOLIAGE_GAIN_DB),
    ];
    layers.into_iter().fold(bank, |bank, (name, folder, condition, gain_db)| {
        let layer = Layer::new(name, unpack([&folder]).finish(UNNAMED_SURFACE));
        let layer = layer.with_condition(condition).with_gain_db(gain_db);
        bank.with_layer(layer.expect("the gain is in range")).expect("the layer has steps")
    })
}

fn unpack<'a>(folders: impl IntoIterator<Item = &'a &'a Folder>) -> BankBuilder {
    let mut builder = Bank::builder();
    for Folder { surface, files } in folders {
        for &(kind, file) in *files {
            let (pcm, _) = file[HEADER_BYTES..].as_chunks();
            let samples = pcm.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32_768.0);
            builder.push(TakeLabel::new(*surface).with_kind(kind), Take::new(samples, RATE_HZ));
        }
    }
    builder
}
