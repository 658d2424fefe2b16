//! The shipped processor with the built-in bank, fed so that all its voices keep ringing.

use footpace::{
    CharacterId, Engine, EngineBuilder, Frame, Listener, Processor, Rules, Surface, Timing, Walker,
};

use super::score::{BLOCK, Block, Contender, VOICES};

pub const HARD_RATE_HZ: u32 = 44_100;
/// A new pose about 60 times a second.
pub const BLOCKS_PER_POSE: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Plain,
    /// 44.1 kHz, a moving listener, and a pitch and an occlusion for each character.
    Hard,
    /// As plain, at 16 kHz.
    Headset,
}

/// Where the listener is on its circle, and its yaw in radians.
pub fn pose(block: usize) -> ([f32; 3], f32) {
    let angle = (block % 6283) as f32 / 1000.0;
    ([0.5 * angle.cos(), 0.0, 0.5 * angle.sin()], 3.0 * angle)
}

pub fn position_of(pan: f32) -> [f32; 3] {
    [2.0 * pan, 0.0, 2.0 * (1.0 - pan * pan).sqrt()]
}

pub struct Footpace {
    engine: Engine,
    processor: Processor,
    setting: Setting,
    rules: Rules,
    crowd: std::collections::VecDeque<CharacterId>,
    random: fastrand::Rng,
    block: usize,
    sent: u64,
}

impl Footpace {
    pub fn new(builder: EngineBuilder, setting: Setting) -> Self {
        // As with the peers, a sound starts in the next callback, so that no voice stands empty.
        let (mut engine, processor) = builder.timing(Timing::Immediate).build().unwrap();
        engine.set_listener(Listener::at([0.0; 3])).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let crowd: Vec<_> = (0..1024).map(|_| engine.add_character().unwrap()).collect();
        for &who in crowd.iter().filter(|_| setting == Setting::Hard) {
            engine.set_pitch(who, 0.8 + 0.4 * random.f32()).unwrap();
            engine.set_occlusion(who, 0.1 + 0.8 * random.f32()).unwrap();
        }
        Self {
            engine,
            processor,
            setting,
            rules: Rules::default(),
            crowd: crowd.into(),
            random,
            block: 0,
            sent: 0,
        }
    }

    fn rate_hz(&self) -> u32 {
        match self.setting {
            Setting::Plain => 48_000,
            Setting::Hard => HARD_RATE_HZ,
            Setting::Headset => 16_000,
        }
    }
}

impl Contender for Footpace {
    fn prepare(&mut self) -> usize {
        self.block += 1;
        if self.setting == Setting::Hard && self.block.is_multiple_of(BLOCKS_PER_POSE) {
            let (position, yaw) = pose(self.block);
            self.engine.set_listener(Listener::at(position).yaw_degrees(yaw.to_degrees())).unwrap();
        }
        let stats = self.engine.stats();
        let time_s = (self.block * BLOCK) as f64 / f64::from(self.rate_hz());
        let waiting = self.sent - stats.played_steps();
        for _ in (stats.voices() + waiting) as usize..VOICES {
            let position = position_of(1.8 * self.random.f32() - 0.9);
            let surface = Surface::BUILT_IN[self.random.usize(..Surface::BUILT_IN.len())];
            let frame = Frame::new(time_s).velocity([5.0, 0.0, 0.0]).position(position);
            // A fresh character takes a step at once.
            for event in Walker::default().advance(&self.rules, &frame.surface(surface)).events() {
                self.crowd.rotate_left(1);
                self.engine.play(self.crowd[0], event).unwrap();
                self.sent += 1;
            }
        }
        // Those that the last callback left ringing, which is no more than this one mixes.
        stats.voices() as usize
    }

    fn callback(&mut self, out: &mut Block) {
        let rate_hz = self.rate_hz();
        self.processor.fill(out, rate_hz);
    }
}
