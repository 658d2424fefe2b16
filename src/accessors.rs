//! Macros for the plain methods of a struct with private fields.

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident($value:ident: $type:ty) => $($field:ident).+ = $stored:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(mut self, $value: $type) -> Self {
            self.$($field).+ = $stored;
            self
        }
    )*};
}

macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $type:ty = $($field:ident).+;)*) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> $type {
            self.$($field).+
        }
    )*};
}

pub(crate) use {getters, setters};
