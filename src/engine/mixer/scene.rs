//! 3D sound: how loud a source is in each ear, and how muffled.

use crate::engine::CharacterId;
use crate::engine::builder::Config;
use crate::engine::listener::Ear;
use crate::movement::length;

/// Short of 1, because a sound in one ear alone seems to come from inside it.
const WIDEST_PAN: f32 = 0.95;
/// Nearer than this a source drifts to the centre, so that it cannot flip sides in one frame.
const CENTRED_WITHIN_M: f32 = 0.5;

/// A character's own settings.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Emitter {
    pub local: bool,
    pub gain: f32,
    pub occlusion: f32,
}

impl Emitter {
    const PLAIN: Self = Self { local: false, gain: 1.0, occlusion: 0.0 };
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Source {
    pub who: CharacterId,
    /// A copy, which outlives the character.
    pub emitter: Emitter,
    pub position_m: Option<[f32; 3]>,
    pub volume: f32,
    pub radius_m: f32,
}

/// Into the clear bus, left and right, then into the muffled bus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(16))]
pub(in crate::engine) struct Gains(pub [f32; 4]);

impl Gains {
    pub const SILENT: Self = Self([0.0; 4]);

    /// This and [`Self::has_muffled`] test bits, which is quicker than comparing each float.
    pub fn is_silent(&self) -> bool {
        bytemuck::cast::<_, u128>(self.0) == 0
    }

    pub fn has_muffled(&self) -> bool {
        bytemuck::cast::<_, [u64; 2]>(self.0)[1] != 0
    }

    pub fn loudest(self) -> f32 {
        let [left, right, muffled_left, muffled_right] = self.0;
        let (left, right) = (left + muffled_left, right + muffled_right);
        // Gains are never NaN, and `max` pays for that case.
        if left > right { left } else { right }
    }
}

pub(in crate::engine) struct Scene {
    pub ear: Option<Ear>,
    pub local_gain: f32,
    pub others_gain: f32,
    emitters: Vec<Option<(CharacterId, Emitter)>>,
    full_volume_within_m: f32,
    /// Something has changed since the voices last looked.
    touched: bool,
}

impl Scene {
    pub(super) fn new(config: &Config) -> Self {
        Self {
            ear: None,
            local_gain: 1.0,
            others_gain: 1.0,
            emitters: vec![None; config.max_characters],
            full_volume_within_m: config.full_volume_within_m,
            touched: false,
        }
    }

    #[cfg(feature = "offline")]
    pub fn make_room_for(&mut self, who: CharacterId) {
        self.emitters.resize(self.emitters.len().max(who.slot() + 1), None);
    }

    pub(super) fn touch(&mut self) {
        self.touched = true;
    }

    pub(super) fn take_touched(&mut self) -> bool {
        std::mem::take(&mut self.touched)
    }

    fn changed_emitter(&self, who: CharacterId) -> Option<Emitter> {
        let (owner, emitter) = (*self.emitters.get(who.slot())?)?;
        (owner == who).then_some(emitter)
    }

    pub fn emitter(&self, who: CharacterId) -> Emitter {
        self.changed_emitter(who).unwrap_or(Emitter::PLAIN)
    }

    pub fn change(&mut self, who: CharacterId, change: impl FnOnce(&mut Emitter)) {
        let mut emitter = self.emitter(who);
        change(&mut emitter);
        if let Some(slot) = self.emitters.get_mut(who.slot()) {
            *slot = Some((who, emitter));
        }
    }

    /// Brings a source up to date with its character's settings, and gives its gains.
    pub(super) fn refresh(&self, source: &mut Source) -> Gains {
        source.emitter = self.changed_emitter(source.who).unwrap_or(source.emitter);
        self.gains(source)
    }

    pub(super) fn gains(&self, source: &Source) -> Gains {
        let Emitter { local, gain, occlusion } = source.emitter;
        let [left, right] = match (&self.ear, source.position_m) {
            (Some(ear), Some(position_m)) if !local => {
                self.position(ear, position_m, source.radius_m)
            }
            _ => [1.0; 2],
        };
        let gain = source.volume * gain * if local { self.local_gain } else { self.others_gain };
        // Squared, so that the highs fall about evenly in decibels.
        let clear = (1.0 - occlusion) * (1.0 - occlusion);
        let (clear, muffled) = (gain * clear, gain * (1.0 - clear));
        Gains([left * clear, right * clear, left * muffled, right * muffled])
    }

    /// One over the distance, fading to nothing at the hearing radius; constant power, and 1 at the centre.
    fn position(&self, ear: &Ear, position_m: [f32; 3], radius_m: f32) -> [f32; 2] {
        let away: [f32; 3] = std::array::from_fn(|axis| position_m[axis] - ear.position_m[axis]);
        let distance_m = length(away);
        if distance_m >= radius_m {
            return [0.0; 2];
        }
        let share_of_radius_squared = (distance_m / radius_m) * (distance_m / radius_m);
        let edge = 1.0 - share_of_radius_squared * share_of_radius_squared;
        let level = edge * self.full_volume_within_m / distance_m.max(self.full_volume_within_m);
        let sideways_m: f32 = (0..3).map(|axis| away[axis] * ear.right[axis]).sum();
        let pan = WIDEST_PAN * sideways_m / distance_m.max(CENTRED_WITHIN_M);
        [level * (1.0 - pan).sqrt(), level * (1.0 + pan).sqrt()]
    }
}
