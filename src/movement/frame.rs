use super::{Feet, Foot, Micros, Order, Support, Surface, Surroundings, Water};
use crate::accessors::{getters, setters};

/// One character at one time, in the units of the game's [`World`](crate::World).
///
/// Only the time, and a position or a velocity, are required. Give both if you have both: then a
/// character who pushes against a wall is known to stand still.
///
/// ```
/// use footpace::{Frame, Surface};
///
/// let frame = Frame::new(1.25)
///     .position([6.0, 0.0, 0.0])
///     .velocity([5.0, 0.0, 0.0])
///     .surface(Surface::GRAVEL);
/// assert!(frame.validate().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Frame {
    pub(crate) time_s: f64,
    pub(crate) position: Option<[f32; 3]>,
    pub(crate) velocity: Option<[f32; 3]>,
    pub(crate) ground_velocity: [f32; 3],
    pub(crate) yaw_degrees: f32,
    pub(crate) support: Support,
    pub(crate) water: Water,
    pub(crate) surface: Option<Surface>,
    /// It named the same surface as the last, which the channel leaves out.
    pub(crate) repeats_surface: bool,
    pub(crate) crouch: Option<bool>,
    pub(crate) crouched: Option<bool>,
    pub(crate) walk: bool,
    pub(crate) aim: bool,
    pub(crate) sprint: bool,
    pub(crate) jump: bool,
    pub(crate) teleport: bool,
    pub(crate) restart: bool,
    pub(crate) plant: Option<Foot>,
    pub(crate) run_speed: Option<f32>,
    pub(crate) base_speed: Option<f32>,
    pub(crate) up: [f32; 3],
    pub(crate) surroundings: Surroundings,
    pub(crate) feet: Option<Feet>,
}

impl Frame {
    /// A frame at this many seconds of game time: on dry ground, with no key down.
    #[inline]
    pub fn new(time_s: f64) -> Self {
        Self {
            time_s,
            position: None,
            velocity: None,
            ground_velocity: [0.0; 3],
            yaw_degrees: 0.0,
            support: Support::Ground,
            water: Water::Dry,
            surface: None,
            repeats_surface: false,
            crouch: None,
            crouched: None,
            walk: false,
            aim: false,
            sprint: false,
            jump: false,
            teleport: false,
            restart: false,
            plant: None,
            run_speed: None,
            base_speed: None,
            up: [0.0; 3],
            surroundings: Surroundings::PLAIN,
            feet: None,
        }
    }

    setters! {
        /// Where the character stands: the point on the ground between its feet.
        position(position: impl Into<[f32; 3]>) => position = Some(position.into());
        /// The velocity, in units a second. Without it, it is estimated from the positions.
        velocity(velocity: impl Into<[f32; 3]>) => velocity = Some(velocity.into());
        /// The velocity of a platform or conveyor under the feet.
        ground_velocity(velocity: impl Into<[f32; 3]>) => ground_velocity = velocity.into();
        /// The view direction about the up axis. The rules read only how fast it changes.
        yaw_degrees(degrees: f32) => yaw_degrees = degrees;
        /// What holds the character up.
        support(support: Support) => support = support;
        /// Short for [`Support::Ground`] or [`Support::Air`].
        grounded(grounded: bool) => support = if grounded { Support::Ground } else { Support::Air };
        /// How deep the character is in water.
        water(water: Water) => water = water;
        /// The surface underfoot. `None`, as from a ray that missed, keeps the last one.
        surface(surface: impl Into<Option<Surface>>) => surface = surface.into();
        /// The crouch key is down. Unless [`Frame::crouched`] says otherwise, it acts at once.
        crouch(down: bool) => crouch = Some(down);
        /// The crouch has taken effect, in a game where that lags the key.
        crouched(crouched: bool) => crouched = Some(crouched);
        /// The walk key is down.
        walk(down: bool) => walk = down;
        /// The aim key is down.
        aim(down: bool) => aim = down;
        /// The character is sprinting.
        sprint(sprinting: bool) => sprint = sprinting;
        /// The character jumped in this frame.
        jump(jumped: bool) => jump = jumped;
        /// The position jumped in this frame, which is then not taken for movement.
        teleport(teleported: bool) => teleport = teleported;
        /// The character starts afresh with this frame, whatever its time, as from a checkpoint.
        restart(restarts: bool) => restart = restarts;
        /// The animation put this foot down in this frame. Read under [`Trigger::Plant`](crate::Trigger::Plant).
        ///
        /// With no position and no velocity, it is a plant by itself: it can be sent between frames,
        /// or in place of any, and only its time, foot and surface are read.
        plant(foot: impl Into<Option<Foot>>) => plant = foot.into();
        /// Plain running speed with the current weapon or load. The rules hold the default.
        run_speed(speed: f32) => run_speed = Some(speed);
        /// Running speed without the weapon. Only [`Preset::Legacy`](crate::Preset::Legacy) reads it.
        base_speed(speed: f32) => base_speed = Some(speed);
        /// The character's own up, of any length, as on a planet or a wall. Zero is the world's.
        up(up: impl Into<[f32; 3]>) => up = up.into();
        /// How wet the ground is, from 0 to 1, as in rain: the gain of a bank's wet layer.
        wetness(share: f32) => surroundings.wetness = share;
        /// How thick the foliage is that the character is in, from 0 to 1: the gain of a bank's foliage layer.
        foliage(share: f32) => surroundings.foliage = share;
    }

