//! Where a frame says that the feet are, and what is under each.

use super::{Foot, Surface};

pub(crate) const MOST_FEET: usize = 8;
/// A name is large, and a frame is copied often.
const MOST_FLOORS: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Feet {
    pub pose: Pose,
    /// Each surface, and the feet that are on it.
    pub floors: [Option<(Surface, FootSet)>; MOST_FLOORS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pose {
    pub given: FootSet,
    /// In the world, by [`Foot::slot`].
    pub places: [[f32; 3]; MOST_FEET],
}

/// A bit for each [`Foot`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct FootSet(pub u16);

impl FootSet {
    pub const TWO: Self = Self(1 << Foot::Left as u16 | 1 << Foot::Right as u16);

    #[inline]
    pub fn has(self, foot: Foot) -> bool {
        self.0 >> foot as u16 & 1 != 0
    }

    #[inline]
    pub fn feet(self) -> impl Iterator<Item = Foot> {
        Foot::ALL.iter().copied().filter(move |&foot| self.has(foot))
    }

    #[inline]
    fn set(&mut self, foot: Foot, is_in: bool) {
        self.0 = self.0 & !(1 << foot as u16) | u16::from(is_in) << foot as u16;
    }
}

impl Foot {
    /// A biped's feet are in the places of the fore feet.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self as usize).checked_sub(2).unwrap_or(self as usize)
    }
}

impl Feet {
    #[inline]
    pub fn put(&mut self, foot: Foot, place: [f32; 3]) {
        let Pose { given, places } = &mut self.pose;
        for &other in Foot::ALL.iter().filter(|other| other.slot() == foot.slot()) {
            given.set(other, other == foot);
        }
        places[foot.slot()] = place;
    }

    pub fn place_of(&self, foot: Foot) -> Option<[f32; 3]> {
        self.pose.given.has(foot).then(|| self.pose.places[foot.slot()])
    }

    /// Says whether there was room for the surface.
    pub fn put_on(&mut self, foot: Foot, surface: Surface) -> bool {
        for floor in &mut self.floors {
            floor.iter_mut().for_each(|(_, feet)| feet.set(foot, false));
            floor.take_if(|(_, feet)| feet.0 == 0);
        }
        let known = self.floors.iter().position(|it| it.is_some_and(|it| it.0 == surface));
        let index = known.or_else(|| self.floors.iter().position(Option::is_none));
        let floor = index.and_then(|index| self.floors.get_mut(index));
        let feet = floor.map(|floor| &mut floor.get_or_insert((surface, FootSet(0))).1);
        let has_room = feet.map(|feet| feet.set(foot, true)).is_some();
        // So that frames are equal, whichever foot was named first.
        self.floors.sort_unstable_by_key(|it| it.map_or(u16::MAX, |(_, feet)| feet.0));
        has_room
    }

    pub fn surface_under(&self, foot: Foot) -> Option<Surface> {
        self.floors.iter().flatten().find(|(_, feet)| feet.has(foot)).map(|it| it.0)
    }
}
