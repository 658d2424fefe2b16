//! Keeps a character's sounds apart when they arrive together, as after a hitch.

use super::now::Now;
use crate::movement::Micros;
use crate::rules::{Event, Rules};

/// Sounds that are this far apart are heard as two.
const CLEARLY_APART_S: f64 = 0.15;
/// How many such gaps a sound may wait: of several steps that arrive together, two sound.
const MOST_GAPS_WAITED: f64 = 1.5;

#[derive(Default)]
pub(super) struct Spacing {
    last_sound: Option<Sounded>,
    /// The last to which the minimum gap applies.
    last_step: Option<Sounded>,
}

#[derive(Clone, Copy)]
struct Sounded {
    time: Micros,
    at_s: f64,
    real_s_per_game_s: f64,
}

impl Spacing {
    /// When an event that is due at `due_s` starts, unless it would wait too long.
    pub fn start_s(&mut self, event: &Event, due_s: f64, rules: &Rules, now: &Now) -> Option<f64> {
        let gap = rules.minimum_gap();
        let since = |last: &Sounded| event.time - last.time;
        // A sound keeps half of its distance from the last, so that those behind it can catch up.
        let apart_s = |last: &Sounded| (since(last).seconds().abs() / 2.0).min(CLEARLY_APART_S);
        let last = self.last_sound.filter(|last| event.time > last.time || due_s == now.audio_s);
        let spaced_s = last.map_or(due_s, |last| last.kept_apart(due_s, apart_s(&last), now));

        // The gap holds in the audio wherever it held in the game. Under other rules it may not have.
        let is_step =
            (event.kind.keeps_gap() || rules.natural_rules()) && !event.foot.is_one_of_many();
        let at_s = self.last_step.filter(|_| is_step).map_or(spaced_s, |last| {
            let is_quicker = (Micros(1)..gap).contains(&since(&last));
            last.kept_apart(spaced_s, if is_quicker { apart_s(&last) } else { gap.seconds() }, now)
        });

        if at_s - due_s > MOST_GAPS_WAITED * gap.seconds().max(CLEARLY_APART_S) * now.shrinking() {
            return None;
        }
        let sounded = Sounded { time: event.time, at_s, real_s_per_game_s: now.real_s_per_game_s };
        self.last_sound = Some(Sounded { at_s: spaced_s, ..sounded });
        self.last_step = is_step.then_some(sounded).or(self.last_step);
        Some(at_s)
    }
}

impl Sounded {
    /// The first time from `from_s` on that is `game_s` after this sound.
    fn kept_apart(self, from_s: f64, game_s: f64, now: &Now) -> f64 {
        let then = self.real_s_per_game_s;
        // The end of slow motion has moved this one.
        let has_moved = then > now.real_s_per_game_s && now.is_rescaled_from(then);
        if has_moved { from_s } else { from_s.max(self.at_s + game_s * now.shrinking().min(then)) }
    }
}
