use crate::movement::{Basis, Frame, Motion};

/// A frame, and what came before it.
#[derive(Clone, Copy)]
pub(crate) struct Report<'a> {
    pub frame: &'a Frame,
    pub basis: Basis<'a>,
    pub last_position: Option<[f32; 3]>,
    pub previous: Option<&'a Motion>,
}
