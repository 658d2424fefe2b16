//! Telling a recording of a walk from one step, and where to cut it.
//!
//! A take starts just before the heel lands, and ends at the next step or in the noise, within 2 s.
//! A sound that follows within 60% of the usual interval is the toe. Steps over 26 dB under the
//! loudest are left out.
//!
//! A file stays whole if it dies away as a rattle or an echo does, or if its loud sounds span under
//! 0.85 s and are not four in an even rhythm. One that never falls quiet is left out, if four steps
//! keep a rhythm or they span over 2 s. So is a take that runs on into a step that was missed.

use std::ops::Range;

use super::bursts::{Burst, Envelope, HOP_S};
use crate::bank::limits::check_length;

const fn hops(seconds: f32) -> usize {
    (seconds / HOP_S + 0.5) as usize
}

/// Two could be a step and its creak, or two splashes of one foot.
const MIN_STEPS: usize = 3;
/// From the first loud step to the last. One step's rattle has died down by then.
const MIN_WALK: usize = hops(0.85);
/// A sprinter's steps are further apart than this.
const MIN_INTERVAL: usize = hops(0.21);
/// A toe follows its heel within this, and within 60% of the usual interval.
const MAX_HEEL_TO_TOE: usize = hops(0.45);
/// A fainter sound belongs to the step before it for this long, and 70% of the usual interval.
const MAX_AFTERMATH: usize = hops(1.0);
const FAINTER_DB: f32 = 10.0;
const LOUD_DB: f32 = -12.0;
/// Under this, a step is too far off to be levelled with the rest.
const USABLE_DB: f32 = -26.0;
const MIN_TAKE: usize = hops(0.08);
const MAX_TAKE: usize = hops(2.0);
const TAIL: usize = hops(0.04);

/// What a recording holds.
pub(in crate::bank) enum Content<Step> {
    /// One sound, which can be heard for this many seconds.
    Single(f32),
    Walk(Vec<Step>),
    /// Steps with no quiet between them at which to cut.
    RunTogether,
}

/// Gives the frames of each step of a walk.
pub(super) fn content(samples: &[f32], rate_hz: u32) -> Content<Range<usize>> {
    let envelope = Envelope::of(samples, rate_hz);
    let steps = grouped(&envelope.bursts());
    let usable: Vec<_> = steps.iter().copied().filter(|step| step.level_db > USABLE_DB).collect();
    let could_be_a_take = check_length(samples.len(), rate_hz).is_ok();
    let is_many = !(could_be_a_take && dies_away(&usable));
    if !(is_many && are_apart(&usable)) {
        let is_a_run = (is_many && span(&loud(&usable)) > MAX_TAKE)
            || envelope.has_beats(MIN_STEPS + 1, hops(0.18)..hops(0.7));
        let single = Content::Single(envelope.audible_hops() as f32 * HOP_S);
        return if is_a_run { Content::RunTogether } else { single };
    }
    // A hop early, so that the fade-in leaves the attack alone.
    let start = |step: &Burst| step.onset.saturating_sub(1);
    let ends = steps.iter().skip(1).map(start).chain([envelope.hops()]);
    let takes = steps.iter().zip(ends).filter(|(step, _)| step.level_db > USABLE_DB);
    let takes = takes.map(|(step, end)| start(step)..end.min(step.onset + MAX_TAKE));
    // A step that made no burst of its own lies in the take before it.
    let usual = quantile(intervals(&usable), 1, 2) as usize;
    let takes = takes.filter(|take| {
        let missed = take.start + usual..take.end.saturating_sub(usual / 2);
        envelope.peak_db(missed) < envelope.peak_db(take.clone()) - FAINTER_DB / 2.0
    });
    let frames = |take: Range<usize>| {
        let end =
            envelope.last_sound(take.clone()).map_or(take.end, |last| take.end.min(last + TAIL));
        take.start * envelope.hop_frames..samples.len().min(end * envelope.hop_frames)
    };
    Content::Walk(takes.filter(|take| take.len() >= MIN_TAKE).map(frames).collect())
}

