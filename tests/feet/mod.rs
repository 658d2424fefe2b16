//! Steps that the feet time.

mod fallback;
mod gaits;
mod many_legs;
mod moves;
#[cfg(feature = "builtin-sounds")]
mod reference;
mod shooter;
mod sounds;

use std::ops::Range;

use footpace::{Event, EventKind, Foot, Frame, Reason, Rules, Walker, World};

use crate::natural::{between, gaps_s, natural, story};
use crate::support::feed::{Verdict, events, for_all, require};
use crate::support::stride::{self, Ground, Stride, posed, times};

/// A contact is found if a sound of that foot is within 100 ms. Any other sound is extra.
#[derive(Debug, Default)]
struct Score {
    errors_s: Vec<f64>,
    missed: Vec<(f64, Foot)>,
    extra: Vec<(f64, Foot)>,
}

impl Score {
    fn of(heard: &[Event], contacts: &[(f64, Foot)], span_s: Range<f64>) -> Self {
        let extra = heard.iter().map(|it| (it.time_s(), it.foot())).collect();
        let mut score = Self { extra, ..Self::default() };
        for &(time_s, foot) in contacts {
            let is_near = |it: &(f64, Foot)| it.1 == foot && (it.0 - time_s).abs() <= 0.1;
            let sound = score.extra.iter().position(is_near).map(|it| score.extra.remove(it));
            match sound {
                _ if !span_s.contains(&time_s) => {}
                Some((heard_s, _)) => score.errors_s.push(heard_s - time_s),
                None => score.missed.push((time_s, foot)),
            }
        }
        score.extra.retain(|it| span_s.contains(&it.0));
        score
    }

    fn is_whole(&self) -> Verdict {
        require(self.missed.is_empty() && self.extra.is_empty() && !self.errors_s.is_empty(), self)
    }
}

fn median_error_s(errors_s: &[f64]) -> f64 {
    let mut sizes: Vec<_> = errors_s.iter().map(|it| it.abs()).collect();
    sizes.sort_by(f64::total_cmp);
    sizes[sizes.len() / 2]
}

/// Every contact after the first stride has one sound.
fn is_on_the_feet(stride: &Stride, heard: &[Event], seconds: f64) -> Verdict {
    let from_s = 1.25 * stride.cycle_s * stride.time_scale();
    Score::of(heard, &stride.contacts(seconds), from_s..seconds - 0.2).is_whole()
}

fn reasons(rules: &Rules, frames: impl IntoIterator<Item = Frame>) -> Vec<Reason> {
    let mut walker = Walker::default();
    let of =
        |frame| walker.advance(rules, &frame).decisions().map(|it| it.reason()).collect::<Vec<_>>();
    frames.into_iter().flat_map(of).collect()
}
