//! A game thread and a device, taking turns on a virtual wall clock.

use footpace::{CharacterId, Engine, EngineBuilder, Event, Frame, Processor, Rules, Walker};

use super::real_time::assert_no_heap;
use super::stage::{RATE, bank_at};

/// Rates and block sizes.
pub const DEVICES: [(u32, usize); 5] =
    [(48_000, 256), (48_000, 64), (44_100, 441), (96_000, 512), (48_000, 1024)];

pub struct Live {
    pub engine: Engine,
    pub player: CharacterId,
    /// Under 1, the device's crystal is slow.
    pub device_speed: f64,
    /// Empty under [`Live::on`], whose runs are long.
    pub audio: Vec<[f32; 2]>,
    /// The wall time of each sample that is not silent.
    pub sounds: Vec<(f64, [f32; 2])>,
    pub event_times_s: Vec<f64>,
    pub processor: Processor,
    /// The game's own, for `play`.
    pub walker: Walker,
    block: Vec<[f32; 2]>,
    keeps_audio: bool,
    rate: u32,
    frames_played: usize,
    stopped_s: f64,
    random: fastrand::Rng,
}

impl Live {
    pub fn new(builder: EngineBuilder, block: usize) -> Self {
        Self { keeps_audio: true, ..Self::build(builder, RATE, block) }
    }

    /// With a bank of clicks at the device's rate.
    pub fn on(builder: EngineBuilder, (rate, block): (u32, usize)) -> Self {
        Self::build(builder.bank(bank_at(rate, [[1.0]])), rate, block)
    }

    fn build(builder: EngineBuilder, rate: u32, block: usize) -> Self {
        let (mut engine, processor) = builder.build().unwrap();
        let player = engine.add_character().unwrap();
        Self {
            engine,
            player,
            device_speed: 1.0,
            audio: vec![],
            keeps_audio: false,
            sounds: vec![],
            event_times_s: vec![],
            processor,
            walker: Walker::default(),
            block: vec![[f32::NAN; 2]; block],
            rate,
            frames_played: 0,
            stopped_s: 0.0,
            random: fastrand::Rng::with_seed(block as u64),
        }
    }

    /// Runs every callback that begins before this wall time, and collects the player's events.
    pub fn wait_until(&mut self, wall_s: f64) {
        self.wait_until_with_events_left(wall_s);
        let player = self.player;
        self.event_times_s.extend(
            self.engine.events().filter(|event| event.0 == player).map(|event| event.1.time_s()),
        );
    }

    pub fn wait_until_with_events_left(&mut self, wall_s: f64) {
        while self.wall_s(0) < wall_s {
            assert_no_heap(|| self.processor.fill(&mut self.block, self.rate));
            // Most blocks are silent, and bytes compare quickly also where tests are not optimised.
            let bytes: &[u8] = bytemuck::cast_slice(&self.block);
            let is_silent = bytes[0] == 0 && bytes[1..] == bytes[..bytes.len() - 1];
            let frames = if is_silent { &[][..] } else { &self.block };
            for (index, &frame) in frames.iter().enumerate().filter(|it| *it.1 != [0.0; 2]) {
                assert!(frame.iter().all(|sample| sample.is_finite()));
                self.sounds.push((self.wall_s(index), frame));
            }
            if self.keeps_audio {
                self.audio.extend(&self.block);
            }
            self.frames_played += self.block.len();
        }
    }

    /// The next callback comes this much later.
    pub fn stop_device(&mut self, seconds: f64) {
        self.stopped_s += seconds;
    }

    /// Runs the rules on the game's side, and plays what they decide.
    pub fn play(&mut self, rules: &Rules, frame: Frame) {
        let events: Vec<Event> = self.walker.advance(rules, &frame).events().collect();
        for event in events {
            self.engine.play(self.player, event).unwrap();
            self.event_times_s.push(event.time_s());
        }
    }

    /// Sends the player's frame 0 to 2 ms after this wall time.
    pub fn tick(&mut self, wall_s: f64, frame: Frame) {
        let late_s = 0.002 * self.random.f64();
        self.wait_until(wall_s + late_s);
        self.engine.send(self.player, frame).unwrap();
    }

    /// Ticks 60 times a second over this span of wall time.
    pub fn run(&mut self, wall_s: std::ops::Range<f64>, frame_at: impl Fn(f64) -> Frame) {
        ticks(wall_s).for_each(|now| self.tick(now, frame_at(now)));
    }

    pub fn buffer_s(&self) -> f64 {
        self.block.len() as f64 / f64::from(self.rate)
    }

    pub fn next_callback_s(&self) -> f64 {
        self.wall_s(0)
    }

    /// Of this frame in the next callback.
    fn wall_s(&self, frame: usize) -> f64 {
        (self.frames_played + frame) as f64 / f64::from(self.rate) / self.device_speed
            + self.stopped_s
    }

    /// The wall time of each click that is this high.
    pub fn onsets_s(&mut self, height: f32) -> Vec<f64> {
        self.wait_until(self.wall_s(0) + 0.5);
        let of_height = self.sounds.iter().filter(|sound| (sound.1[0] - height).abs() < 1e-3);
        of_height.map(|sound| sound.0).collect()
    }
}

/// The wall times of a loop at 60 frames a second.
pub fn ticks(wall_s: std::ops::Range<f64>) -> impl Iterator<Item = f64> {
    ((wall_s.start * 60.0).round() as u32..(wall_s.end * 60.0).round() as u32)
        .map(|tick| f64::from(tick) / 60.0)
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
