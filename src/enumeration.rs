//! Macros that give an enum one place for its list, its names and its predicates.

/// Declares an enum with `ALL` and `name`. A public one is saved under those names, and by
/// position in binary formats, so its new variants go at the end.
macro_rules! enumeration {
    ($(#[$meta:meta])* pub enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident $name:literal,)*
    }) => {
        enumeration! {
            @any $(#[$meta])* #[derive(Hash, serde::Serialize, serde::Deserialize)] #[non_exhaustive]
            pub enum $enum { $($(#[$variant_meta])* #[serde(rename = $name)] $variant $name,)* }
        }
    };
    ($(@any)? $(#[$meta:meta])* $vis:vis enum $enum:ident {
        $($(#[$variant_meta:meta])* $variant:ident $name:literal,)*
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $(#[$meta])*
        $vis enum $enum { $($(#[$variant_meta])* $variant,)* }

        impl $enum {
            /// Every variant, in order. Later releases may add more.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that files use, one of:
            $(#[doc = concat!("`", $name, "`")])*
            #[allow(dead_code, reason = "some private enums need only their list")]
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }
    };
}

/// Declares predicates that name every variant, so that a new one does not compile until each has
/// an answer for it. Use these in place of `==` and `matches!`.
macro_rules! predicates {
    ($enum:ident { $($(#[$meta:meta])* $name:ident: $($yes:ident)|+, not $($no:ident)|+;)* }) => {
        impl $enum {$(
            $(#[$meta])*
            #[inline]
            pub(crate) fn $name(self) -> bool {
                match self { $(Self::$yes)|+ => true, $(Self::$no)|+ => false }
            }
        )*}
    };
}

pub(crate) use {enumeration, predicates};