    /// A second surface underfoot, as where terrain blends, with its share of the sound from 0 to 1.
    ///
    /// It holds for this frame alone, and not in water or on a ladder. Events keep the first
    /// surface and its volume.
    #[inline]
    pub fn second_surface(mut self, surface: Surface, weight: f32) -> Self {
        self.surroundings.second_surface = Some((surface, weight));
        self
    }

    /// Where one foot's bone is in the world, ankle or toe. Give every foot, and the position of the same moment.
    ///
    /// Steps then fall where the feet come down: under the natural rules, and under
    /// [`Trigger::Plant`](crate::Trigger::Plant). `Left` and `LeftFore` replace each other, as do `Right` and `RightFore`.
    #[inline]
    pub fn foot(mut self, foot: Foot, place: impl Into<[f32; 3]>) -> Self {
        self.feet.get_or_insert_default().put(foot, place.into());
        self
    }

    /// The surface under one foot, for its steps in this frame.
    ///
    /// A frame has room for two different ones. A foot on a third has the frame's.
    #[inline]
    pub fn foot_surface(mut self, foot: Foot, surface: impl Into<Option<Surface>>) -> Self {
        if let Some(surface) = surface.into() {
            self.feet.get_or_insert_default().put_on(foot, surface);
        }
        self
    }

    /// Where this foot is, if that was given.
    pub fn get_foot(&self, foot: Foot) -> Option<[f32; 3]> {
        self.feet.as_ref()?.place_of(foot)
    }

    /// The surface under this foot, if it has one of its own.
    pub fn get_foot_surface(&self, foot: Foot) -> Option<Surface> {
        self.feet.as_ref()?.surface_under(foot)
    }

    getters! {
        /// Seconds of game time.
        get_time_s -> f64 = time_s;
        /// The position, if one was given.
        get_position -> Option<[f32; 3]> = position;
        /// The velocity, if one was given.
        get_velocity -> Option<[f32; 3]> = velocity;
        /// The velocity of the ground under the feet.
        get_ground_velocity -> [f32; 3] = ground_velocity;
        /// The view direction.
        get_yaw_degrees -> f32 = yaw_degrees;
        /// What holds the character up.
        get_support -> Support = support;
        /// How deep the character is in water.
        get_water -> Water = water;
        /// The surface, if this frame names one.
        get_surface -> Option<Surface> = surface;
        /// Whether the walk key is down.
        get_walk -> bool = walk;
        /// Whether the aim key is down.
        get_aim -> bool = aim;
        /// Whether the character is sprinting.
        get_sprint -> bool = sprint;
        /// Whether the character jumped in this frame.
        get_jump -> bool = jump;
        /// Whether the position jumped in this frame.
        get_teleport -> bool = teleport;
        /// Whether the game has said that the character starts afresh.
        get_restart -> bool = restart;
        /// The foot that the animation put down, if any.
        get_plant -> Option<Foot> = plant;
        /// The running speed, if one was given.
        get_run_speed -> Option<f32> = run_speed;
        /// The running speed without the weapon, if one was given.
        get_base_speed -> Option<f32> = base_speed;
        /// The character's own up, or zero if it has the world's.
        get_up -> [f32; 3] = up;
        /// The second surface and its weight, if this frame gives one.
        get_second_surface -> Option<(Surface, f32)> = surroundings.second_surface;
        /// How wet the ground is.
        get_wetness -> f32 = surroundings.wetness;
        /// How thick the foliage is.
        get_foliage -> f32 = surroundings.foliage;
    }

    /// Whether the crouch key is down.
    pub fn get_crouch(&self) -> bool {
        self.crouch.or(self.crouched).unwrap_or(false)
    }

    /// Whether the crouch has taken effect.
    pub fn get_crouched(&self) -> bool {
        self.crouched.or(self.crouch).unwrap_or(false)
    }

    /// A valid frame with none is a plant by itself.
    #[inline]
    pub(crate) fn has_motion(&self) -> bool {
        self.position.is_some() || self.velocity.is_some()
    }

    #[inline]
    pub(crate) fn names_surface(&self) -> bool {
        self.repeats_surface || self.surface.is_some()
    }

    /// A second surface is not heard in water or on a ladder.
    #[cfg(feature = "engine")]
    pub(crate) fn heard_surroundings(&self) -> Surroundings {
        let is_on_the_floor = self.water.is_dry() && !self.support.is_climbing();
        let second_surface = self.surroundings.second_surface.filter(|_| is_on_the_floor);
        Surroundings { second_surface, ..self.surroundings }
    }

    #[inline]
    pub(crate) fn order_after(&self, newest: Micros, restart_after: Micros) -> Order {
        if self.restart { Order::Restart } else { Order::of(self.time(), newest, restart_after) }
    }

    #[inline]
    pub(crate) fn time(&self) -> Micros {
        Micros::from_seconds(self.time_s)
    }
}
