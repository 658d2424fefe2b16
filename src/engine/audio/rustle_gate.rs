//! How much one character rustles.

use crate::movement::{Micros, Tick};
use crate::rules::{Effect, Outcome, Rules};
use crate::torso::next_moving;

/// The mixer smooths between updates, and a crowd need not send one for every frame.
const UPDATE_EVERY: Micros = Micros(30_000);

#[derive(Default)]
pub(super) struct RustleGate {
    moving: f32,
    /// The last step that fell due in this spell of a quiet mode was heard.
    given_away: bool,
    /// When the mixer was last told of a level, unless that was zero.
    sent: Option<Micros>,
}

impl RustleGate {
    /// The new level, if the mixer should be told.
    pub fn update(
        &mut self,
        rules: &Rules,
        tick: &Tick,
        outcome: &Outcome,
        local: bool,
    ) -> Option<f32> {
        let now = tick.now;
        self.moving = next_moving(self.moving, rules, tick);
        for decision in outcome.decisions() {
            if decision.event().is_some_and(|event| event.kind.keeps_gap()) {
                self.given_away = true;
            } else if decision.reason().effect() == Effect::Silence {
                self.given_away = false;
            }
        }
        self.given_away &= now.in_quiet_mode() && !outcome.is_quiet();
        // Over the threshold is not enough: the rules forgive bursts, and the rustle must not tell.
        let sneaking = now.in_quiet_mode() && !self.given_away;
        let level = if now.support.is_off() || (sneaking && !local) { 0.0 } else { self.moving };

        let is_news = match self.sent {
            None => level > 0.0,
            Some(time) => level == 0.0 || tick.is_first() || now.time - time >= UPDATE_EVERY,
        };
        is_news.then(|| {
            self.sent = (level > 0.0).then_some(now.time);
            level
        })
    }
}
