//! Keeps 256 one-shots ringing in any mixer, and times only its audio callback.

use std::time::{Duration, Instant};

use footpace::EventKind;
use footpace::bank::Bank;

pub const VOICES: usize = 256;
pub const BLOCK: usize = 128;
pub const TAKE_RATE_HZ: u32 = 48_000;

pub type Block = [[f32; 2]; BLOCK];

/// The step takes of the built-in bank, which every contender plays.
pub fn takes() -> Vec<Vec<f32>> {
    let bank = Bank::builtin();
    bank.takes()
        .filter(|(label, ..)| label.kind() == EventKind::Step)
        .map(|(_, samples, _)| samples.to_vec())
        .collect()
}

/// Each take has a pitch of its own, as oddio is fastest when that is the take's rate.
pub fn pitch_of(take: usize) -> f64 {
    0.95 + 0.1 * ((take * 37 % 97) as f64 + 0.3) / 97.0
}

pub trait Contender {
    /// The game's part, which is not timed. Gives how many voices the next callback will mix.
    fn prepare(&mut self) -> usize;
    fn callback(&mut self, out: &mut Block);
    /// For one that keeps a rhythm.
    fn late_steps(&self) -> Option<u64> {
        None
    }
}

/// When each of the voices ends, for a mixer that is told what to play.
pub struct Score {
    lengths: Vec<usize>,
    blocks_left: [usize; VOICES],
    random: fastrand::Rng,
}

impl Score {
    pub fn new(takes: &[Vec<f32>], rate_hz: u32) -> Self {
        let frames = |(take, samples): (usize, &Vec<f32>)| {
            samples.len() as f64 / pitch_of(take) * f64::from(rate_hz) / f64::from(TAKE_RATE_HZ)
        };
        let lengths =
            takes.iter().enumerate().map(|take| (frames(take) as usize).div_ceil(BLOCK)).collect();
        Self { lengths, blocks_left: [0; VOICES], random: fastrand::Rng::with_seed(1) }
    }

    /// Calls `play(voice, take, pan)` for each voice that has ended.
    pub fn next_block(&mut self, mut play: impl FnMut(usize, usize, f32)) -> usize {
        for (voice, blocks_left) in self.blocks_left.iter_mut().enumerate() {
            if *blocks_left == 0 {
                let take = self.random.usize(..self.lengths.len());
                play(voice, take, 1.8 * self.random.f32() - 0.9);
                *blocks_left = self.lengths[take];
            }
            *blocks_left -= 1;
        }
        VOICES
    }
}

#[derive(Default)]
pub struct Timed {
    pub callbacks: Vec<Duration>,
    pub voice_frames: usize,
    /// The sum of squares of each side.
    pub energy: [f64; 2],
}

impl Timed {
    pub fn kept_its_voices(&self) -> bool {
        self.voice_frames * 100 >= 97 * VOICES * BLOCK * self.callbacks.len()
    }
}

/// The mean, the 99th percentile and the worst, if there were any callbacks.
pub fn spread(callbacks: &mut [Duration]) -> Option<[Duration; 3]> {
    callbacks.sort();
    let (worst, count) = (*callbacks.last()?, callbacks.len());
    Some([callbacks.iter().sum::<Duration>() / count as u32, callbacks[count * 99 / 100], worst])
}

pub fn time(contender: &mut dyn Contender, blocks: usize) -> Timed {
    let start = Instant::now();
    time_by(|| start.elapsed(), contender, blocks)
}

/// [`time`] by another clock, since std has none on the web.
pub fn time_by(now: impl Fn() -> Duration, contender: &mut dyn Contender, blocks: usize) -> Timed {
    let (mut timed, mut out) = (Timed::default(), [[0.0; 2]; BLOCK]);
    for _ in 0..blocks {
        timed.voice_frames += contender.prepare() * BLOCK;
        let start = now();
        contender.callback(std::hint::black_box(&mut out));
        timed.callbacks.push(now() - start);
        timed.energy = [0, 1].map(|side| {
            timed.energy[side] + out.iter().map(|frame| f64::from(frame[side]).powi(2)).sum::<f64>()
        });
    }
    let quietest_rms = (timed.energy[0].min(timed.energy[1]) / (blocks * BLOCK) as f64).sqrt();
    assert!(
        (0.005..2.0).contains(&quietest_rms),
        "a contender is silent or broken: RMS {quietest_rms}"
    );
    timed
}
