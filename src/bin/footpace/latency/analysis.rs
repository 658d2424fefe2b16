//! Pairs each step with its click, and sums the delays up.

use std::time::{Duration, Instant, SystemTime};

use serde::Serialize;

use super::game::Sent;
use super::rig::Log;
use super::setup::{CHARACTERS, CONTENDERS};

#[derive(Serialize)]
pub struct Contender {
    pub name: &'static str,
    pub send_to_onset_ms: Spread,
    /// Until the audio thread next ran.
    pub queue_ms: Spread,
    /// From then until the step's place in the output.
    pub scheduling_ms: Spread,
    pub device_ms: Spread,
    pub send_to_written_ms: Spread,
    pub game_time_to_written_ms: Spread,
    /// How far each interval between a character's steps is from true, on the sample clock.
    pub jitter_ms: Spread,
    pub steps: Vec<Step>,
}

#[derive(Serialize)]
pub struct Step {
    /// For checking the figures against a recording.
    sent_unix_s: f64,
    pub send_to_onset_ms: f64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Spread {
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl Spread {
    fn of(values: impl IntoIterator<Item = Duration>) -> Self {
        let mut sorted: Vec<_> = values.into_iter().collect();
        sorted.sort();
        let rank = |percent: usize| {
            sorted
                .get((sorted.len() * percent).div_ceil(100).saturating_sub(1))
                .copied()
                .map_or(0.0, ms)
        };
        Self { p50: rank(50), p99: rank(99), max: rank(100) }
    }
}

fn ms(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1e3
}

pub fn analyse(
    index: usize,
    sent: &[Sent],
    log: &Log,
    sample_rate_hz: u32,
) -> anyhow::Result<Contender> {
    let name = CONTENDERS[index];
    anyhow::ensure!(
        log.onsets.len() == sent.len(),
        "`{name}` played {} of {} steps: the audio stalled, or --block is too long to play them all",
        log.onsets.len(),
        sent.len()
    );
    let duration_of = |frames: usize| Duration::from_secs(frames as u64) / sample_rate_hz;
    let steps = || sent.iter().zip(&log.onsets);
    let parts: Vec<[Duration; 3]> = steps()
        .map(|(step, onset)| {
            let at = step.at[index];
            let next_callback =
                log.callbacks.get(log.callbacks.partition_point(|&callback| callback < at));
            let taken =
                next_callback.map_or(onset.written, |&callback| callback.min(onset.written));
            [
                taken - at,
                onset.written - taken + duration_of(onset.frame_in_buffer),
                onset.device_delay,
            ]
        })
        .collect();
    let totals = || parts.iter().map(|parts| parts.iter().sum::<Duration>());

    let mut previous = [None; CHARACTERS];
    let jitter = steps().filter_map(|(step, onset)| {
        let (game_time, frame) =
            previous[step.character].replace((step.game_time, onset.frame_in_stream))?;
        Some(duration_of(onset.frame_in_stream - frame).abs_diff(step.game_time - game_time))
    });
    let (now, unix_now) = (Instant::now(), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
    let unix_s = |at: Instant| unix_now.saturating_sub(now - at).as_secs_f64();
    Ok(Contender {
        name,
        send_to_onset_ms: Spread::of(totals()),
        queue_ms: Spread::of(parts.iter().map(|parts| parts[0])),
        scheduling_ms: Spread::of(parts.iter().map(|parts| parts[1])),
        device_ms: Spread::of(parts.iter().map(|parts| parts[2])),
        send_to_written_ms: Spread::of(steps().map(|(step, onset)| onset.written - step.at[index])),
        game_time_to_written_ms: Spread::of(
            steps().map(|(step, onset)| onset.written - step.game_time),
        ),
        jitter_ms: Spread::of(jitter),
        steps: sent
            .iter()
            .zip(totals())
            .map(|(step, total)| Step {
                sent_unix_s: unix_s(step.at[index]),
                send_to_onset_ms: ms(total),
            })
            .collect(),
    })
}
