//! Notices a set-up under which characters are silent, or step when they should not.

mod earshot;
mod looks;
mod scale;
mod travel;

pub(crate) use earshot::listen;
pub(crate) use looks::look;
pub(crate) use scale::name_scale;
pub(crate) use travel::Travel;
