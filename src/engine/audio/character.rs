//! All that the audio thread holds for one character. None of it is on the heap.

use std::mem::offset_of;
use std::ptr;
use std::sync::Arc;

use super::event_clock::EventClock;
use super::frame_clock::FrameClock;
use super::now::Now;
use super::picker::Picker;
use super::recent::Recent;
use super::rustle_gate::RustleGate;
use super::soles::Soles;
use crate::bank::Bank;
use crate::engine::CharacterId;
use crate::engine::config::Config;
use crate::engine::prefetch::prefetch;
use crate::movement::{Surface, Surroundings, Vector};
use crate::rules::{Rules, Walker};

/// How much of a character every frame touches.
const FRAME_BYTES: usize = offset_of!(Character, carried_m);

/// In declaration order, so that what every frame touches shares few cache lines. Off their grid,
/// 10,000 characters cost twice as much.
#[repr(C, align(64))]
pub(super) struct Character {
    /// `None` in a slot that nobody has used yet.
    pub id: Option<CharacterId>,
    pub rules: Option<Arc<Rules>>,
    /// The dispatcher's epoch when the clocks last saw a message.
    pub epoch: u64,
    /// The slot whose frame came next, the last time. Most games keep their order from tick to tick.
    pub next_slot: usize,
    pub frame_clock: FrameClock,
    /// Waits for a frame that names a surface and is not ignored.
    pub new_surface: Option<Surface>,
    pub rustle: RustleGate,
    pub walker: Walker,
    /// How far its ground has moved in all, by a platform or a shift of the origin.
    pub carried_m: Vector,
    /// The audio time of the last step and the time scale then, for the minimum gap.
    pub last_step_s: f64,
    pub last_step_real_s_per_game_s: f64,
    pub pitch: f32,
    /// `None` for the engine's, as with the rules.
    pub bank: Option<Arc<Bank>>,
    pub soles: Soles,
    pub surroundings: Surroundings,
    pub picker: Picker,
    pub recent: Recent,
    pub event_clock: EventClock,
}

impl Character {
    pub fn new(id: Option<CharacterId>, config: &Config) -> Self {
        let number = id.map_or(0, CharacterId::number);
        Self {
            id,
            rules: None,
            epoch: 0,
            next_slot: 0,
            frame_clock: FrameClock::default(),
            walker: Walker::new(config.world).numbered(number),
            new_surface: None,
            rustle: RustleGate::default(),
            carried_m: Vector::ZERO,
            last_step_s: f64::NEG_INFINITY,
            last_step_real_s_per_game_s: 1.0,
            pitch: 1.0,
            bank: None,
            soles: Soles::default(),
            surroundings: Surroundings::PLAIN,
            picker: Picker::new(config.seed, number),
            recent: Recent::default(),
            event_clock: EventClock::default(),
        }
    }

    /// Its game time has begun anew, by a frame or by a lone plant.
    pub fn restart(&mut self, now: &Now) {
        self.recent.restart(now);
        self.soles = Soles::default();
    }

    /// Otherwise that takes a step, which one side of a comparison may lack.
    #[inline]
    pub fn is_soaked_by_surface(&self, config: &Config) -> bool {
        config.vary_by_time && self.walker.tracker.surface.is_water()
    }

    #[inline(always)]
    pub fn prefetch_for_a_step(&self) {
        prefetch::<{ offset_of!(Character, event_clock) - FRAME_BYTES }>(
            ptr::from_ref(self).addr() + FRAME_BYTES,
        );
    }
}

/// The character whose frame is expected next. A crowd is larger than the cache.
#[derive(Clone, Copy)]
pub(super) struct Upcoming(usize);

impl Upcoming {
    pub fn of(character: &Character) -> Self {
        Self(ptr::from_ref(character).addr())
    }

    /// In parts, with work between them, since a core stalls when it waits for many lines at once.
    #[inline(always)]
    pub fn prefetch_third(self, third: usize) {
        const THIRD: usize = FRAME_BYTES.div_ceil(3).next_multiple_of(64);
        prefetch::<THIRD>(self.0 + third * THIRD);
    }
}
