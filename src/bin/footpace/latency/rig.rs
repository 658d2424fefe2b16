//! The audio callback: runs each contender, and notes when it ran and where its clicks are.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use footpace::Processor;
use kira::backend::Renderer;

use super::kira_backend;
use super::setup::{CHARACTERS, CLICK, CONTENDERS};

const MOST_FRAMES: usize = 96_000;
/// Room for a slow start and a long buffer's tail.
const SPARE_SECONDS: usize = 20;
const MOST_CALLBACKS: usize = 1 << 22;

/// A contender's half for the audio thread.
pub enum Player {
    Footpace(Box<Processor>),
    Kira(Box<Renderer>),
}

#[derive(Default)]
pub struct Log {
    pub callbacks: Vec<Instant>,
    pub onsets: Vec<Onset>,
}

#[derive(Clone, Copy)]
pub struct Onset {
    /// The start of the callback that wrote it.
    pub written: Instant,
    pub frame_in_buffer: usize,
    pub frame_in_stream: usize,
    pub device_delay: Duration,
}

struct Bench {
    players: Vec<Player>,
    logs: [Log; CONTENDERS.len()],
    buffer: Vec<[f32; 2]>,
    frames_played: usize,
    sample_rate_hz: u32,
}

/// The game thread takes the lock only when the audio has stopped.
#[derive(Clone)]
pub struct Rig(Arc<(Mutex<Bench>, AtomicUsize)>);

impl Rig {
    pub fn new(players: Vec<Player>, sample_rate_hz: u32, block: u32, seconds: u32) -> Self {
        let seconds = seconds as usize + SPARE_SECONDS;
        let callbacks = (4 * seconds * sample_rate_hz.div_ceil(block) as usize).min(MOST_CALLBACKS);
        let log = |_| Log {
            callbacks: Vec::with_capacity(callbacks),
            onsets: Vec::with_capacity(4 * CHARACTERS * seconds),
        };
        let buffer = vec![[0.0; 2]; MOST_FRAMES];
        let bench = Bench {
            players,
            logs: std::array::from_fn(log),
            buffer,
            frames_played: 0,
            sample_rate_hz,
        };
        Self(Arc::new((Mutex::new(bench), AtomicUsize::new(0))))
    }

    /// `steady` plays on the left and `immediate` on the right, so that a recording can check the figures.
    pub fn fill(&self, out: &mut [[f32; 2]], device_delay: Duration) {
        let Ok(mut bench) = self.0.0.try_lock() else { return out.fill([0.0; 2]) };
        let Bench { players, logs, buffer, frames_played, sample_rate_hz } = &mut *bench;
        let buffer = &mut buffer[..out.len()];
        for (index, (player, log)) in players.iter_mut().zip(&mut *logs).enumerate() {
            let written = Instant::now();
            match player {
                Player::Footpace(processor) => processor.fill(buffer, *sample_rate_hz),
                Player::Kira(renderer) => kira_backend::render(renderer, buffer),
            }
            if index < 2 {
                out.iter_mut().zip(&*buffer).for_each(|(out, frame)| out[index] = frame[0]);
            }
            push_if_room(&mut log.callbacks, written);
            for (frame_in_buffer, frame) in
                buffer.iter().enumerate().filter(|(_, frame)| frame[0] > CLICK / 2.0)
            {
                let onset = Onset {
                    written,
                    frame_in_buffer,
                    frame_in_stream: *frames_played + frame_in_buffer,
                    device_delay,
                };
                // Clicks that start together add up.
                (0..(frame[0] / CLICK).round() as usize)
                    .for_each(|_| push_if_room(&mut log.onsets, onset));
            }
        }
        *frames_played += out.len();
        self.0
            .1
            .store(logs.iter().map(|log| log.onsets.len()).min().unwrap_or(0), Ordering::Relaxed);
    }

    pub fn has_heard(&self, steps: usize) -> bool {
        self.0.1.load(Ordering::Relaxed) >= steps
    }

    pub fn into_logs(self) -> [Log; CONTENDERS.len()] {
        std::mem::take(&mut self.0.0.lock().unwrap_or_else(PoisonError::into_inner).logs)
    }
}

fn push_if_room<T>(log: &mut Vec<T>, entry: T) {
    if log.len() < log.capacity() {
        log.push(entry);
    }
}
