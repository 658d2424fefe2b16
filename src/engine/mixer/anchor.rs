//! What a sound moves with, so that one on a train, or across a shift of the origin, stays put for
//! a listener who is carried too.

use crate::engine::pose::ListenerPose;
use crate::movement::Vector;

/// What moves faster than this was carried.
pub(in crate::engine) const FASTEST_FEET_M_PER_S: f32 = 12.0;
/// Callbacks show the time between two poses only roughly.
const BETWEEN_POSES_S: [f32; 2] = [1.0 / 240.0, 1.0 / 30.0];
/// A listener who leaves a sound by more than this in one move has jumped.
const JUMP_M: f32 = 10.0;

/// How things stood when a sound was decided, with the listener who was nearest then.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Anchor {
    listener: u8,
    /// Frames show how the character's ground moves. An event from `play` does not, so it goes by
    /// how the listener is carried.
    is_from_frames: bool,
    /// How far that ground, or that listener, had been carried in all.
    carried_m: Vector,
    listener_m: Vector,
}

/// The newest pose that the game has sent. Offline, that is ahead of the one that is heard.
#[derive(Default)]
pub(super) struct ListenerTrack {
    pub pose: Option<ListenerPose>,
    pub carried_m: Vector,
    moved_s: f64,
}

impl ListenerTrack {
    pub fn follow(&mut self, pose: Option<ListenerPose>, now_s: f64) {
        if let (Some(from_m), Some(to_m)) = (self.position_m(), pose.map(|pose| pose.position_m)) {
            let [least_s, most_s] = BETWEEN_POSES_S;
            let elapsed_s = ((now_s - self.moved_s) as f32).min(most_s).max(least_s);
            if (to_m - from_m).length() > FASTEST_FEET_M_PER_S * elapsed_s {
                self.carried_m = self.carried_m + (to_m - from_m);
            }
        }
        (self.pose, self.moved_s) = (pose, now_s);
    }

    fn position_m(&self) -> Option<Vector> {
        self.pose.as_ref().map(|pose| pose.position_m)
    }
}

impl Anchor {
    pub(super) fn new(listener: usize, track: &ListenerTrack, ground_m: Option<Vector>) -> Self {
        Self {
            listener: listener as u8,
            is_from_frames: ground_m.is_some(),
            carried_m: ground_m.unwrap_or(track.carried_m),
            listener_m: track.position_m().unwrap_or_default(),
        }
    }

    pub(super) fn listener(&self) -> usize {
        self.listener.into()
    }

    /// How far its sound has moved, given how far its ground and its listener have been carried by now.
    #[inline]
    pub(super) fn moved_m(
        &self,
        ground_m: Vector,
        listener: &ListenerPose,
        listener_carried_m: Vector,
    ) -> Vector {
        if !self.is_from_frames {
            return listener_carried_m - self.carried_m;
        }
        // A character who teleports alone leaves its step behind.
        let (moved_m, listener_moved_m) =
            (ground_m - self.carried_m, listener.position_m - self.listener_m);
        let apart_m = moved_m - listener_moved_m;
        let is_together = apart_m.dot(apart_m) < listener_moved_m.dot(listener_moved_m);
        if is_together { moved_m } else { Vector::ZERO }
    }

    /// A game may send a tick's listener after its events. They then belong with it, unless it has
    /// jumped away from them.
    pub(super) fn pair_with(&mut self, track: &ListenerTrack, position_m: Vector) {
        if let Some(now_m) = track.position_m().filter(|_| !self.is_from_frames)
            && (position_m - now_m).length() < (position_m - self.listener_m).length() + JUMP_M
        {
            *self = Self::new(self.listener(), track, None);
        }
    }
}
