//! The sounds.

mod take;

pub(crate) use take::Take;
