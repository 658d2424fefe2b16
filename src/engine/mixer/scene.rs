//! 3D sound: where a source is from the listener, how loud, and how occluded.

use super::anchor::{Anchor, ListenerTrack};
use crate::engine::CharacterId;
use crate::engine::config::Config;
use crate::engine::listener::ListenerPose;
use crate::movement::Vector;

/// A character's own settings, and how far its ground has moved.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Emitter {
    pub local: bool,
    pub gain: f32,
    pub occlusion: f32,
    pub carried_m: Vector,
}

impl Emitter {
    const PLAIN: Self = Self { local: false, gain: 1.0, occlusion: 0.0, carried_m: Vector::ZERO };
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Source {
    pub who: CharacterId,
    /// A copy, which outlives the character.
    pub emitter: Emitter,
    pub position_m: Option<Vector>,
    pub anchor: Anchor,
    pub volume: f32,
    pub radius_m: f32,
    pub shelf: Shelf,
}

/// Linear gains below and above some 700 Hz. The muffled bus gives this filter to any voice.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Shelf {
    pub lows: f32,
    pub highs: f32,
}

impl Shelf {
    pub const FLAT: Self = Self { lows: 1.0, highs: 1.0 };
}

/// A source as the listener meets it.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub gain: f32,
    /// What distance leaves of the gain.
    pub attenuation: f32,
    pub occlusion: f32,
    pub shelf: Shelf,
    /// How far it is to the listener's right, and in all. Zero for a source that is centred.
    pub rightwards_m: f32,
    pub distance_m: f32,
}

pub(in crate::engine) struct Scene {
    pub(super) listener: Option<ListenerPose>,
    /// How far that listener has been carried in all.
    pub(super) listener_carried_m: Vector,
    pub(super) track: ListenerTrack,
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
            listener_carried_m: Vector::ZERO,
            track: ListenerTrack::default(),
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

    /// Gives back the slot's previous owner, if this has displaced one.
    pub(super) fn change(
        &mut self,
        who: CharacterId,
        change: impl FnOnce(&mut Emitter),
    ) -> Option<(CharacterId, Emitter)> {
        let mut emitter = self.emitter(who);
        change(&mut emitter);
        self.emitters
            .get_mut(who.slot())?
            .replace((who, emitter))
            .filter(|&(owner, _)| owner != who)
    }

    pub fn anchor_to_ground(&self, carried_m: Vector) -> Anchor {
        Anchor::Ground { carried_m, listener_m: self.track.position_m.unwrap_or_default() }
    }

    pub fn anchor_to_listener(&self) -> Anchor {
        let listener_m = self.track.position_m.unwrap_or_default();
        Anchor::Listener { carried_m: self.track.carried_m, listener_m }
    }

    pub fn pair_with_listener(&self, anchor: &mut Anchor, position_m: Option<Vector>) {
        anchor.pair_with(&self.track, position_m.unwrap_or_default());
    }

    /// Brings a source up to date with its character's settings, and places it.
    pub(super) fn refresh(&self, source: &mut Source) -> Placement {
        source.emitter = self.changed_emitter(source.who).unwrap_or(source.emitter);
        self.place(source)
    }

    /// The level falls as one over the distance, and fades to nothing at the hearing radius.
    pub(super) fn place(&self, source: &Source) -> Placement {
        let Emitter { local, gain, occlusion, carried_m } = source.emitter;
        let gain = source.volume * gain * if local { self.local_gain } else { self.others_gain };
        let centred = Placement {
            gain,
            attenuation: 1.0,
            occlusion,
            shelf: source.shelf,
            rightwards_m: 0.0,
            distance_m: 0.0,
        };
        let (Some(listener), Some(position_m), false) = (&self.listener, source.position_m, local)
        else {
            return centred;
        };
        let moved_m = source.anchor.moved_m(carried_m, listener, self.listener_carried_m);
        let away = position_m - listener.position_m + moved_m;
        let (distance_m, radius_m) = (away.length(), source.radius_m);
        // Huge lengths in a tiny unit overflow.
        if distance_m >= radius_m || distance_m.is_nan() {
            return Placement { attenuation: 0.0, ..centred };
        }
        let share_of_radius_squared = (distance_m / radius_m) * (distance_m / radius_m);
        let edge = 1.0 - share_of_radius_squared * share_of_radius_squared;
        let attenuation =
            edge * self.full_volume_within_m / distance_m.max(self.full_volume_within_m);
        let rightwards_m = away.dot(listener.right);
        Placement { attenuation, rightwards_m, distance_m, ..centred }
    }
}
