//! Quake-style movement over a flat floor, in Source units with Z up.

use super::keys::{Key, Keys};
use super::number::nanoseconds;
use super::script::{Action, Condition};
use super::settings::MoverSettings;
use crate::movement::{Foot, Frame, Support, Surface, Water, World};

pub(super) struct Mover {
    settings: MoverSettings,
    time_ns: u64,
    position: [f64; 3],
    velocity: [f64; 3],
    yaw_degrees: f64,
    floor_z: f64,
    surface: Surface,
    previous: Action,
    crouched: bool,
    /// How long the crouch key has disagreed with the stance.
    changing_stance_ns: u64,
    until_plant_u: f64,
    planted: Foot,
}

impl Mover {
    pub fn new(settings: MoverSettings, [x, y]: [f64; 2], yaw_degrees: f64) -> Self {
        Self {
            settings,
            time_ns: 0,
            position: [x, y, 0.0],
            velocity: [0.0; 3],
            yaw_degrees,
            floor_z: 0.0,
            surface: Surface::default(),
            previous: Action::default(),
            crouched: false,
            changing_stance_ns: 0,
            until_plant_u: 0.0,
            planted: Foot::Left,
        }
    }

    /// What an action does once, as it starts.
    pub fn begin(&mut self, action: &Action) {
        self.yaw_degrees += action.snap_degrees;
        self.floor_z -= action.drop_u;
        self.surface = action.surface.unwrap_or(self.surface);
        self.settings.weapon_factor = action.weapon_factor.unwrap_or(self.settings.weapon_factor);
    }

    /// Moves on by one tick, and gives the frame at its end.
    pub fn tick(&mut self, action: &Action, tick_ns: u64) -> Frame {
        let (keys, dt_s) = (action.keys, tick_ns as f64 / 1e9);
        self.time_ns += tick_ns;
        self.yaw_degrees = (self.yaw_degrees + action.turn_degrees_per_s * dt_s) % 360.0;
        self.change_stance(action, tick_ns);
        let (support, jumped) = match action.condition {
            Condition::Frozen => {
                self.velocity = [0.0; 3];
                (Support::Off, false)
            }
            Condition::Ladder => {
                self.climb(keys, dt_s);
                (Support::Ladder, false)
            }
            Condition::Swimming => {
                self.velocity[2] = 0.0;
                self.move_horizontally(action, dt_s);
                (Support::Air, false)
            }
            Condition::Free | Condition::Wall | Condition::CrouchRefused | Condition::Sliding => {
                if self.previous.condition == Condition::Ladder {
                    self.velocity[2] = 0.0;
                }
                let jumped = self.jump(keys);
                self.move_horizontally(action, dt_s);
                self.fall(dt_s);
                let floor = if action.condition == Condition::Sliding {
                    Support::Sliding
                } else {
                    Support::Ground
                };
                (if self.is_grounded() { floor } else { Support::Air }, jumped)
            }
        };
        self.previous = *action;
        Frame { surroundings: action.surroundings, ..Frame::new(self.time_ns as f64 / 1e9) }
            .position(self.position.map(|length| length as f32))
            .velocity(self.velocity.map(|speed| speed as f32))
            .yaw_degrees(self.yaw_degrees as f32)
            .support(support)
            .water(if action.condition == Condition::Swimming {
                Water::Waist
            } else {
                action.water
            })
            .surface(self.surface)
            .crouch(keys.has(Key::Crouch))
            .crouched(self.crouched)
            .walk(keys.has(Key::Walk))
            .aim(keys.has(Key::Aim))
            .sprint(keys.is_sprinting())
            .jump(jumped)
            .plant(self.plant(support, dt_s))
            .run_speed(self.run_speed() as f32)
            .base_speed(self.settings.base_speed_u_per_s as f32)
    }

    fn is_grounded(&self) -> bool {
        self.position[2] <= self.floor_z && self.velocity[2] <= 0.0
    }

    fn run_speed(&self) -> f64 {
        self.settings.base_speed_u_per_s * self.settings.weapon_factor
    }

    fn wished_speed(&self, keys: Keys) -> f64 {
        let factors = [
            (self.crouched, self.settings.crouch_factor),
            (keys.has(Key::Walk), self.settings.walk_factor),
            (keys.has(Key::Aim), self.settings.aim_factor),
            (keys.is_sprinting(), self.settings.sprint_factor),
        ];
        factors.iter().filter(|(on, _)| *on).fold(self.run_speed(), |speed, (_, by)| speed * by)
    }

    fn change_stance(&mut self, action: &Action, tick_ns: u64) {
        let wished = action.keys.has(Key::Crouch) && action.condition != Condition::CrouchRefused;
        let takes_ms = if wished { self.settings.crouch_ms } else { self.settings.stand_ms };
        self.changing_stance_ns += tick_ns;
        if wished == self.crouched || self.changing_stance_ns >= nanoseconds(takes_ms) {
            self.crouched = wished;
            self.changing_stance_ns = 0;
        }
    }

