//! Banks whose output can be read by eye, and ways to read it.

use crate::support::largest;
use footpace::bank::{Bank, TakeLabel, Variation};
use footpace::{
    CharacterId, Engine, EngineBuilder, Event, EventKind, Frame, Processor, Surface, Timing,
};

pub const RATE: u32 = 48_000;

pub fn bank_of<T: AsRef<[f32]>>(takes: impl IntoIterator<Item = T>) -> Bank {
    bank_at(RATE, takes)
}

pub fn bank_at<T: AsRef<[f32]>>(rate: u32, takes: impl IntoIterator<Item = T>) -> Bank {
    let add = |bank: footpace::bank::BankBuilder, take: T| {
        bank.samples(TakeLabel::new(Surface::CONCRETE), take.as_ref(), rate)
    };
    takes.into_iter().fold(Bank::builder(), add).build().unwrap().with_variation(Variation::NONE)
}

/// Each step is one sample, as high as its volume.
pub fn clicks() -> EngineBuilder {
    Engine::builder().bank(bank_of([[1.0]]))
}

/// Each step holds its gain for a second, and starts at once.
pub fn levels() -> EngineBuilder {
    Engine::builder().bank(bank_of([vec![1.0; RATE as usize]])).timing(Timing::Immediate)
}

pub fn sine(hz: f64, seconds: f64) -> Vec<f32> {
    let sample =
        |index| (std::f64::consts::TAU * hz * f64::from(index) / f64::from(RATE)).sin() as f32;
    (0..(seconds * f64::from(RATE)) as u32).map(sample).collect()
}

pub fn running(time_s: f64) -> Frame {
    Frame::new(time_s).velocity([5.0, 0.0, 0.0])
}

pub fn standing(time_s: f64) -> Frame {
    Frame::new(time_s).velocity([0.0; 3])
}

/// A new character, who takes one step at 0.2.
pub fn step_at(engine: &mut Engine, position: [f32; 3]) -> CharacterId {
    let who = engine.add_character().unwrap();
    engine.send(who, running(0.0).position(position)).unwrap();
    who
}

pub fn render(processor: &mut Processor, frames: usize) -> Vec<[f32; 2]> {
    let mut out = vec![[f32::NAN; 2]; frames];
    out.chunks_mut(128).for_each(|block| processor.fill(block, RATE));
    out
}

/// The frame and the left sample of each click.
pub fn onsets(audio: &[[f32; 2]]) -> Vec<(usize, f32)> {
    audio.iter().map(|frame| frame[0]).enumerate().filter(|&(_, sample)| sample != 0.0).collect()
}

pub fn largest_jump(audio: &[[f32; 2]]) -> f32 {
    largest(
        audio.windows(2).flat_map(|pair| [0, 1].map(|side| (pair[1][side] - pair[0][side]).abs())),
    )
}

pub fn rms(audio: &[[f32; 2]]) -> f32 {
    (audio.as_flattened().iter().map(|sample| sample * sample).sum::<f32>()
        / (2 * audio.len()) as f32)
        .sqrt()
}

#[track_caller]
pub fn assert_near(actual: impl Into<f64>, expected: f64, tolerance: f64) {
    let actual = actual.into();
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// A bank of one-sample takes of these heights.
pub fn clicks_for(takes: &[(TakeLabel, f32)]) -> footpace::bank::BankBuilder {
    takes
        .iter()
        .fold(Bank::builder(), |bank, &(label, height)| bank.samples(label, &[height], RATE))
}

pub fn exact(bank: footpace::bank::BankBuilder) -> Bank {
    bank.build().unwrap().with_variation(Variation::NONE)
}

/// One character whose events are played one at a time, a second apart.
pub struct Solo {
    pub engine: Engine,
    pub processor: Processor,
    pub who: CharacterId,
    time_s: f64,
}

impl Solo {
    pub fn new(bank: Bank) -> Self {
        Self::of(Engine::builder().bank(bank))
    }

    pub fn of(builder: EngineBuilder) -> Self {
        let builder = builder.timing(Timing::Immediate).limiter(false);
        let (mut engine, processor) = builder.build().unwrap();
        Self { who: engine.add_character().unwrap(), engine, processor, time_s: 0.0 }
    }

    pub fn wearing(mut self, bank: &Bank) -> Self {
        self.engine.set_character_bank(self.who, Some(bank)).unwrap();
        self
    }

    /// A second of audio, from a step at volume 1 after `change`.
    pub fn hear(&mut self, frame: Frame, change: impl FnOnce(Event) -> Event) -> Vec<[f32; 2]> {
        self.hear_kind(EventKind::Step, frame, change)
    }

    pub fn hear_kind(
        &mut self,
        kind: EventKind,
        frame: Frame,
        change: impl FnOnce(Event) -> Event,
    ) -> Vec<[f32; 2]> {
        self.time_s += 1.0;
        self.engine.play_layered(self.who, change(Event::new(self.time_s, kind)), &frame).unwrap();
        render(&mut self.processor, RATE as usize)
    }

    pub fn clicks(&mut self, kind: EventKind, surface: Surface) -> Vec<(usize, f32)> {
        onsets(&self.hear_kind(kind, Frame::new(0.0), |event| event.with_surface(surface)))
    }
}
