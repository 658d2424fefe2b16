//! 3D sound: where a source is from the listener, how loud, and how occluded.

use crate::engine::CharacterId;
use crate::engine::config::Config;
use crate::engine::listener::ListenerPose;
use crate::movement::length;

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

/// A source as the listener meets it.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub gain: f32,
    /// What distance leaves of the gain.
    pub attenuation: f32,
    pub occlusion: f32,
    /// How far it is to the listener's right, and in all. Zero for a source that is centred.
    pub rightwards_m: f32,
    pub distance_m: f32,
}

pub(in crate::engine) struct Scene {
    pub listener: Option<ListenerPose>,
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
            listener: None,
            local_gain: 1.0,
            others_gain: 1.0,
            emitters: vec![None; config.max_characters],
            full_volume_within_m: config.full_volume_within_m,
            touched: false,
        }
    }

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

    /// Brings a source up to date with its character's settings, and places it.
    pub(super) fn refresh(&self, source: &mut Source) -> Placement {
        source.emitter = self.changed_emitter(source.who).unwrap_or(source.emitter);
        self.place(source)
    }

    /// The level falls as one over the distance, and fades to nothing at the hearing radius.
    pub(super) fn place(&self, source: &Source) -> Placement {
        let Emitter { local, gain, occlusion } = source.emitter;
        let gain = source.volume * gain * if local { self.local_gain } else { self.others_gain };
        let centred =
            Placement { gain, attenuation: 1.0, occlusion, rightwards_m: 0.0, distance_m: 0.0 };
        let (Some(listener), Some(position_m), false) = (&self.listener, source.position_m, local)
        else {
            return centred;
        };
        let away: [f32; 3] =
            std::array::from_fn(|axis| position_m[axis] - listener.position_m[axis]);
        let (distance_m, radius_m) = (length(away), source.radius_m);
        if distance_m >= radius_m {
            return Placement { attenuation: 0.0, ..centred };
        }
        let share_of_radius_squared = (distance_m / radius_m) * (distance_m / radius_m);
        let edge = 1.0 - share_of_radius_squared * share_of_radius_squared;
        let attenuation =
            edge * self.full_volume_within_m / distance_m.max(self.full_volume_within_m);
        let rightwards_m = (0..3).map(|axis| away[axis] * listener.right[axis]).sum();
        Placement { attenuation, rightwards_m, distance_m, ..centred }
    }
}
