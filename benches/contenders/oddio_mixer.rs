use std::sync::Arc;

use oddio::{Frames, FramesSignal, Mixer, MixerControl, Signal};

use super::score::{BLOCK, Block, Contender, Score, TAKE_RATE_HZ, pitch_of};

pub fn pitched_frames(takes: &[Vec<f32>]) -> Vec<Arc<Frames<f32>>> {
    let rate_of = |take| (f64::from(TAKE_RATE_HZ) * pitch_of(take)) as u32;
    takes
        .iter()
        .enumerate()
        .map(|(take, samples)| Frames::from_slice(rate_of(take), samples))
        .collect()
}

/// oddio has no panner outside its 3D scene. This is the least that one can do.
struct Panned {
    mono: FramesSignal<f32>,
    gains: [f32; 2],
}

impl Signal for Panned {
    type Frame = [f32; 2];

    fn sample(&mut self, interval: f32, out: &mut [[f32; 2]]) {
        let mono = &mut [0.0; BLOCK][..out.len()];
        self.mono.sample(interval, mono);
        out.iter_mut()
            .zip(mono)
            .for_each(|(frame, sample)| *frame = self.gains.map(|gain| gain * *sample));
    }

    fn is_finished(&self) -> bool {
        self.mono.is_finished()
    }
}

pub struct OddioMixer {
    score: Score,
    frames: Vec<Arc<Frames<f32>>>,
    control: MixerControl<[f32; 2]>,
    mixer: Mixer<[f32; 2]>,
}

impl OddioMixer {
    pub fn new(takes: &[Vec<f32>]) -> Self {
        let (control, mixer) = Mixer::new();
        Self {
            score: Score::new(takes, TAKE_RATE_HZ),
            frames: pitched_frames(takes),
            control,
            mixer,
        }
    }
}

impl Contender for OddioMixer {
    fn prepare(&mut self) -> usize {
        self.score.next_block(|_, take, pan| {
            let gains = [1.0 - pan, 1.0 + pan].map(|power| 0.2 * power.sqrt());
            self.control.play(Panned { mono: self.frames[take].clone().into(), gains });
        })
    }

    fn callback(&mut self, out: &mut Block) {
        oddio::run(&mut self.mixer, TAKE_RATE_HZ, out);
    }
}
