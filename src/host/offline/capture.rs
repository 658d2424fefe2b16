use std::collections::HashMap;
use std::io::{Seek, Write};

use super::timeline::MOST_BEHIND_S;
use super::wav::Wav;
use super::{CaptureBuilder, CaptureError, Timeline};
use crate::{
    CharacterId, Engine, EngineBuilder, Frame, Listener, Processor, Rules, SendError, Stats,
};

/// The audio stays this far behind the frames, so that no step is late: one can lie a second before its frame.
const AUDIO_LAG_S: f64 = MOST_BEHIND_S + 1.1;
/// Audio is rendered in strides of this length whatever the block size, so the same frames precede each.
const STRIDE_FRAMES: i64 = 96_000;
const TAIL_STRIDE_FRAMES: i64 = 128;
/// The lowest pitch that variation gives makes a take this many times as long.
const LONGEST_STRETCH: f64 = 2.0;

/// A WAV clip being rendered from frames.
pub struct Capture<W: Write + Seek> {
    settings: CaptureBuilder,
    engine: Engine,
    processor: Processor,
    rules: Rules,
    timeline: Timeline,
    /// Each character's id, and the offset that the processor has for it.
    characters: HashMap<u64, (CharacterId, Option<f64>)>,
    wav: Wav<W>,
    block: Vec<[f32; 2]>,
    /// Negative before the clip begins.
    next_frame: i64,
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

impl<W: Write + Seek> Capture<W> {
    pub(super) fn new(
        settings: CaptureBuilder,
        engine: EngineBuilder,
        wav: W,
    ) -> Result<Self, CaptureError> {
        let rules = engine.chosen_rules().clone();
        let (mut engine, mut processor) =
            engine.queue_capacity(16).event_capacity(16).time_callbacks(false).build()?;
        let run_up_s = LONGEST_STRETCH * f64::from(processor.longest_take_s());
        let next_frame = -((run_up_s * f64::from(settings.sample_rate_hz)) as i64) - 1;
        processor.prepare_offline(next_frame, settings.sample_rate_hz);
        engine.set_listener(settings.listener)?;
        Ok(Self {
            timeline: Timeline::new(settings.from_s),
            characters: HashMap::new(),
            wav: Wav::new(wav, settings.sample_rate_hz, settings.format)?,
            block: vec![[0.0; 2]; settings.block_frames.min(STRIDE_FRAMES as usize)],
            events: 0,
            events_before_start: 0,
            settings,
            engine,
            processor,
            rules,
            next_frame,
        })
    }

    /// Takes the next frame of the character with this number. See [`Timeline`] for where it falls.
    pub fn send(&mut self, character: u64, frame: Frame) -> Result<(), CaptureError> {
        frame.validate().map_err(SendError::from)?;
        let offset_s = self.timeline.offset_s(character, &frame, &self.rules);
        let clip_s = frame.time().seconds() + offset_s;
        self.settings.check_length(clip_s)?;
        let renderable = self.frames_in(self.timeline.newest_s() - AUDIO_LAG_S);
        self.render_to(renderable - renderable.rem_euclid(STRIDE_FRAMES))?;

        let (who, known_offset_s) = self
            .characters
            .entry(character)
            .or_insert_with(|| (self.engine.add_numbered(character, &mut self.processor), None));
        let is_listening = self.settings.listening_character == Some(character);
        if known_offset_s.replace(offset_s) != Some(offset_s) {
            self.engine.fix_clock(*who, offset_s)?;
            self.engine.set_local(*who, is_listening)?;
        }
        if let Some(position) = frame.get_position().filter(|_| is_listening) {
            let listener = Listener::at(position).yaw_degrees(frame.get_yaw_degrees());
            // The first pose holds for all that is not rendered yet, or steps before it would be heard from nowhere.
            let from_s = if self.settings.listener.replace(listener).is_none() {
                f64::NEG_INFINITY
            } else {
                clip_s
            };
            self.engine.set_listener_from(from_s, Some(listener))?;
        }
        self.engine.send(*who, frame)?;
        self.processor.take_messages();
        for (_, event) in self.engine.events() {
            self.events += 1;
            self.events_before_start += u64::from(event.time_s() + offset_s < 0.0);
        }
        Ok(())
    }

    /// How far into the clip the frames have come, for a progress bar.
    pub fn length_s(&self) -> f64 {
        self.timeline.length_s()
    }

    /// Lets the last steps ring out, and completes the WAV.
    pub fn finish(mut self) -> Result<Clip, CaptureError> {
        self.render_to(self.frames_in(self.timeline.length_s().max(self.settings.at_least_s)))?;
        while !self.processor.is_idle() {
            self.render_to(self.next_frame + TAIL_STRIDE_FRAMES)?;
        }
        self.engine.finish_recording()?;
        self.wav.finish()?;
        Ok(Clip {
            length_s: self.next_frame as f64 / f64::from(self.settings.sample_rate_hz),
            events: self.events,
            events_before_start: self.events_before_start,
            splices: self.timeline.splices(),
            stats: self.engine.stats(),
        })
    }

    fn frames_in(&self, seconds: f64) -> i64 {
        ((seconds * f64::from(self.settings.sample_rate_hz)).round() as i64).max(self.next_frame)
    }

    fn render_to(&mut self, end: i64) -> Result<(), CaptureError> {
        self.settings.check_length(end as f64 / f64::from(self.settings.sample_rate_hz))?;
        while self.next_frame < end {
            let frames = self.block.len().min((end - self.next_frame) as usize);
            let block = &mut self.block[..frames];
            self.processor.fill(block, self.settings.sample_rate_hz);
            self.wav.write(block.get((-self.next_frame).max(0) as usize..).unwrap_or_default())?;
            self.next_frame += frames as i64;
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
    /// Its length, tails included.
    pub fn length_s(&self) -> f64 {
        self.length_s
    }

    /// How many events the rules gave.
    pub fn events(&self) -> u64 {
        self.events
    }

    /// How many of them lie before the clip begins.
    pub fn events_before_start(&self) -> u64 {
        self.events_before_start
    }

    /// [`Timeline::splices`].
    pub fn splices(&self) -> u64 {
        self.splices
    }

    /// The engine's counts, stolen voices among them.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}
