//! Converting between a saved type and a live one.

use arrayvec::ArrayVec;

use crate::movement::cleanup::vector::Vector;
use crate::movement::{Axis, Foot, FootSet, Micros, Support, Surface, Water};
use crate::rules::{EventKind, Gait, Reason};

pub(super) trait Saved<Live> {
    fn open(self) -> Live;
    fn save(live: &Live) -> Self;
}

/// Converts both ways, naming every part: one that is added to a live type does not compile until
/// it is saved too. A part with another name in the live type is `saved: live`, and one that
/// came in a later version follows a `+`, and opens with its default.
macro_rules! convert {
    ($(struct $saved:ty = $live:ty { $($part:ident $(: $renamed:ident)?),* $(,)? $(+ $later:ident)* })*) => {$(
        impl Saved<$live> for $saved {
            fn open(self) -> $live {
                let Self { $($part $(: $renamed)?),* } = self;
                convert!(@open $live, $([$($renamed)? $part])* $(+ $later)*)
            }

            fn save(live: &$live) -> Self {
                Self { $($part: Saved::save(convert!(@part live $($renamed)? $part))),* }
            }
        }
    )*};
    (@open $live:ty, $([$name:ident $($_:ident)?])* $(+ $later:ident)*) => {{
        type Live = $live;
        Live { $($name: $name.open(),)* $($later: Default::default(),)* }
    }};
    (@part $live:ident $name:ident $($_:ident)?) => { &$live.$name };
    ($(enum $saved:ty = $live:ty { $($variant:ident),* })*) => {$(
        impl Saved<$live> for $saved {
            fn open(self) -> $live {
                match self { $(Self::$variant => <$live>::$variant),* }
            }

            fn save(live: &$live) -> Self {
                type Live = $live;
                match live { $(Live::$variant => Self::$variant),* }
            }
        }
    )*};
}

pub(super) use convert;

macro_rules! unchanged {
    ($($type:ty),*) => {$(
        impl Saved<Self> for $type {
            fn open(self) -> Self { self }
            fn save(live: &Self) -> Self { *live }
        }
    )*};
}

unchanged! { bool, u8, u64, f32, [f32; 2], [f32; 3], Surface }
unchanged! { Axis, EventKind, Foot, Gait, Reason, Support, Water }

macro_rules! newtypes {
    ($($live:ident($saved:ty)),*) => {$(
        impl Saved<$live> for $saved {
            fn open(self) -> $live { $live(self) }
            fn save(live: &$live) -> Self { live.0 }
        }
    )*};
}

newtypes! { FootSet(u16), Micros(i64), Vector([f32; 3]) }

impl<Live, S: Saved<Live>> Saved<Option<Live>> for Option<S> {
    fn open(self) -> Option<Live> {
        self.map(S::open)
    }

    fn save(live: &Option<Live>) -> Self {
        live.as_ref().map(S::save)
    }
}

impl<Live, S: Saved<Live>, const N: usize> Saved<ArrayVec<Live, N>> for ArrayVec<S, N> {
    fn open(self) -> ArrayVec<Live, N> {
        self.into_iter().map(S::open).collect()
    }

    fn save(live: &ArrayVec<Live, N>) -> Self {
        live.iter().map(S::save).collect()
    }
}
