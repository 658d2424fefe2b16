//! Situations that games get into, each with the one outcome that a player would call right.

mod far_from_ground;
mod going_nowhere;
mod lag;
mod mix;
mod moves;
mod physics_ticks;
#[cfg(feature = "builtin-sounds")]
mod reference;

use std::ops::Range;

use footpace::{Event, EventKind, Frame, Preset, Rules};

use crate::natural::{at_speed, frames, natural, natural_with, of_kind, story};
use crate::support::feed::*;

const SIZES: [f64; 3] = [0.2, 1.0, 3.0];

fn sized(size: f64) -> Rules {
    natural_with(|rules| rules.leg_length_m(0.9 * size as f32))
}

/// A game's way of reporting a body: its rules, frame rate and size, and whether it has a velocity.
#[derive(Clone, Copy, Debug)]
struct Report {
    preset: Preset,
    hz: f64,
    size: f64,
    has_velocity: bool,
}

impl Report {
    fn natural() -> impl Iterator<Item = Self> {
        let cases = FRAME_RATES.into_iter().flat_map(|hz| SIZES.map(|size| (hz, size)));
        // A small body's whole move is over in a few slow frames.
        cases.filter(|(hz, size)| hz * size.sqrt() >= 20.0).flat_map(|(hz, size)| {
            [true, false].map(|has_velocity| Self {
                preset: Preset::Natural,
                hz,
                size,
                has_velocity,
            })
        })
    }

    fn all() -> impl Iterator<Item = Self> {
        let people = Self::natural().filter(|it| it.size == 1.0);
        let shooters = [Preset::Consistent, Preset::Legacy];
        Self::natural()
            .chain(people.flat_map(move |it| shooters.map(|preset| Self { preset, ..it })))
    }

    /// `path` and `dress` are in a person's metres and seconds, and so are the events' times.
    fn play(
        &self,
        seconds: f64,
        path: impl Fn(f64) -> [f64; 3],
        dress: impl Fn(Frame, f64) -> Frame,
    ) -> Vec<Event> {
        let scale = self.size.sqrt();
        let frames = frames(self.hz, seconds * scale, |frame, time_s| {
            let t = time_s / scale;
            let (here, next) = (path(t), path(t + 1e-7));
            let velocity = [0, 1, 2].map(|axis| ((next[axis] - here[axis]) * 1e7 * scale) as f32);
            let frame = frame.position(here.map(|metres| (metres * self.size) as f32));
            dress(if self.has_velocity { frame.velocity(velocity) } else { frame }, t)
        });
        let rules =
            if self.preset == Preset::Natural { sized(self.size) } else { self.preset.into() };
        let rescaled =
            |it: &Event| Event::new(it.time_s() / scale, it.kind()).with_surface(it.surface());
        events(&rules, frames).iter().map(rescaled).collect()
    }

    /// Whether this is the first frame from that time on.
    fn is_at(&self, t: f64, from: f64) -> bool {
        t >= from && t - 1.0 / (self.hz * self.size.sqrt()) < from
    }
}

fn within(events: &[Event], span_s: Range<f64>) -> Vec<Event> {
    events.iter().copied().filter(|it| span_s.contains(&it.time_s())).collect()
}

fn besides_steps(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(Event::kind).filter(|&kind| kind != EventKind::Step).collect()
}

fn with<A: Copy, B: Copy, const N: usize>(
    cases: impl IntoIterator<Item = A>,
    more: [B; N],
) -> impl Iterator<Item = (A, B)> {
    cases.into_iter().flat_map(move |case| more.map(|it| (case, it)))
}
