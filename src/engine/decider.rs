//! The first stage: runs the rules on frames, and gives the game their events. It runs on either thread.

use std::sync::Arc;

use super::channel::{Priority, Sender};
use super::characters::{CharacterId, Characters};
use super::config::Config;
use super::message::{CharacterSetting, Message, Progress, Setting};
use super::mixer::FASTEST_FEET_M_PER_S;
use super::prefetch::prefetch;
use super::stats::Shared;
use super::timing::{FrameTime, Origin};
use crate::movement::{Basis, Feet, Frame, Micros, Surface, Tick, Vector};
use crate::rules::feet::FootWatch;
use crate::rules::walker::Core;
use crate::rules::{Effect, Event, Outcome, Reason, Rules};
use crate::torso::next_moving;

/// The mixer smooths between updates, and a crowd need not send one for every frame.
const RUSTLE_EVERY: Micros = Micros(30_000);
/// A character is asked for in halves, with work between them, since a core stalls when it waits for many lines at once.
const HALF_BYTES: usize = (size_of::<Character>() + 32).div_ceil(2).next_multiple_of(64);

pub(super) struct Decider {
    config: Config,
    /// For characters with none of their own.
    rules: Arc<Rules>,
    characters: Characters<Character>,
    feet: Characters<Option<FootWatch>>,
    /// Whose frames came last, the older first.
    last_slots: [usize; 2],
    /// For the next bare frame.
    pub next_feet: Option<Feet>,
    to_game: Sender<(CharacterId, Event)>,
    shared: Arc<Shared>,
}

struct Character {
    rules: Option<Arc<Rules>>,
    is_local: bool,
    /// The slot whose frame came two later, the last time. Most games keep their order from tick to tick.
    upcoming_slot: usize,
    /// Waits for a bare frame that names a surface, and is not ignored.
    new_surface: Option<Surface>,
    rustle: Rustle,
    walker: Core,
    has_feet: bool,
}

impl Decider {
    pub fn new(
        config: Config,
        rules: Arc<Rules>,
        to_game: Sender<(CharacterId, Event)>,
        shared: Arc<Shared>,
    ) -> Self {
        let characters = Characters::new(config.max_characters, Character::fresh(&config));
        let feet = Characters::new(config.max_characters, |_| None);
        Self {
            config,
            rules,
            characters,
            feet,
            last_slots: [0; 2],
            next_feet: None,
            to_game,
            shared,
        }
    }

    #[inline]
    fn character(&mut self, who: CharacterId) -> &mut Character {
        self.characters.get(who, Character::fresh(&self.config))
    }

    pub fn set(&mut self, setting: &Setting) {
        match *setting {
            Setting::Rules(ref rules) => self.rules = rules.clone(),
            Setting::Of(who, CharacterSetting::Rules(ref rules)) => {
                self.character(who).rules.clone_from(rules)
            }
            Setting::Of(who, CharacterSetting::Local(is_local)) => {
                self.character(who).is_local = is_local
            }
            _ => {}
        }
    }

    pub fn set_surface(&mut self, who: CharacterId, surface: Surface) {
        self.character(who).new_surface = Some(surface);
    }

    #[inline]
    pub fn add_new_surface(&mut self, who: CharacterId, frame: &mut Frame) {
        if let surface @ Some(_) = &self.character(who).new_surface {
            frame.surface = *surface;
        }
    }

    #[inline(never)]
    pub fn keep_for_next(&mut self, part_of_feet: &Message) {
        let feet = self.next_feet.get_or_insert_default();
        match *part_of_feet {
            Message::Pose(pose) => feet.pose = pose,
            Message::FootSurface(index, surface, on_it) => {
                feet.floors.get_mut(index).into_iter().for_each(|it| *it = Some((surface, on_it)))
            }
            _ => {}
        }
    }

    #[inline(never)]
    pub fn add_feet(&mut self, frame: &mut Frame) {
        frame.feet = self.next_feet.take();
    }

    /// Takes a valid frame. Unless the rules ignore it, passes on its progress and then its events.
    #[inline(always)]
    pub fn decide(&mut self, who: CharacterId, frame: &Frame, mut pass_on: impl FnMut(Message)) {
        let mut outcome = Outcome::empty();
        let Some(progress) = self.run_rules(who, frame, &mut outcome) else { return };
        pass_on(Message::Progress(who, progress));
        for event in outcome.events() {
            pass_on(Message::Event(who, event, Origin::Frames));
        }
    }

