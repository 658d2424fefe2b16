use std::io::{Seek, Write};

use super::timeline::MOST_BEHIND_S;
use super::wav::Wav;
use super::{CaptureBuilder, CaptureError, Timeline};
use crate::accessors::getters;
use crate::bank::Bank;
use crate::movement::LARGEST_VALUE;
use crate::{
    EngineBuilder, Frame, InvalidSetting, Listener, OfflineEngine, SendError, Stats, Thread,
};

/// The audio stays this far behind the frames, so that no step is late: one can lie a second before its frame.
const AUDIO_LAG_S: f64 = MOST_BEHIND_S + 1.1;
/// Audio is rendered in strides of this length whatever the block size, so the same frames precede each.
const STRIDE_FRAMES: i64 = 96_000;
const TAIL_STRIDE_FRAMES: i64 = 128;

/// A WAV clip being rendered from frames.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::{Engine, offline::Capture, sim::Scenario};
///
/// let scenario = Scenario::named("run").unwrap();
/// let (engine, wav) = (Engine::builder().world(scenario.world()), std::io::Cursor::new(Vec::new()));
/// let mut capture = Capture::builder().at_least_s(10.0).start(engine, wav)?;
/// scenario.frames().try_for_each(|(character, frame)| capture.send(character, frame))?;
/// assert!(capture.finish()?.length_s() >= 10.0);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Capture<W: Write + Seek> {
    settings: CaptureBuilder,
    offline: OfflineEngine,
    timeline: Timeline,
    wav: Wav<W>,
    block: Vec<[f32; 2]>,
    events: u64,
    events_before_start: u64,
}

/// What a finished [`Capture`] holds.
#[derive(Clone, Copy, Debug)]
pub struct Clip {
    length_s: f64,
    events: u64,
    events_before_start: u64,
    splices: u64,
    stats: Stats,
}

impl Capture<std::fs::File> {
    /// Starts with the default settings. The capture can write to anything that seeks.
    pub fn builder() -> CaptureBuilder {
        CaptureBuilder::default()
    }
}

impl CaptureBuilder {
    /// Builds the engine, and begins a stereo WAV. The engine's timing and limit on characters do not apply.
    pub fn start<W: Write + Seek>(
        self,
        engine: EngineBuilder,
        wav: W,
    ) -> Result<Capture<W>, CaptureError> {
        InvalidSetting::unless_in("sample_rate_hz", self.sample_rate_hz, 1..=768_000)?;
        InvalidSetting::unless_in("block_frames", self.block_frames, 1..=1 << 20)?;
        InvalidSetting::unless_in("from_s", self.from_s, -LARGEST_VALUE..=LARGEST_VALUE)?;
        self.check_length(self.at_least_s)?;
        let engine = engine
            .decide_on(Thread::Audio)
            .queue_capacity(16)
            .event_capacity(16)
            .time_callbacks(false);
        let mut offline = OfflineEngine::new(engine, self.sample_rate_hz)?;
        offline.engine().set_listener(self.listener)?;
        Ok(Capture {
            settings: self,
            offline,
            timeline: Timeline::new(self.from_s),
            wav: Wav::new(wav, self.sample_rate_hz, self.format)?,
            block: vec![[0.0; 2]; self.block_frames.min(STRIDE_FRAMES as usize)],
            events: 0,
            events_before_start: 0,
        })
    }
}

impl<W: Write + Seek> Capture<W> {
    /// Takes the next frame of the character with this number. See [`Timeline`] for where it falls.
    pub fn send(&mut self, character: u64, frame: Frame) -> Result<(), CaptureError> {
        frame.validate().map_err(SendError::from)?;
        let offset_s = self.timeline.offset_s(character, &frame, self.offline.rules());
        let clip_s = frame.time().seconds() + offset_s;
        self.settings.check_length(clip_s)?;
        let renderable = self.frames_in(self.timeline.newest_s() - AUDIO_LAG_S);
        self.render_to(renderable - renderable.rem_euclid(STRIDE_FRAMES))?;

        if self.settings.listening_character == Some(character) {
            self.listen_as(character, &frame, clip_s)?;
        }
        self.offline.send(character, frame, offset_s)?;
        for (_, event) in self.offline.engine().events() {
            self.events += 1;
            self.events_before_start += u64::from(event.time_s() + offset_s < 0.0);
        }
        Ok(())
    }

    /// [`Engine::set_character_bank`](crate::Engine::set_character_bank) for the character with this number, from its next frame on.
    pub fn set_character_bank(
        &mut self,
        character: u64,
        bank: Option<&Bank>,
    ) -> Result<(), CaptureError> {
        Ok(self.offline.set_character_bank(character, bank)?)
    }

    /// How far into the clip the frames have come, for a progress bar.
    pub fn length_s(&self) -> f64 {
        self.timeline.length_s()
    }

    /// Lets the last steps ring out, and completes the WAV.
    pub fn finish(mut self) -> Result<Clip, CaptureError> {
        self.render_to(self.frames_in(self.timeline.length_s().max(self.settings.at_least_s)))?;
        while !self.offline.is_idle() {
            self.render_to(self.offline.next_frame() + TAIL_STRIDE_FRAMES)?;
        }
        self.offline.engine().finish_recording()?;
        self.wav.finish()?;
        Ok(Clip {
            length_s: self.offline.next_frame() as f64 / f64::from(self.settings.sample_rate_hz),
            events: self.events,
            events_before_start: self.events_before_start,
            splices: self.timeline.splices(),
            stats: self.offline.engine().stats(),
        })
    }

    fn listen_as(&mut self, character: u64, frame: &Frame, clip_s: f64) -> Result<(), SendError> {
        let who = self.offline.character(character);
        self.offline.engine().set_local(who, true)?;
        let Some(position) = frame.get_position() else { return Ok(()) };
        let listener = Listener::at(position).yaw_degrees(frame.get_yaw_degrees());
        // The first pose holds for all that is not rendered yet, or steps before it would be heard from nowhere.
        let from_s = self.settings.listener.replace(listener).map_or(f64::NEG_INFINITY, |_| clip_s);
        self.offline.set_listener_from(from_s, listener)
    }

    fn frames_in(&self, seconds: f64) -> i64 {
        ((seconds * f64::from(self.settings.sample_rate_hz)).round() as i64)
            .max(self.offline.next_frame())
    }

    fn render_to(&mut self, end: i64) -> Result<(), CaptureError> {
        self.settings.check_length(end as f64 / f64::from(self.settings.sample_rate_hz))?;
        while self.offline.next_frame() < end {
            let frames = self.block.len().min((end - self.offline.next_frame()) as usize);
            let block = &mut self.block[..frames];
            let before_start = (-self.offline.next_frame()).max(0) as usize;
            self.offline.fill(block);
            self.wav.write(block.get(before_start..).unwrap_or_default())?;
        }
        Ok(())
    }
}

impl<W: Write + Seek> std::fmt::Debug for Capture<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Capture").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl Clip {
    getters! {
        /// Its length, tails included.
        length_s -> f64 = length_s;
        /// How many events the rules gave.
        events -> u64 = events;
        /// How many of them lie before the clip begins.
        events_before_start -> u64 = events_before_start;
        /// [`Timeline::splices`].
        splices -> u64 = splices;
        /// The engine's counts, stolen voices among them.
        stats -> Stats = stats;
    }
}
