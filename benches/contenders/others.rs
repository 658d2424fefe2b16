//! kira's own sounds, oddio's 3D scene, and the bare minimum.

use std::sync::Arc;

use kira::AudioManager;
use kira::backend::Renderer;
use kira::sound::static_sound::StaticSoundData;
use oddio::{Frames, FramesSignal, Spatial, SpatialOptions, SpatialScene, SpatialSceneControl};

use super::kira_backend::{self, Manual};
use super::oddio_mixer::pitched_frames;
use super::ours::{BLOCKS_PER_POSE, HARD_RATE_HZ, pose, position_of};
use super::score::{BLOCK, Block, Contender, Score, TAKE_RATE_HZ, VOICES, pitch_of};

pub struct Kira {
    score: Score,
    sounds: Vec<StaticSoundData>,
    manager: AudioManager<Manual>,
    renderer: Renderer,
}

impl Kira {
    pub fn new(takes: &[Vec<f32>]) -> Self {
        let sound = |(take, samples): (usize, &Vec<f32>)| {
            kira_backend::sound(samples, TAKE_RATE_HZ).playback_rate(pitch_of(take)).volume(-14.0)
        };
        let (manager, renderer) = kira_backend::start(TAKE_RATE_HZ);
        Self {
            score: Score::new(takes, TAKE_RATE_HZ),
            sounds: takes.iter().enumerate().map(sound).collect(),
            manager,
            renderer,
        }
    }
}

impl Contender for Kira {
    fn prepare(&mut self) -> usize {
        self.score.next_block(|_, take, pan| {
            drop(self.manager.play(self.sounds[take].panning(pan)).unwrap())
        })
    }

    fn callback(&mut self, out: &mut Block) {
        kira_backend::render(&mut self.renderer, out);
    }
}

/// It has no occlusion, so it is let off that part.
pub struct OddioScene {
    score: Score,
    frames: Vec<Arc<Frames<f32>>>,
    sources: Vec<Option<(Spatial, [f32; 3])>>,
    control: SpatialSceneControl,
    scene: SpatialScene,
    block: usize,
}

impl OddioScene {
    pub fn new(takes: &[Vec<f32>]) -> Self {
        let (control, scene) = SpatialScene::new();
        let sources = (0..VOICES).map(|_| None).collect();
        Self {
            score: Score::new(takes, HARD_RATE_HZ),
            frames: pitched_frames(takes),
            sources,
            control,
            scene,
            block: 0,
        }
    }
}

impl Contender for OddioScene {
    fn prepare(&mut self) -> usize {
        self.block += 1;
        let (listener, yaw) = pose(self.block);
        // oddio's listener stays at the origin, so the sources move instead.
        let relative = |position: [f32; 3]| {
            std::array::from_fn::<_, 3, _>(|axis| position[axis] - listener[axis]).into()
        };
        if self.block.is_multiple_of(BLOCKS_PER_POSE) {
            self.control
                .set_listener_rotation([0.0, (yaw / 2.0).sin(), 0.0, (yaw / 2.0).cos()].into());
            for (source, position) in self.sources.iter_mut().flatten() {
                source.set_motion(relative(*position), [0.0; 3].into(), false);
            }
        }
        self.score.next_block(|voice, take, pan| {
            let options = SpatialOptions {
                position: relative(position_of(pan)),
                radius: 0.8,
                ..Default::default()
            };
            let source = self.control.play(FramesSignal::from(self.frames[take].clone()), options);
            self.sources[voice] = Some((source, position_of(pan)));
        })
    }

    fn callback(&mut self, out: &mut Block) {
        oddio::run(&mut self.scene, HARD_RATE_HZ, out);
    }
}

const CACHED_SAMPLES: usize = 8 * BLOCK;

/// Samples that need no pitching and stay in the cache, added at fixed gains, in plain Rust.
pub struct MultiplyAdd {
    score: Score,
    takes: Vec<Vec<f32>>,
    /// The take, the next sample and the gains.
    voices: [(usize, usize, [f32; 2]); VOICES],
}

impl MultiplyAdd {
    pub fn new(takes: &[Vec<f32>]) -> Self {
        let cached = |take: &Vec<f32>| take[..CACHED_SAMPLES].to_vec();
        Self {
            score: Score::new(takes, TAKE_RATE_HZ),
            takes: takes.iter().map(cached).collect(),
            voices: [Default::default(); VOICES],
        }
    }
}

impl Contender for MultiplyAdd {
    fn prepare(&mut self) -> usize {
        self.score.next_block(|voice, take, pan| {
            self.voices[voice] = (take, 0, [0.2 - 0.1 * pan, 0.2 + 0.1 * pan])
        })
    }

    fn callback(&mut self, out: &mut Block) {
        let (mut left, mut right) = ([0.0; BLOCK], [0.0; BLOCK]);
        for (take, next, gains) in &mut self.voices {
            for ((left, right), sample) in
                left.iter_mut().zip(&mut right).zip(&self.takes[*take][*next..*next + BLOCK])
            {
                *left += gains[0] * sample;
                *right += gains[1] * sample;
            }
            *next = (*next + BLOCK) % CACHED_SAMPLES;
        }
        *out = std::array::from_fn(|frame| [left[frame], right[frame]]);
    }
}
