//! The head that binaural sound is heard through.

mod ambisonics;
#[cfg(feature = "sofa")]
mod fit;
#[cfg(feature = "sofa")]
mod sofa;

use std::sync::Arc;

use ambisonics::Filters;
pub(super) use ambisonics::{CHANNELS, RATE_HZ, TAPS, Tap, harmonics};

#[cfg(feature = "sofa")]
use crate::file::FileError;

/// Little-endian floats, which `examples/derive_decoder.rs` writes.
static KEMAR: &[u8; size_of::<Filters>()] = include_bytes!("kemar.bin");

/// How a head and its ears colour sound from each direction, for [binaural](crate::Spatial::Binaural) sound.
///
/// The default is derived from the measurements of a KEMAR dummy head by Bill Gardner and Keith
/// Martin, © 1994 MIT Media Laboratory. They are free to use if those authors are cited, so name
/// them in the credits of a game that offers binaural sound.
///
/// ```no_run
/// # #[cfg(feature = "sofa")] {
/// use footpace::{Engine, Hrtf, Spatial};
///
/// let builder = Engine::builder().spatial(Spatial::Binaural).hrtf(Hrtf::load_sofa("my-ears.sofa")?);
/// # }
/// # Ok::<(), footpace::FileError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Hrtf(pub(super) Arc<Filters>);

#[cfg(feature = "sofa")]
impl Hrtf {
    /// Reads a SOFA file of head-related impulse responses, at any rate, and fits a decoder to them.
    ///
    /// That takes about a second, so keep it out of the game's loop.
    pub fn load_sofa(path: impl AsRef<std::path::Path>) -> Result<Self, FileError> {
        let bytes = crate::web::refuse("file system", "give the bytes to `Hrtf::from_sofa`")
            .and_then(|()| std::fs::read(&path))
            .map_err(FileError::new);
        bytes.and_then(|bytes| Self::from_sofa(&bytes)).map_err(|it| it.in_file(path.as_ref()))
    }

    /// [`Hrtf::load_sofa`] for a file in memory.
    pub fn from_sofa(bytes: &[u8]) -> Result<Self, FileError> {
        sofa::decoder(bytes).map(|filters| Self(Arc::new(filters))).map_err(FileError::new)
    }
}

impl Default for Hrtf {
    fn default() -> Self {
        let mut filters: Filters = [Tap::default(); _];
        let gains = filters.as_flattened_mut().as_flattened_mut();
        for (gain, &bytes) in gains.iter_mut().zip(KEMAR.as_chunks().0) {
            *gain = f32::from_le_bytes(bytes);
        }
        Self(Arc::new(filters))
    }
}

impl std::fmt::Debug for Hrtf {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hrtf").finish_non_exhaustive()
    }
}
