//! Characters who run in circles round the listener, all in earshot, at 60 frames a second.

use std::f32::consts::TAU;

use footpace::{
    CharacterId, Engine, EngineBuilder, Frame, Listener, Preset, Processor, Rules, Surface,
};

use super::score::{BLOCK, Block, Contender, TAKE_RATE_HZ};

const RUN_M_PER_S: f32 = 5.0;

pub struct Crowd {
    engine: Engine,
    pub processor: Processor,
    ids: Vec<CharacterId>,
    frames: Vec<Frame>,
    tick: usize,
    block: usize,
}

impl Crowd {
    pub fn new(builder: EngineBuilder, characters: usize, preset: Preset) -> Self {
        let rules = Rules::preset(preset).edit().stagger_ms(400.0).build().unwrap();
        let (mut engine, processor) =
            builder.rules(rules).max_characters(characters).build().unwrap();
        let ids = (0..characters).map(|_| engine.add_character().unwrap()).collect();
        Self { engine, processor, ids, frames: Vec::new(), tick: 0, block: 0 }
    }

    fn move_everyone(&mut self) {
        self.tick += 1;
        let (time_s, count) = (self.tick as f64 / 60.0, self.ids.len());
        self.frames.clear();
        self.frames.extend((0..count).map(|index| {
            let radius = 2.0 + 6.0 * index as f32 / count as f32;
            let angle =
                ((index as f64 + time_s * f64::from(RUN_M_PER_S / radius)) % f64::from(TAU)) as f32;
            let (sin, cos) = angle.sin_cos();
            Frame::new(time_s)
                .position([radius * cos, 0.0, radius * sin])
                .velocity([-RUN_M_PER_S * sin, 0.0, RUN_M_PER_S * cos])
                .yaw_degrees(angle.to_degrees())
                .surface(Surface::BUILT_IN[index % Surface::BUILT_IN.len()])
        }));
        self.engine
            .set_listener(Listener::at([0.0; 3]).yaw_degrees((self.tick % 360) as f32))
            .unwrap();
        self.engine.events().for_each(drop);
    }

    /// Empties the queue, and has the next frames ready to send.
    pub fn next_frame(&mut self) {
        self.processor.fill(&mut [[0.0; 2]; 800], TAKE_RATE_HZ);
        self.move_everyone();
    }

    /// Sends everyone's next frame.
    pub fn tick(&mut self) {
        self.move_everyone();
        (0..self.ids.len()).for_each(|index| self.send(index));
    }

    pub fn send(&mut self, index: usize) {
        self.engine.send(self.ids[index], self.frames[index]).unwrap();
    }
}

impl Contender for Crowd {
    fn prepare(&mut self) -> usize {
        if self.tick * TAKE_RATE_HZ as usize / 60 <= self.block * BLOCK {
            self.tick();
        }
        self.block += 1;
        self.engine.stats().voices() as usize
    }

    fn callback(&mut self, out: &mut Block) {
        self.processor.fill(out, TAKE_RATE_HZ);
    }

    fn late_steps(&self) -> Option<u64> {
        Some(self.engine.stats().late_steps())
    }
}
