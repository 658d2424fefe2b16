//! How a character has moved: by which clock, and on what.

mod carrier;
mod clock;
mod follower;
mod foothold;
mod pace;
mod rollback;

pub(crate) use carrier::{Grounds, Riding};
pub(crate) use clock::{BeforeTicks, EachFrame, EachTick, OwnClock, Pass, Turnout};
pub(crate) use follower::{Due, Follower};
pub(crate) use foothold::Foothold;
pub(crate) use pace::Pace;
pub(crate) use rollback::Told;
