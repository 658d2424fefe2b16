//! A character that is played by hand, one frame every 10 ms, starting at time 0.

use footpace::{Decision, Event, Frame, Reason, Rules, RulesBuilder, Support, Walker};

pub const RUN: f32 = 5.0;
pub const SPRINT: f32 = 6.75;
pub const SNEAK: f32 = 3.75;
/// Over the threshold, and slow enough to be forgiven.
pub const BURST: f32 = 4.5;

const TICK_MS: i32 = 10;

pub struct Script {
    pub rules: Rules,
    pub walker: Walker,
    pub now_ms: i32,
    decisions: Vec<Decision>,
}

pub fn script() -> Script {
    script_under(Rules::default())
}

pub fn script_with(change: impl FnOnce(RulesBuilder) -> RulesBuilder) -> Script {
    script_under(change(Rules::default().edit()).build().unwrap())
}

pub fn script_under(rules: impl Into<Rules>) -> Script {
    Script { rules: rules.into(), walker: Walker::default(), now_ms: 0, decisions: Vec::new() }
}

impl Script {
    /// Goes on for this long, at this speed in m/s.
    pub fn go(mut self, ms: i32, speed: f32, keys: impl Fn(Frame) -> Frame) -> Self {
        for _ in 0..ms / TICK_MS {
            let frame = Frame::new(f64::from(self.now_ms) / 1e3).velocity([speed, 0.0, 0.0]);
            self.decisions.extend(self.walker.advance(&self.rules, &keys(frame)).decisions());
            self.now_ms += TICK_MS;
        }
        self
    }

    /// A single frame.
    pub fn once(self, speed: f32, keys: impl Fn(Frame) -> Frame) -> Self {
        self.go(TICK_MS, speed, keys)
    }

    /// Sets the time of the next frame.
    pub fn at(self, now_ms: i32) -> Self {
        Self { now_ms, ..self }
    }

    pub fn events(&self) -> Vec<Event> {
        self.decisions.iter().filter_map(Decision::event).collect()
    }

    /// The events in milliseconds, as in "0, 400, 550 late". A plain step has no word.
    pub fn heard(&self) -> String {
        let describe = |event: &Event| format!("{} {}", ms(event.time_s()), event.kind().name());
        self.events().iter().map(describe).collect::<Vec<_>>().join(", ").replace(" step", "")
    }

    /// The milliseconds at which this was decided.
    pub fn when(&self, reason: Reason) -> Vec<i32> {
        let decisions = self.decisions.iter().filter(|decision| decision.reason() == reason);
        decisions.map(|decision| ms(decision.time_s())).collect()
    }

    pub fn last(&self) -> Event {
        *self.events().last().expect("nothing was heard")
    }
}

fn ms(seconds: f64) -> i32 {
    (seconds * 1e3).round() as i32
}

macro_rules! keys {
    ($($name:ident: $($setter:ident($value:expr)).*;)*) => {
        $(pub fn $name(frame: Frame) -> Frame { frame$(.$setter($value))* })*
    };
}

keys! {
    plain: ;
    walk: walk(true);
    aim: aim(true);
    crouch: crouch(true);
    crouch_key_only: crouch(true).crouched(false);
    still_crouched: crouch(false).crouched(true);
    sprint: sprint(true);
    jump: jump(true);
    air: grounded(false);
    ladder: support(Support::Ladder);
    off: support(Support::Off);
}

pub fn falling(m_per_s: f32) -> impl Fn(Frame) -> Frame {
    move |frame| air(frame).velocity([frame.get_velocity().unwrap()[0], -m_per_s, 0.0])
}
