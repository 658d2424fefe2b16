//! 3D sound: where a source is from the listener, how loud, and how occluded.

use super::anchor::Anchor;
use super::audience::Audience;
use crate::engine::CharacterId;
use crate::engine::config::{Config, Spatial};
use crate::engine::pose::Bearing;
use crate::movement::Vector;

/// A character's own settings, and how far its ground has moved.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Emitter {
    pub local: bool,
    pub gain: f32,
    pub pitch: f32,
    pub occlusion: f32,
    pub carried_m: Vector,
}

impl Emitter {
    pub const PLAIN: Self =
        Self { local: false, gain: 1.0, pitch: 1.0, occlusion: 0.0, carried_m: Vector::ZERO };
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
    /// Zero for a source that is centred.
    pub bearing: Bearing,
    /// A centred source stays out of the ambisonic bus, and so is heard just as in stereo.
    pub is_binaural: bool,
}

pub(in crate::engine) struct Scene {
    pub(super) audience: Audience,
    pub spatial: Spatial,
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
            audience: Audience::default(),
            spatial: config.spatial,
            local_gain: 1.0,
            others_gain: 1.0,
            emitters: vec![None; config.max_characters],
            full_volume_within_m: config.full_volume_within_m,
            touched: false,
        }
    }

    pub(super) fn touch(&mut self) {
        self.touched = true;
    }

    pub(super) fn take_touched(&mut self) -> bool {
        std::mem::take(&mut self.touched)
    }

    #[inline]
    pub(super) fn changed_emitter(&self, who: CharacterId) -> Option<&Emitter> {
        let (owner, emitter) = self.emitters.get(who.slot())?.as_ref()?;
        (*owner == who).then_some(emitter)
    }

    /// Gives back the slot's previous owner, if this has displaced one.
    pub(super) fn change(
        &mut self,
        who: CharacterId,
        change: impl FnOnce(&mut Emitter),
    ) -> Option<(CharacterId, Emitter)> {
        let mut emitter = *self.changed_emitter(who).unwrap_or(&Emitter::PLAIN);
        change(&mut emitter);
        // Only an offline engine has slots past `max_characters`, and it may allocate.
        self.emitters.resize(self.emitters.len().max(who.slot() + 1), None);
        self.emitters
            .get_mut(who.slot())?
            .replace((who, emitter))
            .filter(|&(owner, _)| owner != who)
    }

    /// Brings a source up to date with its character's settings.
    #[inline]
    pub(super) fn update(&self, source: &mut Source) {
        if let Some(emitter) = self.changed_emitter(source.who) {
            source.emitter = *emitter;
        }
    }

    #[inline]
    pub(super) fn refresh(&self, source: &mut Source) -> Placement {
        self.update(source);
        self.place(source)
    }

    #[inline]
    pub(super) fn place(&self, source: &Source) -> Placement {
        let Emitter { local, gain, occlusion, carried_m, .. } = source.emitter;
        let gain = source.volume * gain * if local { self.local_gain } else { self.others_gain };
        let centred = Placement {
            gain,
            attenuation: 1.0,
            occlusion,
            shelf: source.shelf,
            bearing: Bearing::default(),
            is_binaural: false,
        };
        let attenuation = |distance_m| self.attenuation(distance_m, source.radius_m);
        let heard = source.position_m.filter(|_| !local).and_then(|position_m| {
            self.audience.hear((position_m, &source.anchor), carried_m, attenuation)
        });
        let Some((bearing, attenuation)) = heard else { return centred };
        Placement { attenuation, bearing, is_binaural: self.spatial.is_binaural(), ..centred }
    }

    /// The level falls as one over the distance, and fades to nothing at the hearing radius.
    #[inline]
    fn attenuation(&self, distance_m: f32, radius_m: f32) -> f32 {
        if distance_m >= radius_m || distance_m.is_nan() {
            return 0.0;
        }
        let share_of_radius_squared = (distance_m / radius_m) * (distance_m / radius_m);
        let edge = 1.0 - share_of_radius_squared * share_of_radius_squared;
        edge * self.full_volume_within_m / distance_m.max(self.full_volume_within_m)
    }
}
