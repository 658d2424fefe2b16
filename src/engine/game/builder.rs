use std::io::{self, Write};
use std::sync::Arc;

use super::recorder::Recorder;
use super::roster::Roster;
use super::{Engine, SendError};
use crate::accessors::setters;
use crate::bank::Bank;
use crate::engine::config::{Config, GAIN, Spatial, Thread, Timing};
use crate::engine::decider::Decider;
use crate::engine::mixer::Mixer;
use crate::engine::pipeline::Pipeline;
use crate::engine::release_pool::ReleasePool;
use crate::engine::stats::{Shared, Stats};
use crate::engine::timing::{Backlogs, Timekeeper};
use crate::engine::{Hrtf, Processor, channel, queue};
use crate::level::{Level, Room};
use crate::movement::World;
use crate::rules::{InvalidSetting, Rules};

/// For each character: 240 frames a second, through a buffer of 4,096 frames at 32 kHz.
const USUAL_MESSAGES: usize = 32;
const MOST_MESSAGES: usize = 1 << 21;

/// Why an engine could not be built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A setting is out of range.
    #[error(transparent)]
    Setting(#[from] InvalidSetting),
    /// No bank was given, and the `builtin-sounds` feature is off.
    #[error(
        "there are no sounds: give the builder a bank, or turn on the `builtin-sounds` feature"
    )]
    NoSounds,
    /// The recording could not be started.
    #[error("cannot start the recording: {0}")]
    Recording(io::Error),
}

/// The engine's settings. All memory that the audio thread needs is set aside by [`EngineBuilder::build`].
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::{Engine, Preset, World};
///
/// let builder = Engine::builder().world(World::SOURCE).rules(Preset::Classic).voices(64);
/// let (steps, processor) = builder.build()?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct EngineBuilder {
    pub(in crate::engine) config: Config,
    thread: Thread,
    rules: Rules,
    bank: Option<Bank>,
    hrtf: Hrtf,
    pub(in crate::engine) level: Option<Level>,
    pub(in crate::engine) room: Option<Room>,
    queue_capacity: Option<usize>,
    event_capacity: Option<usize>,
    recording: Option<Box<dyn Write + Send>>,
}

impl Engine {
    /// Starts with the default settings.
    pub fn builder() -> EngineBuilder {
        EngineBuilder::default()
    }
}

