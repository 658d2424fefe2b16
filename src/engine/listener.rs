use crate::accessors::setters;
use crate::movement::{Basis, Vector, World};

/// Where the player's ears are, in the game's [`World`].
///
/// Unless told otherwise, +X is to the right, which suits 2D games and an unturned Bevy camera.
///
/// ```
/// let listener = footpace::Listener::at([0.0, 1.7, 0.0]).facing([1.0, 0.0, 0.0]);
/// assert_eq!(listener.get_facing(), Some([1.0, 0.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Listener {
    position: [f32; 3],
    heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Heading {
    Right([f32; 3]),
    Forward([f32; 3]),
    YawDegrees(f32),
}

/// A listener as the mixer needs it: upright, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct ListenerPose {
    pub position_m: Vector,
    /// A unit vector, or zero if the listener has no sides.
    pub right: Vector,
}

impl Listener {
    /// A listener at this point.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self { position: position.into(), heading: Heading::Right([1.0, 0.0, 0.0]) }
    }

    setters! {
        /// Looking along this direction, with the head upright. For a camera that can roll or look
        /// straight down, use [`Listener::right`].
        facing(forward: impl Into<[f32; 3]>) => heading = Heading::Forward(forward.into());
        /// With the right ear pointing this way.
        right(right: impl Into<[f32; 3]>) => heading = Heading::Right(right.into());
        /// Looking along +X turned by this much about the up axis: to the left in a right-handed world.
        yaw_degrees(degrees: f32) => heading = Heading::YawDegrees(degrees);
    }

    /// Where it is.
    pub fn get_position(&self) -> [f32; 3] {
        self.position
    }

    /// What [`Listener::facing`] was given, if that set the heading.
    pub fn get_facing(&self) -> Option<[f32; 3]> {
        if let Heading::Forward(forward) = self.heading { Some(forward) } else { None }
    }

    /// What [`Listener::right`] was given, if that set the heading; +X if nothing did.
    pub fn get_right(&self) -> Option<[f32; 3]> {
        if let Heading::Right(right) = self.heading { Some(right) } else { None }
    }

    /// What [`Listener::yaw_degrees`] was given, if that set the heading.
    pub fn get_yaw_degrees(&self) -> Option<f32> {
        if let Heading::YawDegrees(degrees) = self.heading { Some(degrees) } else { None }
    }

    /// `None` if a number is not finite.
    pub(super) fn to_pose(self, world: World) -> Option<ListenerPose> {
        let right_of = |[east, north, _]: [f32; 3]| match world.is_left_handed() {
            true => [-north, east, 0.0],
            false => [north, -east, 0.0],
        };
        let basis = Basis::of(world, None);
        let right = match self.heading {
            Heading::Right(right) => basis.upright_metres(right),
            Heading::Forward(forward) => right_of(basis.upright_metres(forward)),
            Heading::YawDegrees(degrees) => {
                let (north, east) = libm::sincosf(degrees.to_radians());
                right_of([east, north, 0.0])
            }
        };
        let (position_m, right) = (Vector(basis.upright_metres(self.position)), Vector(right));
        let size = right.length();
        // The square of a tiny heading loses its digits.
        let right =
            if size < 1e-9 { right.unit().unwrap_or_default() } else { right.with_length(1.0) };
        (size + position_m.length()).is_finite().then_some(ListenerPose { position_m, right })
    }
}
