use super::pose::{Ears, ListenerPose, MOST_LISTENERS};
use crate::accessors::setters;
use crate::movement::{Basis, Vector, World};

/// Where the player's ears are, in the game's [`World`]: at a point, or before a screen.
///
/// Unless told otherwise, +X is to the right, which suits 2D games and an unturned Bevy camera.
///
/// ```
/// use footpace::Listener;
///
/// let upright = Listener::at([0.0, 1.7, 0.0]).facing([1.0, 0.0, 0.0]);
/// let leaning = upright.up([0.0, 1.0, 0.3]);
/// let in_2d = Listener::screen([160.0, 90.0, 0.0], 320.0);
/// assert_eq!(leaning.get_facing(), Some([1.0, 0.0, 0.0]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Listener {
    position: [f32; 3],
    heading: Heading,
    up: Option<[f32; 3]>,
    width: Option<f32>,
    height: Option<f32>,
    head: Option<[f32; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Heading {
    Right([f32; 3]),
    Forward([f32; 3]),
    YawDegrees(f32),
}

/// Why a listener cannot be used.
pub(super) enum Fault {
    OutOfRange(&'static str),
    Mismatch(&'static str),
}

impl Listener {
    /// How many an engine can have at once, for a split screen.
    pub const MAX_COUNT: usize = MOST_LISTENERS;

    /// A listener at this point.
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        let heading = Heading::Right([1.0, 0.0, 0.0]);
        Self { position: position.into(), heading, up: None, width: None, height: None, head: None }
    }

    /// A listener for a 2D game: a screen with this centre, that shows this much of the world from side to side.
    ///
    /// A step is panned by its place across the screen, and is at full volume anywhere on it. Off
    /// the screen it fades with its distance from the edge. Depth is ignored, and Y may point up or down.
    pub fn screen(centre: impl Into<[f32; 3]>, width: f32) -> Self {
        Self { width: Some(width), ..Self::at(centre) }
    }

    setters! {
        /// Looking along this direction, with no roll. For a camera that can roll or look
        /// straight down, add [`Listener::up`].
        facing(forward: impl Into<[f32; 3]>) => heading = Heading::Forward(forward.into());
        /// With the right ear, or the screen's right, pointing this way.
        right(right: impl Into<[f32; 3]>) => heading = Heading::Right(right.into());
        /// Looking along +X turned by this much about the up axis: to the left in a right-handed world.
        yaw_degrees(degrees: f32) => heading = Heading::YawDegrees(degrees);
        /// With the top of the head, or of the screen, pointing this way. Default: the world's up
        /// for a head, and along the XY plane for a screen.
        up(up: impl Into<[f32; 3]>) => up = Some(up.into());
        /// How much of the world a [screen](Listener::screen) shows from top to bottom. Default:
        /// its width, so give this for a screen that is taller than wide.
        height(height: f32) => height = Some(height);
        /// Where a [level](crate::level)'s walls are heard from. Give the player's place for a
        /// screen, or for a camera that can be in another room. Default: its position.
        head(point: impl Into<[f32; 3]>) => head = Some(point.into());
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

    /// What [`Listener::up`] was given.
    pub fn get_up(&self) -> Option<[f32; 3]> {
        self.up
    }

    /// What [`Listener::head`] was given.
    pub fn get_head(&self) -> Option<[f32; 3]> {
        self.head
    }

    /// The width and the height, if it is a screen.
    pub fn get_screen_size(&self) -> Option<[f32; 2]> {
        self.width.map(|width| [width, self.height.unwrap_or(width)])
    }

    pub(super) fn to_pose(self, world: World) -> Result<ListenerPose, Fault> {
        let in_metres = |vector| Vector(Basis::of(world, None).upright_metres(vector));
        let (heading, is_right) = match self.heading {
            Heading::Right(right) => (in_metres(right), true),
            Heading::Forward(forward) => (in_metres(forward), false),
            Heading::YawDegrees(degrees) => {
                let (north, east) = libm::sincosf(degrees.to_radians());
                (Vector([east, north, 0.0]), false)
            }
        };
        let (position_m, up) = (in_metres(self.position), self.up.map(in_metres));
        let head_m = self.head.map_or(Vector::ZERO, |head| in_metres(head) - position_m);
        if !(heading.length()
            + position_m.length()
            + head_m.length()
            + up.unwrap_or_default().length())
        .is_finite()
        {
            return Err(Fault::OutOfRange("the listener"));
        }
        let cross =
            |a: Vector, b: Vector| if world.is_left_handed() { b.cross(a) } else { a.cross(b) };
        let Some(size) = self.get_screen_size() else {
            if self.height.is_some() {
                return Err(Fault::Mismatch(
                    "only a screen has a height; raise a head by its position",
                ));
            }
            let up = up.map_or(Vector([0.0, 0.0, 1.0]), direction);
            let right = direction(if is_right { heading } else { cross(heading, up) });
            let ahead = direction(if is_right { cross(up, right) } else { heading });
            return Ok(ListenerPose {
                position_m,
                right,
                up: cross(right, ahead),
                ears: Ears::Head { ahead },
                head_m,
            });
        };
        if !is_right {
            return Err(Fault::Mismatch("a screen faces nowhere; turn it with `right`"));
        }
        let half_size_m = size.map(|length| length / 2.0 / world.units_per_metre());
        if !half_size_m.iter().all(|length_m| (1e-9..f32::INFINITY).contains(length_m)) {
            return Err(Fault::OutOfRange("the screen's width or height"));
        }
        let right = direction(heading);
        let along_xy = || in_metres([0.0, 0.0, 1.0]).cross(right).unit();
        let up = direction(up.or_else(along_xy).unwrap_or(in_metres([0.0, 1.0, 0.0])));
        if right.cross(up) == Vector::ZERO {
            return Err(Fault::Mismatch("a screen's right and up must be two directions"));
        }
        Ok(ListenerPose { position_m, right, up, ears: Ears::Screen { half_size_m }, head_m })
    }
}

/// A unit vector, or zero.
fn direction(vector: Vector) -> Vector {
    // The square of a tiny one loses its digits.
    if vector.length() < 1e-9 { vector.unit().unwrap_or_default() } else { vector.with_length(1.0) }
}