    /// The character steps off wherever the climb ends.
    fn climb(&mut self, keys: Keys, dt_s: f64) {
        self.velocity = [0.0, 0.0, keys.direction()[0] * self.settings.ladder_speed_u_per_s];
        self.position[2] += self.velocity[2] * dt_s;
        self.floor_z = self.position[2];
    }

    fn jump(&mut self, keys: Keys) -> bool {
        let jumps = keys.has(Key::Jump) && !self.previous.keys.has(Key::Jump) && self.is_grounded();
        if jumps {
            let MoverSettings { gravity_u_per_s2, jump_height_u, .. } = self.settings;
            self.velocity[2] = libm::sqrt(2.0 * gravity_u_per_s2 * jump_height_u);
        }
        jumps
    }

    fn move_horizontally(&mut self, action: &Action, dt_s: f64) {
        let (sin, cos) = libm::sincos(self.yaw_degrees.to_radians());
        let [x, y] = match (action.condition, action.push_u_per_s, action.speed_m_per_s) {
            (Condition::Wall, ..) => [0.0; 2],
            (_, Some(speed), _) => [speed * cos, speed * sin],
            (_, _, Some(speed)) => self.eased_towards([speed * cos, speed * sin], dt_s),
            (_, None, None) => {
                let [ahead, left] = action.keys.direction();
                let direction = [ahead * cos - left * sin, ahead * sin + left * cos];
                self.accelerated(self.after_friction(dt_s), direction, action.keys, dt_s)
            }
        };
        self.velocity = [x, y, self.velocity[2]];
        self.position[0] += x * dt_s;
        self.position[1] += y * dt_s;
    }

    /// Plain movement: straight towards the wished velocity, on the ground and in the air alike.
    fn eased_towards(&self, wished_m_per_s: [f64; 2], dt_s: f64) -> [f64; 2] {
        let units_per_metre = f64::from(World::SOURCE.units_per_metre());
        let [x, y] =
            [0, 1].map(|axis| wished_m_per_s[axis] * units_per_metre - self.velocity[axis]);
        let most = self.settings.plain_acceleration_m_per_s2 * units_per_metre * dt_s;
        let share = most / length([x, y, 0.0]).max(most);
        [self.velocity[0] + share * x, self.velocity[1] + share * y]
    }

    fn after_friction(&self, dt_s: f64) -> [f64; 2] {
        let [x, y, _] = self.velocity;
        let speed = length([x, y, 0.0]);
        if !self.is_grounded() || speed == 0.0 {
            return [x, y];
        }
        let MoverSettings { stop_speed_u_per_s, friction_per_s, .. } = self.settings;
        let kept = (1.0 - speed.max(stop_speed_u_per_s) * friction_per_s * dt_s / speed).max(0.0);
        [x * kept, y * kept]
    }

    /// Only the speed along the wished direction is capped, which is why turning gains speed.
    fn accelerated(&self, [x, y]: [f64; 2], towards: [f64; 2], keys: Keys, dt_s: f64) -> [f64; 2] {
        let size = length([towards[0], towards[1], 0.0]);
        if size == 0.0 {
            return [x, y];
        }
        let [along_x, along_y] = towards.map(|component| component / size);
        let wished = self.wished_speed(keys);
        let cap =
            if self.is_grounded() { wished } else { wished.min(self.settings.air_control_u_per_s) };
        let missing = (cap - (x * along_x + y * along_y)).max(0.0);
        let gain = missing.min(self.settings.acceleration_per_s * wished * dt_s);
        [x + gain * along_x, y + gain * along_y]
    }

    fn fall(&mut self, dt_s: f64) {
        let gained = self.settings.gravity_u_per_s2 * dt_s;
        self.position[2] += (self.velocity[2] - gained / 2.0) * dt_s;
        self.velocity[2] -= gained;
        if self.position[2] <= self.floor_z {
            (self.position[2], self.velocity[2]) = (self.floor_z, 0.0);
        }
    }

    /// Stands in for an animation, so that rules with the plant trigger have steps to judge.
    fn plant(&mut self, support: Support, dt_s: f64) -> Option<Foot> {
        if !support.is_on_foot() {
            return None;
        }
        self.until_plant_u -= length(self.velocity) * dt_s;
        (self.until_plant_u < 0.0).then(|| {
            self.until_plant_u = self.until_plant_u.rem_euclid(self.settings.stride_u);
            self.planted = self.planted.other();
            self.planted
        })
    }
}

fn length([x, y, z]: [f64; 3]) -> f64 {
    libm::sqrt(x * x + y * y + z * z)
}
