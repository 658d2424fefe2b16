//! 3D sound: where a source is from the listener, how loud, and how occluded.

use super::anchor::Anchor;
use super::audience::Audience;
use crate::engine::CharacterId;
use crate::engine::config::{Config, Spatial};
use crate::engine::pose::Bearing;
use crate::level::Room;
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
    /// `None` with no level and no room.
    pub passage: Option<Passage>,
}

/// What the level does to a sound.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Passage {
    pub(super) detour: Option<Detour>,
    pub(super) room: Room,
    /// When the way was found.
    pub(super) epoch: u32,
}

/// The way to one listener, from out of sight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour {
    pub listener: u8,
    pub gain: f32,
    /// What is left of the highs besides.
    pub highs: f32,
    /// Where it seems to come from, unless that is its own place.
    pub corner_m: Option<Vector>,
}

impl Detour {
    pub const UNHEARD: Self = Self { listener: 0, gain: 0.0, highs: 0.0, corner_m: None };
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
    /// The share of the gain that goes to the reverb.
    pub ring: f32,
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
        match &source.passage {
            None => self.place_in_the_open(source),
            Some(passage) => self.place_in_the_level(source, passage),
        }
    }

    #[inline(always)]
    fn place_in_the_open(&self, source: &Source) -> Placement {
        let Emitter { local, gain, occlusion, carried_m, .. } = source.emitter;
        let gain = source.volume * gain * if local { self.local_gain } else { self.others_gain };
        let centred = Placement {
            gain,
            attenuation: 1.0,
            occlusion,
            shelf: source.shelf,
            bearing: Bearing::default(),
            is_binaural: false,
            ring: 0.0,
        };
        let attenuation = |distance_m| self.attenuation(distance_m, source.radius_m);
        let heard = source.position_m.filter(|_| !local).and_then(|position_m| {
            self.audience.hear((position_m, &source.anchor), carried_m, attenuation)
        });
        let Some((bearing, attenuation)) = heard else { return centred };
        Placement { attenuation, bearing, is_binaural: self.spatial.is_binaural(), ..centred }
    }

    #[inline(never)]
    fn place_in_the_level(&self, source: &Source, passage: &Passage) -> Placement {
        let (mut placement, mut gain) = (self.place_in_the_open(source), 1.0);
        if let Some(detour) = passage.detour.filter(|_| !source.emitter.local)
            && let Some(position_m) = self.position_m(source)
            && let Some(pose) = self.audience.pose_or_first(detour.listener.into())
        {
            let mut sighting = pose.sight(position_m - pose.position_m);
            if let Some(corner_m) = detour.corner_m {
                let length_m = (position_m - pose.ear_m()).length();
                let seems_from_m = pose.ear_m() + (corner_m - pose.ear_m()).with_length(length_m);
                sighting.bearing = pose.sight(seems_from_m - pose.position_m).bearing;
            }
            gain = detour.gain;
            placement.attenuation =
                gain * self.attenuation(sighting.distance_m, source.radius_m * gain);
            placement.bearing =
                if placement.attenuation > 0.0 { sighting.bearing } else { Bearing::default() };
            placement.shelf.highs *= detour.highs;
        }
        // A ring fills its room, so it falls half as fast with distance; but walls take all their share.
        Placement { ring: passage.room.gain() * (placement.attenuation * gain).sqrt(), ..placement }
    }

    /// Where a source is by now.
    pub(super) fn position_m(&self, source: &Source) -> Option<Vector> {
        Some(source.position_m? + self.audience.moved_m(&source.anchor, source.emitter.carried_m))
    }

    /// The level falls as one over the distance, and fades to nothing at the hearing radius.
    #[inline]
    pub(super) fn attenuation(&self, distance_m: f32, radius_m: f32) -> f32 {
        if distance_m >= radius_m || distance_m.is_nan() {
            return 0.0;
        }
        let share_of_radius_squared = (distance_m / radius_m) * (distance_m / radius_m);
        let edge = 1.0 - share_of_radius_squared * share_of_radius_squared;
        edge * self.full_volume_within_m / distance_m.max(self.full_volume_within_m)
    }
}