impl EngineBuilder {
    setters! {
        /// The game's unit and axes. Default: metres, Y up.
        world(world: World) => config.world = world;
        /// Where the rules run. On [`Thread::Game`], [`Engine::events`] has a frame's events as soon as
        /// it is sent. Default: [`Thread::Audio`].
        decide_on(thread: Thread) => thread = thread;
        /// Rhythm or latency. Default: [`Timing::Steady`].
        timing(timing: Timing) => config.timing = timing;
        /// Stereo or binaural. Default: [`Spatial::Stereo`].
        spatial(spatial: Spatial) => config.spatial = spatial;
        /// The head that binaural sound is heard through. Default: KEMAR's.
        hrtf(hrtf: Hrtf) => hrtf = hrtf;
        /// The level to begin with, as for [`Engine::set_level`]. Default: none.
        level(level: Level) => level = Some(level);
        /// The room to begin with, as for [`Engine::set_room`]. Default: none.
        room(room: Room) => room = Some(room);
        /// Seeds the choice of takes, pitches and gains. The rules use no randomness. Default: 0.
        seed(seed: u64) => config.seed = seed;
        /// Chooses each step's take, pitch and gain by its character and game time, and by no earlier
        /// step, so that two renders differ only where their steps do. It is for comparisons: takes
        /// repeat more, those for one foot play for any, and feet dry by their frames' time. Default: off.
        vary_by_time(vary_by_time: bool) => config.vary_by_time = vary_by_time;
        /// How many characters can exist at once. Default: 1,024.
        max_characters(max_characters: usize) => config.max_characters = max_characters;
        /// How many takes can ring at once; beyond that layers give way, and then the quietest steps. Default: 256.
        voices(voices: usize) => config.voices = voices;
        /// Steps are at full volume up to this distance from the listener, and fall off as one over
        /// the distance beyond it. Default: 2 m.
        full_volume_within_m(full_volume_within_m: f32) => config.full_volume_within_m = full_volume_within_m;
        /// The gain of the cloth and gear rustle that follows the torso's moving weight; 1 sits under
        /// a running step. Default: 0, which is off.
        rustle_gain(rustle_gain: f32) => config.rustle_gain = rustle_gain;
        /// A linear gain on everything, before the limiter, from 0 to 1,000. Default: 1.
        master_gain(master_gain: f32) => config.master_gain = master_gain;
        /// Keeps the sum under full scale, and leaves anything below that untouched. Default: on.
        limiter(limiter: bool) => config.limiter = limiter;
        /// Mixes without the processor's wider vector instructions: slower, but the last bit of a
        /// sample then does not depend on which of them it has. Default: off.
        portable_mixing(portable_mixing: bool) => config.portable_mixing = portable_mixing;
        /// Times each callback for [`Stats`](crate::Stats). Turn it off where reading the monotonic
        /// clock is a system call. Default: on, except on WebAssembly. On the web it is an error.
        time_callbacks(time_callbacks: bool) => config.time_callbacks = time_callbacks;
        /// The rules for characters with none of their own. Default: the `consistent` preset.
        rules(rules: impl Into<Rules>) => rules = rules.into();
        /// The sounds. Default: the built-in bank.
        bank(bank: Bank) => bank = Some(bank);
        /// How many messages can wait for the audio thread: frames, events, changes of surface, and settings.
        /// Default: 32 for each of `max_characters`, and at least 1,024. Local characters have 1,024 more.
        ///
        /// With that many or more, the game's thread empties the queue itself if the audio thread stops.
        /// With fewer, [`SendError::Full`](crate::SendError::Full) tells of that.
        queue_capacity(messages: usize) => queue_capacity = Some(messages);
        /// How many events can wait for the game. Default: 4 for each of `max_characters`, and at least 1,024.
        event_capacity(events: usize) => event_capacity = Some(events);
        /// Writes every frame that the engine accepts to a trace, on a thread of its own.
        ///
        /// `footpace events` on that trace, with the same rules, gives the events that the game got. End
        /// it with [`Engine::finish_recording`] to learn of any write error. On the web it is an error.
        record_to(trace: impl Write + Send + 'static) => recording = Some(Box::new(trace));
    }

    /// The game's handle, and the processor to give to an audio host.
    pub fn build(self) -> Result<(Engine, Processor), BuildError> {
        let config = self.config;
        InvalidSetting::unless_in("max_characters", config.max_characters, 1..=1 << 18)?;
        InvalidSetting::unless_in("voices", config.voices, 1..=1 << 14)?;
        InvalidSetting::unless_in(
            "full_volume_within_m",
            config.full_volume_within_m,
            0.01..=100_000.0,
        )?;
        InvalidSetting::unless_in("rustle_gain", config.rustle_gain, GAIN)?;
        InvalidSetting::unless_in("master_gain", config.master_gain, 0.0..=1000.0)?;
        let usual_capacity = (USUAL_MESSAGES * config.max_characters).clamp(1024, MOST_MESSAGES);
        let queue_capacity = self.queue_capacity.unwrap_or(usual_capacity);
        let event_capacity = self.event_capacity.unwrap_or((4 * config.max_characters).max(1024));
        InvalidSetting::unless_in("queue_capacity", queue_capacity, 1..=MOST_MESSAGES)?;
        InvalidSetting::unless_in("event_capacity", event_capacity, 1..=MOST_MESSAGES)?;
        if config.time_callbacks && crate::web::IS_WEB {
            let problem = "is on, but the web has no clock for it; leave it off";
            return Err(InvalidSetting::new("time_callbacks", problem).into());
        }

        let bank = self.bank;
        #[cfg(feature = "builtin-sounds")]
        let bank = bank.or_else(|| Some(Bank::builtin()));
        let mut pool = ReleasePool::default();
        let bank = pool.keep_bank(&bank.ok_or(BuildError::NoSounds)?);
        let rules = pool.keep_rules(&self.rules);
        let recorder = self.recording.map(|trace| Recorder::start(trace, config.world));
        let recorder = recorder.transpose().map_err(BuildError::Recording)?;

        let (to_game, events) = channel::bounded(event_capacity);
        let shared = Arc::new(Shared::new(config.max_characters));
        let backlogs = Arc::new(Backlogs::new(config.max_characters));
        let mut decider = Some(Decider::new(config, rules.clone(), to_game, shared.clone()));
        let (outbox, inbox) =
            queue::open(queue_capacity, decider.take_if(|_| self.thread == Thread::Audio));
        let mixer = Mixer::new(&config, &bank, pool.keep_hrtf(&self.hrtf));
        let pipeline =
            Pipeline::new(config, Timekeeper::new(config, backlogs.clone()), mixer, rules, bank);
        let processor = Processor::new(inbox, pipeline, shared.clone());
        #[rustfmt::skip]
        let mut engine = Engine {
            config, decider, outbox, events, shared, backlogs, pool, recorder,
            roster: Roster::new(), stats: Stats::default(), gap: self.rules.minimum_gap(),
            compacts: queue_capacity >= usual_capacity && !config.is_offline,
            real_s_per_game_s: 1.0, latest_s: f64::NEG_INFINITY, swept_s: 0.0,
        };
        let invalid = |name| {
            move |error: SendError| InvalidSetting::new(name, format!("cannot be used: {error}"))
        };
        if let Some(level) = &self.level {
            engine.set_level(Some(level)).map_err(invalid("level"))?;
        }
        if self.room.is_some() {
            engine.set_room(self.room).map_err(invalid("room"))?;
        }
        Ok((engine, processor))
    }
}

impl std::fmt::Debug for EngineBuilder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("EngineBuilder").field("config", &self.config).finish_non_exhaustive()
    }
}
