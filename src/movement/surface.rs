use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

/// What a foot lands on: one of the built-in names, or any name of the game's own.
///
/// The name is held inline, so a surface is `Copy`, needs no registry, and means the same on a
/// client and a server. Names ignore ASCII letter case and surrounding spaces.
///
/// ```
/// use footpace::Surface;
///
/// const ICE: Surface = Surface::named("ice");
/// assert_eq!(Surface::new(" Ice")?, ICE);
/// # Ok::<(), footpace::InvalidSurface>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(into = "String")]
pub struct Surface {
    bytes: [u8; MAX_NAME_BYTES],
    len: u8,
}

const MAX_NAME_BYTES: usize = 63;

/// Why a name cannot be a [`Surface`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidSurface {
    /// It is empty, or only spaces.
    #[error("a surface's name cannot be empty")]
    Empty,
    /// It is longer than 63 bytes.
    #[error("a surface's name can be at most {MAX_NAME_BYTES} bytes long")]
    TooLong,
    /// It holds a line break or another control character.
    #[error("a surface's name cannot hold a control character")]
    ControlCharacter,
}

macro_rules! built_in_surfaces {
    ($($constant:ident = $name:literal),*) => {
        $(
            #[doc = concat!("`", $name, "`")]
            pub const $constant: Self = Self::named($name);
        )*
        /// The surfaces that have built-in sounds.
        pub const BUILT_IN: &[Self] = &[$(Self::$constant),*];
    };
}

impl Surface {
    built_in_surfaces!(
        CONCRETE = "concrete",
        TILE = "tile",
        WOOD = "wood",
        METAL = "metal",
        GRATE = "grate",
        VENT = "vent",
        DIRT = "dirt",
        GRAVEL = "gravel",
        GRASS = "grass",
        SAND = "sand",
        SNOW = "snow",
        MUD = "mud",
        CARPET = "carpet",
        WATER = "water",
        WADE = "wade",
        LADDER = "ladder"
    );

    /// The surface with this name, of 1 to 63 bytes.
    pub const fn new(name: &str) -> Result<Self, InvalidSurface> {
        let name = name.trim_ascii().as_bytes();
        if name.is_empty() {
            return Err(InvalidSurface::Empty);
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(InvalidSurface::TooLong);
        }
        let mut bytes = [0; MAX_NAME_BYTES];
        let mut index = 0;
        while index < name.len() {
            if name[index].is_ascii_control() {
                return Err(InvalidSurface::ControlCharacter);
            }
            bytes[index] = name[index].to_ascii_lowercase();
            index += 1;
        }
        Ok(Self { bytes, len: name.len() as u8 })
    }

    /// [`Surface::new`] for constants.
    ///
    /// # Panics
    ///
    /// If the name is invalid; in a constant, that is a compile error.
    pub const fn named(name: &'static str) -> Self {
        match Self::new(name) {
            Ok(surface) => surface,
            Err(_) => panic!("a surface's name is 1 to 63 bytes, with no control characters"),
        }
    }

    /// The name, in lower case.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }

    #[cfg(feature = "engine")]
    pub(crate) fn is_water(self) -> bool {
        self == Self::WATER || self == Self::WADE
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::CONCRETE
    }
}

impl FromStr for Surface {
    type Err = InvalidSurface;
    fn from_str(name: &str) -> Result<Self, InvalidSurface> {
        Self::new(name)
    }
}

impl TryFrom<String> for Surface {
    type Error = InvalidSurface;
    fn try_from(name: String) -> Result<Self, InvalidSurface> {
        Self::new(&name)
    }
}

/// With no `String`, so that an audio thread can read an event.
impl<'de> Deserialize<'de> for Surface {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Name;

        impl de::Visitor<'_> for Name {
            type Value = Surface;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Surface, E> {
                Surface::new(name).map_err(E::custom)
            }

            fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Surface, E> {
                self.visit_str(str::from_utf8(name).map_err(E::custom)?)
            }
        }

        deserializer.deserialize_string(Name)
    }
}

impl From<Surface> for String {
    fn from(surface: Surface) -> Self {
        surface.name().to_owned()
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Surface({:?})", self.name())
    }
}
