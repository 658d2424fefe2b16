//! Turns a true path into the frames that a game would report.

use std::fmt::Debug;

use footpace::{Event, Frame, Rules, Walker};

pub const FRAME_RATES: [f64; 6] = [20.0, 30.0, 60.0, 75.0, 144.0, 240.0];
pub const NETWORK_RATES: [f64; 9] = [5.0, 8.0, 10.0, 15.0, 20.0, 27.0, 33.0, 50.0, 60.0];
pub const SPEEDS: [f64; 5] = [1.0, 1.4, 3.0, 5.0, 12.0];

/// How positions reach the game.
#[derive(Clone, Copy, Debug)]
pub struct Feed {
    pub frame_hz: f64,
    /// `None` for a local character.
    pub network_hz: Option<f64>,
    /// Every frame is sent, with the last position; otherwise only those with a new one.
    pub held: bool,
    /// Each gap between updates is longer or shorter by up to this share.
    pub unevenness: f64,
    pub latest_arrival_s: f64,
    pub lost_share: f64,
    /// Each horizontal coordinate is off by up to this much.
    pub noise_m: f64,
}

impl Feed {
    pub fn local(frame_hz: f64) -> Self {
        Self {
            frame_hz,
            network_hz: None,
            held: true,
            unevenness: 0.0,
            latest_arrival_s: 0.0,
            lost_share: 0.0,
            noise_m: 0.0,
        }
    }

    pub fn all_local() -> impl Iterator<Item = Self> {
        FRAME_RATES.into_iter().map(Self::local)
    }

    /// Each frame rate with each network rate: even, uneven and late.
    pub fn all_held() -> impl Iterator<Item = Self> {
        let even = Self::all_local()
            .flat_map(|feed| NETWORK_RATES.map(|hz| Self { network_hz: Some(hz), ..feed }));
        even.flat_map(|feed| {
            [feed, Self { unevenness: 0.4, ..feed }, Self { latest_arrival_s: 0.03, ..feed }]
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let remote = Self::all_held().flat_map(|feed| [feed, Self { held: false, ..feed }]);
        Self::all_local().chain(remote)
    }

    /// The longest that a position can be out of date.
    pub fn delay_s(&self) -> f64 {
        let gap_s = self.network_hz.map_or(0.0, |hz| (1.0 + self.unevenness) / hz);
        gap_s + self.latest_arrival_s + 1.0 / self.frame_hz
    }

    /// Frames with a time and a position.
    pub fn frames(&self, seconds: f64, path: impl Fn(f64) -> [f64; 3]) -> Vec<Frame> {
        let seed = self.frame_hz + 1000.0 * self.network_hz.unwrap_or(0.0);
        let mut random = fastrand::Rng::with_seed(seed as u64);
        let mut spread = move |size: f64| size * (2.0 * random.f64() - 1.0);
        let (mut sent_s, mut arrives_s) = (0.0, 0.0);
        let mut position = [0.0; 3];
        let mut frames = Vec::new();
        for tick in 0..(seconds * self.frame_hz).round() as u32 {
            let time_s = f64::from(tick) / self.frame_hz;
            let mut news = self.network_hz.is_none().then_some(time_s);
            while let Some(hz) = self.network_hz.filter(|_| arrives_s <= time_s + 1e-9) {
                if tick == 0 || spread(1.0).abs() >= self.lost_share {
                    news = Some(sent_s);
                }
                sent_s += (1.0 + spread(self.unevenness)) / hz;
                arrives_s = sent_s + spread(self.latest_arrival_s).abs();
            }
            if let Some([x, y, z]) = news.map(&path) {
                position = [x + spread(self.noise_m), y, z + spread(self.noise_m)];
            }
            if news.is_some() || self.held {
                frames.push(Frame::new(time_s).position(position.map(|metres| metres as f32)));
            }
        }
        frames
    }
}

/// A game that runs at `speed`, and says so in its frames or in its rules.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub speed: f64,
    pub fitted: bool,
}

impl Game {
    pub fn all() -> impl Iterator<Item = Self> {
        SPEEDS.into_iter().flat_map(|speed| [false, true].map(|fitted| Self { speed, fitted }))
    }

    pub fn with(feeds: impl Iterator<Item = Feed>) -> impl Iterator<Item = (Self, Feed)> {
        feeds.flat_map(|feed| Self::all().map(move |game| (game, feed)))
    }

    pub fn interval_s(&self) -> f64 {
        if self.speed > 5.5 && !self.fitted { 0.3 } else { 0.4 }
    }

    pub fn play(&self, frames: Vec<Frame>, dress: impl Fn(Frame, f64) -> Frame) -> Vec<Event> {
        let frames = frames.into_iter().map(|frame| dress(frame, frame.get_time_s()));
        match self.fitted {
            true => events(&Rules::default().fit_to_run_speed(self.speed as f32).unwrap(), frames),
            false => {
                events(&Rules::default(), frames.map(|frame| frame.run_speed(self.speed as f32)))
            }
        }
    }

    /// Checks the steps of an unbroken run: a prompt first one, then the cadence to the end.
    pub fn check_run(&self, feed: &Feed, events: &[Event], [from_s, to_s]: [f64; 2]) -> Verdict {
        let times = times(events);
        let (Some(first), Some(last)) = (times.first(), times.last()) else {
            return Err("no steps".into());
        };
        let start_s = 2.0 * feed.delay_s() + 0.05 + 0.2 / self.speed;
        // A step cannot be dated back far, so frames that are far apart stretch the cadence.
        let sparse_s = if !feed.held && feed.delay_s() > 0.1 { feed.delay_s() } else { 0.0 };
        let interval_s = self.interval_s();
        let steps = times.len() as f64 - 1.0;
        let expected =
            (last - first) / (interval_s + sparse_s) - 0.7..(last - first) / interval_s + 0.7;
        require(
            (from_s..from_s + start_s).contains(first)
                && to_s - last < interval_s + sparse_s + start_s
                && expected.contains(&steps),
            times,
        )
    }
}

pub fn along_line(metres: f64) -> [f64; 3] {
    [0.8 * metres + 7.0, 0.0, 0.6 * metres - 3.0]
}

pub fn events(rules: &Rules, frames: impl IntoIterator<Item = Frame>) -> Vec<Event> {
    let mut walker = Walker::default();
    let mut events = Vec::new();
    for frame in frames {
        events.extend(walker.advance(rules, &frame).events());
    }
    events
}

pub fn times(events: &[Event]) -> Vec<f64> {
    events.iter().map(Event::time_s).collect()
}

pub type Verdict = Result<(), String>;

pub fn require(holds: bool, seen: impl Debug) -> Verdict {
    if holds { Ok(()) } else { Err(format!("{seen:.3?}")) }
}

pub fn silence(events: &[Event]) -> Verdict {
    require(events.is_empty(), times(events))
}

/// Runs every case, so that a failure shows how wide it is.
#[track_caller]
pub fn for_all<T: Debug>(cases: impl IntoIterator<Item = T>, check: impl Fn(&T) -> Verdict) {
    let (mut count, mut failures) = (0, Vec::new());
    for case in cases {
        count += 1;
        failures.extend(check(&case).err().map(|seen| format!("{case:?}\n    {seen}")));
    }
    assert!(count > 0, "no cases");
    let shown: Vec<_> = failures.iter().step_by(failures.len() / 5 + 1).cloned().collect();
    assert!(failures.is_empty(), "{} of {count} failed:\n{}", failures.len(), shown.join("\n"));
}
