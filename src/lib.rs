//! Footsteps for games: movement frames in; exact, explainable steps and their sound out.
//!
//! A game describes each character with a [`Frame`] every tick. The [`Rules`] decide whether, when
//! and how loud a step plays, and each step comes back as an [`Event`] for guards, dust and captions.
//!
//! # Hear a character
//!
//! An engine has two halves. The game keeps the `Engine`, and the `Processor` goes to a `host`.
//!
//! ```
//! # #[cfg(all(feature = "kira-0_12", feature = "builtin-sounds"))] {
//! # use footpace::host::kira_0_12 as kira;
//! # let mut audio = kira::AudioManager::<kira::backend::mock::MockBackend>::new(Default::default()).unwrap();
//! # let mut sfx_track = audio.add_sub_track(kira::track::TrackBuilder::new())?;
//! # let (now, position, velocity) = (0.0, [0.0; 3], [5.0, 0.0, 0.0]);
//! use footpace::{Engine, Frame, Surface};
//!
//! let (mut steps, sound) = Engine::builder().build()?;
//! sfx_track.play(sound)?; // the game's own kira track
//! let player = steps.add_character()?;
//!
//! // Every tick:
//! let frame = Frame::new(now).position(position).velocity(velocity).grounded(true);
//! steps.send(player, frame.surface(Surface::GRAVEL))?;
//! for (who, step) in steps.events() {
//!     println!("{who:?} can be heard within {} m", step.hearing_radius());
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Hear others in 3D
//!
//! ```
//! # #[cfg(feature = "builtin-sounds")] {
//! # let (mut steps, _sound) = footpace::Engine::builder().build()?;
//! # let (player, guard) = (steps.add_character()?, steps.add_character()?);
//! steps.set_local(player, true)?; // always centred
//! steps.set_listener(footpace::Listener::at([0.0, 1.7, 0.0]).facing([0.0, 0.0, -1.0]))?;
//! steps.set_occlusion(guard, 0.8)?; // behind a wall
//! steps.set_spatial(footpace::Spatial::Binaural)?; // the player has put on headphones
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Let a guard hear, on a server too
//!
//! With `decide_on(Thread::Game)` on its builder, an engine gives a frame's events at once, with or
//! without a device. A server needs only a [`Walker`], whose events its clients give to `Engine::play`.
//!
//! ```
//! use footpace::{Frame, Rules, Walker, World};
//!
//! let (rules, mut walker) = (Rules::default(), Walker::new(World::METRIC));
//! let frame = Frame::new(0.0).position([0.0; 3]).velocity([5.0, 0.0, 0.0]);
//! let guard = [10.0, 0.0, 0.0];
//! assert!(walker.advance(&rules, &frame).events().any(|step| step.is_heard_at(guard)));
//! ```
//!
//! # Hear through walls and doors
//!
//! A `level::Level` is built from the game's triangles. Guards ask it with `hear`, and with
//! `Engine::set_level` the player hears steps from the doorway, and rooms ring.
//!
//! # Fit the rules to your game
//!
//! The default is for a competitive shooter. For any other game, start from [`Preset::Natural`].
//!
//! ```
//! use footpace::{Preset, Rules, Trigger};
//!
//! let natural = Rules::preset(Preset::Natural);
//! let horse = natural.edit().legs(4).leg_length_m(1.4).build()?;
//! let by_animation = natural.edit().trigger(Trigger::Plant).build()?;
//! let from_a_designer = Rules::from_toml("preset = 'classic'\ninterval_ms = 450")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Step where the feet come down
//!
//! Under [`Preset::Natural`] or [`Trigger::Plant`], give each foot's bone, and the animation times the steps.
//!
//! ```
//! # use footpace::{Foot, Frame};
//! # let (now, position, left_ankle, right_ankle) = (0.0, [0.0; 3], [0.0; 3], [0.0; 3]);
//! let frame = Frame::new(now).position(position).foot(Foot::Left, left_ankle).foot(Foot::Right, right_ankle);
//! ```
//!
//! # Play your own recordings
//!
//! ```no_run
//! # #[cfg(feature = "sound-files")] {
//! use footpace::bank::{Bank, LoadOptions};
//!
//! let (bank, report) = Bank::load_dir("assets/footsteps", &LoadOptions::default())?;
//! let (steps, sound) = footpace::Engine::builder().bank(bank).build()?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Find out why a step was heard
//!
//! `EngineBuilder::record_to` writes a [`trace`], and [`sim`] scripts one. Either can be replayed.
//!
//! ```
//! use footpace::{Rules, Walker, trace::TraceReader};
//!
//! let trace = TraceReader::new("time,vx,walk\n0,5,1\n".as_bytes(), None)?;
//! let (rules, mut walker) = (Rules::default(), Walker::new(trace.world()));
//! for row in trace {
//!     for decision in walker.advance(&rules, &row?.1).decisions() {
//!         println!("{} s: {}", decision.time_s(), decision.reason().explanation());
//!     }
//! }
//! # Ok::<(), footpace::FileError>(())
//! ```
//!
//! # Features
//!
//! With none, there are still [`Walker`], [`TorsoBlend`], [`trace`] and [`sim`], and no audio crate.
//!
//! | feature | gives |
//! | --- | --- |
//! | `kira-0_12` (default) | the processor as a kira sound or effect |
//! | `builtin-sounds` (default) | sixteen surfaces |
//! | `rodio-0_22`, `rodio-0_23` | the processor as a source for rodio |
//! | `firewheel-0_12` | the processor as a Firewheel node |
//! | `device` | output through cpal; on Linux it needs ALSA's headers |
//! | `sound-files` | `Bank::load_dir` |
//! | `level` | `level::Level` with no audio crate; every engine has it |
//! | `level-files` | `Geometry::from_file`, for OBJ and glTF |
//! | `sofa` | `Hrtf::load_sofa`, for binaural sound through ears of your own |
//! | `offline` | `offline::Capture`, which renders a WAV |
//! | `engine` | `Engine` and `Processor` alone, for a host of your own |
//! | `cli` | the `footpace` command |
//!
//! The manual is in the package's `docs` folder; start with `tutorial.md`.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod accessors;
#[cfg(feature = "engine")]
pub mod bank;
#[cfg(feature = "engine")]
mod dsp;
#[cfg(feature = "engine")]
mod engine;
mod enumeration;
mod file;
#[cfg(feature = "engine")]
pub mod host;
#[cfg(feature = "level")]
pub mod level;
mod movement;
#[cfg(feature = "offline")]
pub mod offline;
mod rules;
mod saved;
pub mod sim;
mod torso;
pub mod trace;
mod web;