/// One burst for each step, at the pace that the louder bursts keep.
fn grouped(bursts: &[Burst]) -> Vec<Burst> {
    let is_overshadowed = |burst: &Burst| {
        let is_near = |other: &&Burst| other.onset.abs_diff(burst.onset) < hops(0.6);
        bursts.iter().filter(is_near).any(|other| other.level_db > burst.level_db + FAINTER_DB)
    };
    let louder =
        bursts.iter().filter(|burst| burst.level_db > USABLE_DB && !is_overshadowed(burst));
    let louder = joined(louder, |_, interval| interval < MIN_INTERVAL);
    // Past the middle, since the shorter half could be from heel to toe.
    let usual = quantile(intervals(&louder), 2, 3) as usize;
    let toe = (usual * 6 / 10).clamp(MIN_INTERVAL, MAX_HEEL_TO_TOE);
    let aftermath = (usual * 7 / 10).min(MAX_AFTERMATH);
    joined(bursts, |drop_db, interval| {
        interval < toe || (drop_db > FAINTER_DB && interval < aftermath)
    })
}

/// `belongs` is given how much fainter a burst is than the step before it, and how much later.
fn joined<'a>(
    bursts: impl IntoIterator<Item = &'a Burst>,
    belongs: impl Fn(f32, usize) -> bool,
) -> Vec<Burst> {
    let mut steps = Vec::<Burst>::new();
    for &burst in bursts {
        match steps.last_mut() {
            Some(step) if belongs(step.level_db - burst.level_db, burst.onset - step.onset) => {
                // A rustle before the step is no heel, and would be heard as lag.
                let is_rustle = burst.level_db > step.level_db + 2.0 * FAINTER_DB
                    || (burst.level_db > step.level_db + FAINTER_DB
                        && burst.onset - step.onset > MIN_INTERVAL);
                step.onset = if is_rustle { burst.onset } else { step.onset };
                step.level_db = step.level_db.max(burst.level_db);
            }
            _ => steps.push(burst),
        }
    }
    steps
}

/// Whether there is quiet between the steps. Many in a steady rhythm need less of it than the
/// swells of a splash could have.
fn are_apart(steps: &[Burst]) -> bool {
    let depths_db = steps.iter().skip(1).map(|step| step.level_db - step.trough_db);
    let least_db = if is_steady(steps) && steps.len() >= 2 * MIN_STEPS { 7.0 } else { 16.0 };
    steps.len() >= MIN_STEPS && quantile(depths_db, 1, 2) >= least_db
}

fn is_steady(steps: &[Burst]) -> bool {
    let usual = quantile(intervals(steps), 1, 2);
    quantile(intervals(steps).map(|i| (i - usual).abs()), 2, 3) < 0.2 * usual
}

/// However short it is. No rattle keeps time for three beats.
fn is_a_rhythm(steps: &[Burst]) -> bool {
    steps.len() > MIN_STEPS && is_steady(steps)
}

fn loud(steps: &[Burst]) -> Vec<Burst> {
    steps.iter().copied().filter(|step| step.level_db > LOUD_DB).collect()
}

fn span(steps: &[Burst]) -> usize {
    steps.first().zip(steps.last()).map_or(0, |(first, last)| last.onset - first.onset)
}

/// Whether it is one sound with its rattle, drips or echoes.
fn dies_away(steps: &[Burst]) -> bool {
    let loud = loud(steps);
    let [first, _, _, ..] = loud[..] else { return true };
    let (earlier, later) = steps.split_at(steps.len() / 2);
    let level_db =
        |half: &[Burst]| half.iter().map(|s| s.level_db).sum::<f32>() / half.len() as f32;
    let is_fading = first.level_db > -1.0 && level_db(earlier) - level_db(later) > 6.0;
    if is_fading {
        span(&loud) < 2 * MIN_WALK
    } else {
        span(&loud) < MIN_WALK && !is_a_rhythm(&loud)
    }
}

fn intervals(steps: &[Burst]) -> impl Iterator<Item = f32> {
    steps.windows(2).map(|pair| (pair[1].onset - pair[0].onset) as f32)
}

/// The value that lies `parts` in `whole` of the way up, or 0 of none.
fn quantile(values: impl Iterator<Item = f32>, parts: usize, whole: usize) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() * parts / whole).copied().unwrap_or(0.0)
}
