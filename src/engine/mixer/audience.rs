//! The listeners, and how they share a sound: it is heard once, as the nearest of them hears it.

use super::anchor::{Anchor, ListenerTrack};
use crate::engine::pose::{Bearing, ListenerPose, MOST_LISTENERS, Sighting};
use crate::movement::Vector;

/// A listener who is less than this much further than the nearest has a share, so that the sound
/// passes from one to the other with no jump.
const HANDOVER_M: f32 = 1.0;

/// One listener as it is heard now, and how far it has been carried in all.
#[derive(Clone, Copy)]
pub(super) struct PlacedListener {
    pub pose: ListenerPose,
    pub carried_m: Vector,
}

#[derive(Default)]
pub(in crate::engine) struct Audience {
    listeners: [Option<PlacedListener>; MOST_LISTENERS],
    /// How many there are, and the first of those.
    count: usize,
    first: usize,
    tracks: [ListenerTrack; MOST_LISTENERS],
}

impl Audience {
    /// Notes the pose that the game has sent, and gives it back placed, for when it is to be heard.
    pub(super) fn follow(
        &mut self,
        index: usize,
        pose: Option<ListenerPose>,
        now_s: f64,
    ) -> Option<PlacedListener> {
        let track = self.tracks.get_mut(index)?;
        track.follow(pose, now_s);
        Some(PlacedListener { pose: pose?, carried_m: track.carried_m })
    }

    pub(super) fn place(&mut self, index: usize, listener: Option<PlacedListener>) {
        let Some(place) = self.listeners.get_mut(index) else { return };
        *place = listener;
        self.count = self.listeners.iter().flatten().count();
        self.first = self.listeners.iter().position(Option::is_some).unwrap_or(0);
    }

    /// For a sound from frames, whose character's ground has been carried this far in all; or,
    /// with `None`, for one from `play`.
    pub fn anchor(&self, position_m: Option<Vector>, ground_m: Option<Vector>) -> Anchor {
        let remoteness_m = |pose: &ListenerPose| {
            pose.sight(position_m.unwrap_or_default() - pose.position_m).remoteness_m
        };
        let present = self
            .tracks
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some((index, it.pose.as_ref()?)));
        let nearest = present.min_by(|a, b| remoteness_m(a.1).total_cmp(&remoteness_m(b.1)));
        let index = nearest.map_or(0, |(index, _)| index);
        Anchor::new(index, &self.tracks[index], ground_m)
    }

    /// The listener with this index has just moved.
    pub fn pair(&self, index: usize, anchor: &mut Anchor, position_m: Option<Vector>) {
        if let Some(track) = self.tracks.get(index).filter(|_| anchor.listener() == index) {
            anchor.pair_with(track, position_m.unwrap_or_default());
        }
    }

    pub(super) fn poses(&self) -> [Option<&ListenerPose>; MOST_LISTENERS] {
        self.listeners.each_ref().map(|listener| Some(&listener.as_ref()?.pose))
    }

    pub(super) fn pose_or_first(&self, index: usize) -> Option<&ListenerPose> {
        [index, self.first].into_iter().find_map(|index| *self.poses().get(index)?)
    }

    /// How far a sound has been carried since it was decided.
    #[inline]
    pub(super) fn moved_m(&self, anchor: &Anchor, ground_m: Vector) -> Vector {
        let anchored = self.listeners.get(anchor.listener()).and_then(Option::as_ref);
        anchored.map_or(Vector::ZERO, |it| anchor.moved_m(ground_m, &it.pose, it.carried_m))
    }

    /// Where a sound comes from, and what distance leaves of it, if anybody listens.
    #[inline]
    pub(super) fn hear(
        &self,
        (position_m, anchor): (Vector, &Anchor),
        ground_m: Vector,
        attenuation: impl Fn(f32) -> f32,
    ) -> Option<(Bearing, f32)> {
        let first = self.listeners.get(self.first)?.as_ref()?;
        let moved_m = self.moved_m(anchor, ground_m);
        let sight = |listener: &PlacedListener| {
            listener.pose.sight(position_m - listener.pose.position_m + moved_m)
        };
        if self.count > 1 {
            return Some(blend(
                self.listeners.each_ref().map(|listener| listener.as_ref().map(sight)),
                attenuation,
            ));
        }
        let Sighting { bearing, distance_m, .. } = sight(first);
        let attenuation = attenuation(distance_m);
        Some((if attenuation > 0.0 { bearing } else { Bearing::default() }, attenuation))
    }
}

/// It blends the bearings, not the gains, so that a sound between two listeners keeps its power.
#[inline(never)]
fn blend(
    sightings: [Option<Sighting>; MOST_LISTENERS],
    attenuation: impl Fn(f32) -> f32,
) -> (Bearing, f32) {
    let sightings = sightings.iter().flatten().filter(|it| it.remoteness_m.is_finite());
    let nearest_m = sightings.clone().fold(f32::MAX, |least, it| least.min(it.remoteness_m));
    let (mut shares, mut heard, mut offset) = (0.0, 0.0, Vector::ZERO);
    for Sighting { bearing, distance_m, remoteness_m } in sightings {
        let share = (1.0 - (remoteness_m - nearest_m) / HANDOVER_M).max(0.0);
        let level = share * attenuation(*distance_m);
        (shares, heard, offset) =
            (shares + share, heard + level, offset + bearing.direction() * level);
    }
    match heard > f32::MIN_POSITIVE {
        true => (Bearing { offset: offset * heard.recip(), length: 1.0 }, heard / shares),
        false => (Bearing::default(), 0.0),
    }
}