#[cfg(feature = "engine")]
pub use engine::{
    BuildError, CharacterId, Engine, EngineBuilder, Hrtf, Listener, OfflineEngine, Processor,
    SendError, Spatial, Stats, Thread, Timing,
};
pub use file::FileError;
pub use movement::{
    Axis, Foot, Frame, InvalidFrame, InvalidSurface, Support, Surface, Surroundings, Water, World,
};
pub use rules::{
    AirborneStep, Decision, Event, EventKind, Gait, InvalidSetting, LoudWhen, Outcome, Preset,
    QuietRule, Reason, Rules, RulesBuilder, Trigger, Walker,
};
pub use torso::{TorsoBlend, TorsoWeights};

#[cfg(all(doctest, feature = "builtin-sounds", feature = "sound-files"))]
#[doc = include_str!("../docs/integration.md")]
struct IntegrationGuide;

#[cfg(all(doctest, feature = "builtin-sounds", feature = "sound-files"))]
#[doc = include_str!("../docs/sounds.md")]
struct SoundsGuide;

#[cfg(all(doctest, feature = "builtin-sounds"))]
#[doc = include_str!("../docs/listeners.md")]
struct ListenersGuide;

#[cfg(all(doctest, feature = "builtin-sounds", feature = "device"))]
#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;

#[cfg(all(doctest, feature = "builtin-sounds"))]
#[doc = include_str!("../docs/levels.md")]
struct LevelsGuide;

#[cfg(doctest)]
#[doc = include_str!("../docs/natural.md")]
struct NaturalGuide;

#[cfg(doctest)]
#[doc = include_str!("../docs/feet.md")]
struct FeetGuide;