    #[inline(always)]
    fn run_rules(
        &mut self,
        who: CharacterId,
        frame: &Frame,
        outcome: &mut Outcome,
    ) -> Option<Progress> {
        let [before_last, last] = self.last_slots;
        self.last_slots = [last, who.slot()];
        if let Some(earlier) = self.characters.in_slot(before_last) {
            earlier.upcoming_slot = who.slot();
        }
        let upcoming_slot = self.character(who).upcoming_slot;
        let upcoming = self.characters.address_of(upcoming_slot);
        prefetch::<HALF_BYTES>(upcoming);
        let Character { rules, is_local, new_surface, rustle, walker, has_feet, .. } =
            self.characters.get(who, Character::fresh(&self.config));
        let rules = rules.as_deref().unwrap_or(&self.rules);
        let (was_noisy, last_position) = (walker.machine.making_noise, walker.tracker.position);
        let (mut carried_m, mut rustle_level) = (None, None);
        let mut no_feet = None;
        let feet = if *has_feet || frame.feet.is_some() {
            self.feet.get(who, |_| None)
        } else {
            &mut no_feet
        };
        let time = if frame.has_motion() {
            walker.advance_into(feet, rules, frame, outcome).map(
                #[inline(always)]
                |tick| {
                    prefetch::<HALF_BYTES>(upcoming + HALF_BYTES);
                    carried_m = carried_by_ground_m(frame, last_position, &tick);
                    if self.config.rustle_gain > 0.0 {
                        rustle_level = rustle.update(rules, &tick, outcome, *is_local);
                    }
                    FrameTime::of(&tick, rules)
                },
            )
        } else {
            walker.plant_into(feet, rules, frame, outcome);
            let restarted = outcome.decisions().any(|it| it.reason() == Reason::Restart);
            (!outcome.is_ignored()).then(|| FrameTime::of_plant(frame.time().seconds(), restarted))
        };
        *has_feet = feet.is_some();
        let Some(time) = time else {
            self.shared.ignored_frames.count_one();
            return None;
        };
        new_surface.take_if(|_| frame.surface.is_some());
        if walker.machine.making_noise != was_noisy {
            self.shared.set_noisy(who, !was_noisy);
        }
        for event in outcome.events() {
            if self.to_game.send((who, event), Priority::of_character(*is_local)).is_err() {
                self.shared.dropped_events.count_one();
            }
        }
        Some(Progress {
            time,
            carried_m,
            rustle: rustle_level.map(|level| (level, walker.tracker.position)),
            // Otherwise a surface takes a step to wet the feet, which one side of a comparison may lack.
            is_soaked: (frame.has_motion() && !frame.water.is_dry())
                || (self.config.vary_by_time && walker.tracker.surface.is_water()),
            upcoming_slot,
        })
    }
}

impl Character {
    #[inline]
    fn fresh(config: &Config) -> impl Fn(u64) -> Self {
        |number| Self {
            rules: None,
            is_local: false,
            upcoming_slot: 0,
            new_surface: None,
            rustle: Rustle::default(),
            walker: Core::new(config.world, number),
            has_feet: false,
        }
    }
}

/// How far a character was moved in this frame other than by its own feet, if at all.
#[inline]
fn carried_by_ground_m(
    frame: &Frame,
    last_position: Option<[f32; 3]>,
    tick: &Tick,
) -> Option<Vector> {
    let (world, dt_s) = (tick.tracker.world, tick.dt_s());
    let moved = Vector(frame.position?) - Vector(last_position.filter(|_| !tick.is_first())?);
    let unexplained = moved - Vector(frame.velocity.unwrap_or(frame.ground_velocity)) * dt_s;
    let most = FASTEST_FEET_M_PER_S * world.units_per_metre() * dt_s;
    let jumped = frame.teleport || unexplained.dot(unexplained) > most * most;
    (jumped || frame.ground_velocity != [0.0; 3]).then(|| {
        let ridden = Vector(frame.ground_velocity) * dt_s;
        let carried = if jumped { ridden + unexplained } else { ridden };
        Vector(Basis::of(world, None).upright_metres(carried.0))
    })
}

/// How much one character rustles.
#[derive(Default)]
struct Rustle {
    moving: f32,
    /// The last step that fell due in this spell of a quiet mode was heard.
    given_away: bool,
    /// When the mixer was last told of a level, unless that was zero.
    sent: Option<Micros>,
}

impl Rustle {
    /// The new level, if the mixer should be told.
    fn update(
        &mut self,
        rules: &Rules,
        tick: &Tick,
        outcome: &Outcome,
        local: bool,
    ) -> Option<f32> {
        let now = tick.now;
        self.moving = next_moving(self.moving, rules, tick);
        for decision in outcome.decisions() {
            if decision.event().is_some_and(|event| event.kind.keeps_gap()) {
                self.given_away = true;
            } else if decision.reason().effect() == Effect::Silence {
                self.given_away = false;
            }
        }
        self.given_away &= now.in_quiet_mode() && !outcome.is_quiet();
        // Over the threshold is not enough: the rules forgive bursts, and the rustle must not tell.
        let sneaking = now.in_quiet_mode() && !self.given_away;
        let level = if now.support.is_off() || (sneaking && !local) { 0.0 } else { self.moving };

        let is_news = match self.sent {
            None => level > 0.0,
            Some(time) => level == 0.0 || tick.is_first() || now.time - time >= RUSTLE_EVERY,
        };
        is_news.then(|| {
            self.sent = (level > 0.0).then_some(now.time);
            level
        })
    }
}
