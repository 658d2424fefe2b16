use std::collections::HashMap;

use super::message::CharacterSetting;
use super::{BuildError, CharacterId, Engine, EngineBuilder, Listener, Processor, SendError};
use crate::bank::Bank;
use crate::movement::Frame;
use crate::rules::{InvalidSetting, Rules};

/// The lowest pitch that variation gives makes a take this many times as long.
const LONGEST_STRETCH: f64 = 2.0;
/// With a level or a room, steps from this much earlier ring into a clip.
const RING_S: f64 = 4.0;

/// Both halves of the engine on one thread, with the caller saying where each frame falls in the audio.
///
/// It is for a host that renders ahead, as to a file or a video. It allocates, and neither the
/// builder's timing nor its limit on characters applies. A step whose time has been rendered is not
/// played, so keep the audio [`Rules::backdate_at_most_ms`] and a frame behind the frames.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::{Engine, Frame, OfflineEngine};
///
/// let mut offline = OfflineEngine::new(Engine::builder(), 48_000)?;
/// offline.send(7, Frame::new(60.0).velocity([5.0, 0.0, 0.0]), -60.0)?;
/// offline.fill(&mut vec![[0.0; 2]; -offline.next_frame() as usize]); // up to time 0
///
/// let mut clip = [[0.0; 2]; 4800];
/// offline.fill(&mut clip);
/// assert!(clip.iter().any(|frame| frame[0] != 0.0));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OfflineEngine {
    engine: Engine,
    processor: Processor,
    characters: HashMap<u64, CharacterId>,
    sample_rate_hz: u32,
    next_frame: i64,
}

impl OfflineEngine {
    /// Builds the engine, for a rate from 1 to 768,000 Hz.
    pub fn new(mut builder: EngineBuilder, sample_rate_hz: u32) -> Result<Self, BuildError> {
        InvalidSetting::unless_in("sample_rate_hz", sample_rate_hz, 1..=768_000)?;
        builder.config.is_offline = true;
        let ring_s = if builder.level.is_some() || builder.room.is_some() { RING_S } else { 0.0 };
        let (engine, mut processor) = builder.build()?;
        let pipeline = &mut processor.pipeline;
        let pre_roll_s = LONGEST_STRETCH * f64::from(pipeline.bank.longest_take_s()) + ring_s;
        let next_frame = -((pre_roll_s * f64::from(sample_rate_hz)) as i64) - 1;
        pipeline.mixer.start_unbounded_at(next_frame, sample_rate_hz);
        Ok(Self { engine, processor, characters: HashMap::new(), sample_rate_hz, next_frame })
    }

    /// The handle, for settings, events and counts.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The rules for characters with none of their own, as of the last `send` or `fill`.
    pub fn rules(&self) -> &Rules {
        &self.processor.pipeline.rules
    }

    /// The character with this number, who is added if it is new, with an offset of 0.
    pub fn character(&mut self, number: u64) -> CharacterId {
        *self.characters.entry(number).or_insert_with(|| {
            self.processor.take_messages();
            self.engine.roster.add(number)
        })
    }

    /// Runs the rules on a character's next frame. Its steps sound at their game time plus `offset_s`.
    pub fn send(&mut self, number: u64, frame: Frame, offset_s: f64) -> Result<(), SendError> {
        if !offset_s.is_finite() {
            return Err(SendError::OutOfRange("the offset"));
        }
        let who = self.character(number);
        self.engine.set_for(who, CharacterSetting::Offset(offset_s))?;
        let sent = self.engine.send(who, frame);
        self.processor.take_messages();
        sent
    }

    /// [`Engine::set_character_bank`] for the character with this number, from its next frame on.
    pub fn set_character_bank(
        &mut self,
        number: u64,
        bank: Option<&Bank>,
    ) -> Result<(), SendError> {
        let who = self.character(number);
        self.engine.set_character_bank(who, bank)
    }

    /// [`Engine::set_listener`] from this audio time on, or at once if that has been rendered.
    pub fn set_listener_from(&mut self, audio_s: f64, listener: Listener) -> Result<(), SendError> {
        self.set_nth_listener_from(audio_s, 0, listener)
    }

    /// The same for [`Engine::set_nth_listener`].
    pub fn set_nth_listener_from(
        &mut self,
        audio_s: f64,
        index: usize,
        listener: impl Into<Option<Listener>>,
    ) -> Result<(), SendError> {
        if audio_s.is_nan() {
            return Err(SendError::OutOfRange("the listener's time"));
        }
        // In a full queue, a later pose would replace this one.
        self.processor.take_messages();
        self.engine.set_listener_from(audio_s, index, listener.into())
    }

    /// Overwrites `out` with the next left and right samples.
    pub fn fill(&mut self, out: &mut [[f32; 2]]) {
        self.processor.fill(out, self.sample_rate_hz);
        self.next_frame += out.len() as i64;
    }

    /// The audio time in frames. It starts below zero, so that earlier steps can ring into a clip.
    pub fn next_frame(&self) -> i64 {
        self.next_frame
    }

    /// Whether nothing is ringing or waiting to.
    pub fn is_idle(&self) -> bool {
        self.processor.pipeline.mixer.is_idle()
    }
}
