//! Where the audio goes: a device if there is one, or else a thread that keeps a device's pace.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::game::Game;
use super::rig::Rig;

const PACED_RATE_HZ: u32 = 48_000;
const LONGEST_TAIL: Duration = Duration::from_secs(6);

#[derive(Serialize)]
pub struct Description {
    /// `None` on a paced thread.
    pub device: Option<String>,
    pub paced_thread_because: Option<String>,
    pub sample_rate_hz: u32,
    pub block_frames: u32,
}

pub struct Sink {
    description: Description,
    running: Running,
}

enum Running {
    #[cfg(feature = "device")]
    Device(footpace::host::device::Output),
    Paced {
        stop: Arc<AtomicBool>,
        thread: JoinHandle<()>,
    },
}

impl Sink {
    pub fn start(
        device: Option<&str>,
        block_frames: u32,
        seconds: u32,
    ) -> anyhow::Result<(Self, Game, Rig)> {
        let prepare = |rate_hz| {
            Game::new(rate_hz, block_frames)
                .map(|(game, players)| (game, Rig::new(players, rate_hz, block_frames, seconds)))
        };
        let why = match Self::on_device(device, block_frames, prepare) {
            Err(error) if device.is_none() => error.to_string(),
            started => return started,
        };
        let (game, rig) = prepare(PACED_RATE_HZ)?;
        let stop = Arc::new(AtomicBool::new(false));
        let thread = std::thread::spawn({
            let (rig, stop) = (rig.clone(), stop.clone());
            move || keep_pace(&rig, block_frames, &stop)
        });
        let description = Description {
            device: None,
            paced_thread_because: Some(why),
            sample_rate_hz: PACED_RATE_HZ,
            block_frames,
        };
        Ok((Self { description, running: Running::Paced { stop, thread } }, game, rig))
    }

    #[cfg(feature = "device")]
    fn on_device(
        name: Option<&str>,
        block_frames: u32,
        prepare: impl Fn(u32) -> anyhow::Result<(Game, Rig)>,
    ) -> anyhow::Result<(Self, Game, Rig)> {
        let device =
            footpace::host::device::Device::open(name)?.buffer_frames(block_frames).reopens(false);
        let sample_rate_hz = device.get_sample_rate_hz()?;
        let (game, rig) = prepare(sample_rate_hz)?;
        let audio_rig = rig.clone();
        let output =
            device.play_with(move |out, callback| audio_rig.fill(out, callback.device_delay()))?;
        let description = Description {
            device: Some(device.name()),
            paced_thread_because: None,
            sample_rate_hz,
            block_frames,
        };
        Ok((Self { description, running: Running::Device(output) }, game, rig))
    }

    #[cfg(not(feature = "device"))]
    fn on_device(
        _: Option<&str>,
        _: u32,
        _: impl Fn(u32) -> anyhow::Result<(Game, Rig)>,
    ) -> anyhow::Result<(Self, Game, Rig)> {
        anyhow::bail!(crate::devices::NOT_BUILT_IN)
    }

    pub fn check(&self) -> anyhow::Result<()> {
        match &self.running {
            #[cfg(feature = "device")]
            Running::Device(output) => output.check()?,
            Running::Paced { thread, .. } => {
                anyhow::ensure!(!thread.is_finished(), "the paced thread has stopped")
            }
        }
        Ok(())
    }

    /// Stops once the last steps are out.
    pub fn finish(self, is_done: impl Fn() -> bool) -> anyhow::Result<Description> {
        let began = Instant::now();
        // One wait more than needed, for what is still in the device.
        let mut done = false;
        while !done {
            done = is_done() || began.elapsed() > LONGEST_TAIL;
            self.check()?;
            std::thread::sleep(Duration::from_millis(100));
        }
        match self.running {
            #[cfg(feature = "device")]
            Running::Device(output) => drop(output),
            Running::Paced { stop, thread } => {
                stop.store(true, Ordering::Relaxed);
                thread.join().map_err(|_| anyhow::anyhow!("the paced thread panicked"))?;
            }
        }
        Ok(self.description)
    }
}

fn keep_pace(rig: &Rig, block_frames: u32, stop: &AtomicBool) {
    let (mut buffer, start) = (vec![[0.0; 2]; block_frames as usize], Instant::now());
    let mut frames = 0;
    while !stop.load(Ordering::Relaxed) {
        rig.fill(&mut buffer, Duration::ZERO);
        frames += u64::from(block_frames);
        let next = start + Duration::from_secs(frames) / PACED_RATE_HZ;
        std::thread::sleep(next.saturating_duration_since(Instant::now()));
    }
}
