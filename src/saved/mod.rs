//! What serde reads and writes, apart from the live types so that those are free to change.
//!
//! New state needs a new version beside [`v5`], and its place in [`versions`]. An [`Event`] and
//! a [`World`] carry no version, so their saved fields are fixed for good.
//!
//! Version 2 added the natural rules and a character's own up; 3 the pace and slowing from a run; 4
//! lag spikes, shaking bodies, wall kicks, a crowd's drift and the measuring of a fall; and 5 the
//! feet.

mod convert;
mod parts;
mod v1;
mod v2;
mod v3;
mod v4;
mod v5;
mod versions;

use convert::Saved;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::movement::World;
use crate::rules::{Event, Walker};
use crate::torso::TorsoBlend;

macro_rules! saved_as {
    ($($live:ty: $saved:ty),*) => {$(
        impl Serialize for $live {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$saved>::save(self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $live {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$saved>::deserialize(deserializer).map(Saved::open)
            }
        }
    )*};
}

saved_as! { Event: v1::Event, World: v1::World, Walker: versions::Walker, TorsoBlend: versions::TorsoBlend }
