//! A game thread and a device, taking turns on a virtual wall clock.

use footpace::{CharacterId, Engine, EngineBuilder, Frame, Processor};

use crate::stage::{RATE, onsets};

pub struct Live {
    pub engine: Engine,
    pub player: CharacterId,
    /// Under 1, the device's crystal is slow.
    pub device_speed: f64,
    pub audio: Vec<[f32; 2]>,
    pub event_times_s: Vec<f64>,
    processor: Processor,
    block: usize,
    random: fastrand::Rng,
}

impl Live {
    pub fn new(builder: EngineBuilder, block: usize) -> Self {
        let (mut engine, processor) = builder.build().unwrap();
        let player = engine.add_character().unwrap();
        let random = fastrand::Rng::with_seed(block as u64);
        Self {
            engine,
            player,
            device_speed: 1.0,
            audio: vec![],
            event_times_s: vec![],
            processor,
            block,
            random,
        }
    }

    /// Runs every callback that begins before this wall time.
    pub fn wait_until(&mut self, wall_s: f64) {
        while self.wall_s(self.audio.len()) < wall_s {
            let start = self.audio.len();
            self.audio.resize(start + self.block, [f32::NAN; 2]);
            self.processor.fill(&mut self.audio[start..], RATE);
        }
        let player = self.player;
        self.event_times_s.extend(
            self.engine.events().filter(|event| event.0 == player).map(|event| event.1.time_s()),
        );
    }

    /// Sends the player's frame 0 to 2 ms after this wall time.
    pub fn tick(&mut self, wall_s: f64, frame: Frame) {
        let late_s = 0.002 * self.random.f64();
        self.wait_until(wall_s + late_s);
        self.engine.send(self.player, frame).unwrap();
    }

    /// Ticks 60 times a second over this span of wall time.
    pub fn run(&mut self, wall_s: std::ops::Range<f64>, frame_at: impl Fn(f64) -> Frame) {
        for tick in (wall_s.start * 60.0).round() as u32..(wall_s.end * 60.0).round() as u32 {
            self.tick(f64::from(tick) / 60.0, frame_at(f64::from(tick) / 60.0));
        }
    }

    pub fn wall_s(&self, frame: usize) -> f64 {
        frame as f64 / f64::from(RATE) / self.device_speed
    }

    /// The wall time of each click that is this high.
    pub fn onsets_s(&mut self, height: f32) -> Vec<f64> {
        self.wait_until(self.wall_s(self.audio.len()) + 0.5);
        let of_height =
            onsets(&self.audio).into_iter().filter(|onset| (onset.1 - height).abs() < 1e-3);
        of_height.map(|(frame, _)| self.wall_s(frame)).collect()
    }
}

pub fn intervals(times_s: &[f64]) -> Vec<f64> {
    times_s.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// The error that 99% of the intervals stay within.
pub fn p99_error_s(times_s: &[f64], interval_s: f64) -> f64 {
    let mut errors: Vec<_> =
        intervals(times_s).iter().map(|interval| (interval - interval_s).abs()).collect();
    errors.sort_by(f64::total_cmp);
    errors[(errors.len() * 99).div_ceil(100) - 1]
}
