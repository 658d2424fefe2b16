//! What version 3 adds to a character: its pace, and whether it is slowing from a run.
//!
//! As with version 1, change nothing here once it is released.

use super::v1::frozen;

frozen! {
    pub struct Pace { pub share: [f32; 2], pub ahead: bool }
}
