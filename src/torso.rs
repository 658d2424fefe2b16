//! The torso blend: upper-body animation weights from the same frames as the footsteps.

use crate::movement::{Frame, Tick, Tracker, World, at_most};
use crate::rules::Rules;

/// One character's upper-body blend: idle under a slow drift, and the moving pose brought in with speed.
///
/// It needs no audio, never allocates, and gives the same weights on a client and a server. Like
/// [`Walker`](crate::Walker), it can be cloned, or saved with serde.
///
/// ```
/// use footpace::{Frame, Rules, TorsoBlend, World};
///
/// let mut torso = TorsoBlend::new(World::SOURCE);
/// torso.advance(&Rules::default(), &Frame::new(0.0).velocity([30.0, 0.0, 0.0]));
/// assert!((torso.weights().idle() - 0.7).abs() < 1e-6);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TorsoBlend {
    pub(crate) tracker: Tracker,
    pub(crate) weights: TorsoWeights,
}

/// The weights of the five upper-body poses, which add up to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TorsoWeights {
    pub(crate) moving: f32,
    /// Idle, crouch idle.
    pub(crate) idle_shares: [f32; 2],
    /// Walk, run, crouch walk.
    pub(crate) moving_shares: [f32; 3],
}

impl TorsoBlend {
    /// A character who stands idle.
    pub fn new(world: World) -> Self {
        Self { tracker: Tracker::new(world), weights: TorsoWeights::default() }
    }

    /// Takes the character's next frame, and gives the new weights unless the frame is ignored.
    pub fn advance(&mut self, rules: &Rules, frame: &Frame) -> Option<TorsoWeights> {
        frame.validate().ok().filter(|()| frame.has_motion())?;
        let tick = self.tracker.accept(frame, &rules.tracker_settings())?;
        let now = tick.now;
        let rise = share_of(&tick, rules.torso_pose_fade_ms() * rules.body().time_scale);
        self.weights.moving = next_moving(self.weights.moving, rules, &tick);
        raise(&mut self.weights.idle_shares, now.crouched.into(), rise);
        raise(
            &mut self.weights.moving_shares,
            if now.crouched { 2 } else { now.sprint.into() },
            rise,
        );
        Some(self.weights)
    }

    /// The weights after the last frame.
    pub fn weights(&self) -> TorsoWeights {
        self.weights
    }
}

/// The moving weight after this frame. The mixer's rustle follows it too.
pub(crate) fn next_moving(moving: f32, rules: &Rules, tick: &Tick) -> f32 {
    let now = tick.now;
    let speed =
        if now.support.is_grounded() { now.ground_speed / rules.body().time_scale } else { 0.0 };
    let change = share_of(tick, rules.torso_fade_ms() * rules.body().time_scale);
    if !rules.torso_follows_speed() {
        let change = if at_most(speed, rules.torso_still_m_per_s()) { -change } else { change };
        return (moving + change).clamp(0.0, 1.0);
    }
    let top = if now.crouched {
        rules.torso_top_crouched_m_per_s()
    } else if now.sprint {
        rules.torso_top_sprinting_m_per_s()
    } else {
        rules.torso_top_m_per_s()
    };
    (speed / top).min(1.0).max(moving - change)
}

/// How much of a fade passes in this frame: all of it in a character's first.
fn share_of(tick: &Tick, fade_ms: f32) -> f32 {
    if tick.is_first() || fade_ms == 0.0 { 1.0 } else { (tick.dt_s() * 1e3 / fade_ms).min(1.0) }
}

/// Raises one pose's share, and shrinks the others in proportion.
fn raise(shares: &mut [f32], current: usize, rise: f32) {
    shares[current] = 0.0;
    let others: f32 = shares.iter().sum();
    let left = (others - rise).max(0.0);
    let kept = if left > 0.0 { left / others } else { 0.0 };
    shares.iter_mut().for_each(|share| *share *= kept);
    shares[current] = 1.0 - left;
}

impl TorsoWeights {
    /// The sum of the three moving poses.
    pub fn moving(&self) -> f32 {
        self.moving
    }

    /// Standing still.
    pub fn idle(&self) -> f32 {
        (1.0 - self.moving) * self.idle_shares[0]
    }

    /// Crouching still.
    pub fn crouch_idle(&self) -> f32 {
        (1.0 - self.moving) * self.idle_shares[1]
    }

    /// Moving, neither crouched nor sprinting.
    pub fn walk(&self) -> f32 {
        self.moving * self.moving_shares[0]
    }

    /// Sprinting.
    pub fn run(&self) -> f32 {
        self.moving * self.moving_shares[1]
    }

    /// Moving crouched.
    pub fn crouch_walk(&self) -> f32 {
        self.moving * self.moving_shares[2]
    }
}

impl Default for TorsoWeights {
    fn default() -> Self {
        Self { moving: 0.0, idle_shares: [1.0, 0.0], moving_shares: [1.0, 0.0, 0.0] }
    }
}
