//! Takes what was decided through the other three stages: when it sounds, what it plays, and the mixer.

use std::sync::Arc;

use super::characters::{CharacterId, Characters};
use super::config::Config;
use super::message::{CharacterSetting, Message, Progress, Setting};
use super::mixer::{Mixer, Source};
use super::stats::Stats;
use super::timing::{Origin, Retiming, Timekeeper, Unheard};
use super::voicing::Voicer;
use crate::bank::Bank;
use crate::movement::{Basis, Vector};
use crate::rules::{Event, Rules};

pub(super) struct Pipeline {
    pub config: Config,
    pub time: Timekeeper,
    pub mixer: Mixer,
    pub stats: Stats,
    /// These two are for characters with none of their own.
    pub rules: Arc<Rules>,
    pub bank: Arc<Bank>,
    characters: Characters<Character>,
}

struct Character {
    rules: Option<Arc<Rules>>,
    /// How far its ground has moved in all, by a platform or a shift of the origin.
    carried_m: Vector,
    voicer: Voicer,
}

impl Character {
    #[inline]
    fn fresh(config: &Config) -> impl Fn(u64) -> Self {
        |number| Self { rules: None, carried_m: Vector::ZERO, voicer: Voicer::new(config, number) }
    }
}

impl Pipeline {
    pub fn new(
        config: Config,
        time: Timekeeper,
        mixer: Mixer,
        rules: Arc<Rules>,
        bank: Arc<Bank>,
    ) -> Self {
        let characters = Characters::new(config.max_characters, Character::fresh(&config));
        Self { config, time, mixer, stats: Stats::default(), rules, bank, characters }
    }

    /// `number` is its place in the queue.
    #[inline(always)]
    pub fn handle(&mut self, number: u64, message: &Message) {
        match *message {
            Message::Progress(who, ref progress) => self.follow(who, progress, number),
            Message::Event(who, ref event, origin) => self.sound(who, event, origin, number),
            Message::Tick { time_s, length_s } => self.time.tick(time_s, length_s, &self.rules),
            Message::Setting(ref setting) => self.set(setting),
            Message::Frame(..)
            | Message::Surface(..)
            | Message::Pose(_)
            | Message::FootSurface(..) => {}
        }
    }

    #[inline(always)]
    fn follow(&mut self, who: CharacterId, progress: &Progress, number: u64) {
        let retiming = self.time.follow(who, &progress.time, progress.upcoming_slot);
        retime(&mut self.mixer, retiming);
        let Progress { time, carried_m, rustle, is_soaked, .. } = progress;
        if time.restarted || *is_soaked || carried_m.is_some() || rustle.is_some() {
            self.follow_changes(who, *progress, number);
        }
    }

    #[inline(never)]
    fn follow_changes(&mut self, who: CharacterId, progress: Progress, number: u64) {
        let character = self.characters.get(who, Character::fresh(&self.config));
        if progress.time.restarted {
            character.voicer.soak(None);
        }
        if progress.is_soaked {
            character.voicer.soak(Some(progress.time.time_s));
        }
        if let Some(by_m) = progress.carried_m {
            character.carried_m = character.carried_m + by_m;
            let from_s = self.time.ground_moves_s(who, progress.time.time_s);
            self.mixer.cue_carry(from_s, who, character.carried_m);
        }
        if let Some((level, position)) = progress.rustle
            && let Some(start_s) = self.time.start_of_frame(progress.time.time_s, (who, number))
        {
            // It carries as far as an ordinary step.
            let rules = character.rules.as_deref().unwrap_or(&self.rules);
            let guards_m = rules.quiet_volume() * rules.hearing_radius_m() * rules.body().size;
            let volume = level * self.config.rustle_gain * self.config.master_gain;
            let (position_m, ground_m) = (in_metres(&self.config, position), character.carried_m);
            let source = Source { volume, ..self.mixer.source(who, position_m, Some(ground_m)) };
            let source = in_earshot(source, rules.quiet_volume(), guards_m, rules, || {
                self.mixer.is_local(who)
            });
            self.mixer.cue_rustle(start_s, source);
        }
    }

    #[inline(never)]
    fn sound(&mut self, who: CharacterId, event: &Event, origin: Origin, number: u64) {
        let Self { config, time, mixer, stats, .. } = self;
        self.characters.prefetch::<{ size_of::<Character>() }>(who.slot());
        let character = self.characters.get(who, Character::fresh(config));
        let rules = character.rules.as_deref().unwrap_or(&self.rules);
        let start = match time.start_of(event, origin, rules, (who, number)) {
            Ok(start) => start,
            Err(Unheard::Repeat) => return stats.repeated_steps += 1,
            Err(Unheard::Backlog) => return stats.skipped_steps += 1,
        };
        let ground_m = (origin == Origin::Frames).then_some(character.carried_m);
        let source = Source {
            volume: event.volume * config.master_gain,
            ..mixer.source(who, in_metres(config, event.position), ground_m)
        };
        let guards_m = event.hearing_radius / config.world.units_per_metre();
        let source = in_earshot(source, event.volume, guards_m, rules, || mixer.is_local(who));
        let has_takes = character
            .voicer
            .voice(*event, source, &self.bank, |step| mixer.cue_step(start.at_s, step, stats));
        stats.skipped_steps += u64::from(!has_takes);
        stats.late_steps += u64::from(start.is_late);
    }

    #[inline(never)]
    fn set(&mut self, setting: &Setting) {
        let mixer = &mut self.mixer;
        match *setting {
            Setting::Of(who, ref setting) => self.set_for(who, setting),
            Setting::Listener { index, from_s, pose } => mixer.cue_listener(from_s, index, pose),
            Setting::Spatial(spatial) => mixer.scene_mut().spatial = spatial,
            Setting::Hrtf(ref hrtf) => mixer.set_hrtf(hrtf.clone()),
            Setting::Level(ref level) => mixer.acoustics.set_level(level.clone()),
            Setting::Room(room) => mixer.acoustics.room = room,
            Setting::LocalGain(gain) => mixer.scene_mut().local_gain = gain,
            Setting::OthersGain(gain) => mixer.scene_mut().others_gain = gain,
            Setting::Rules(ref rules) => self.rules = rules.clone(),
            Setting::Bank(ref bank) => {
                mixer.expect_takes_of(bank);
                self.bank = bank.clone();
            }
            Setting::TimeScale(scale) => retime(mixer, self.time.set_scale(scale)),
            Setting::Restart => self.time.restart_all(),
        }
    }

    fn set_for(&mut self, who: CharacterId, setting: &CharacterSetting) {
        let (character, mixer) =
            (self.characters.get(who, Character::fresh(&self.config)), &mut self.mixer);
        match *setting {
            CharacterSetting::Rules(ref rules) => character.rules.clone_from(rules),
            CharacterSetting::Bank(ref bank) => {
                bank.iter().for_each(|bank| mixer.expect_takes_of(bank));
                character.voicer.bank.clone_from(bank);
            }
            CharacterSetting::Surroundings(around) => character.voicer.surroundings = around,
            CharacterSetting::Local(local) => mixer.change_emitter(who, |it| it.local = local),
            CharacterSetting::Gain(gain) => mixer.change_emitter(who, |it| it.gain = gain),
            CharacterSetting::Pitch(pitch) => mixer.change_emitter(who, |it| it.pitch = pitch),
            CharacterSetting::Occlusion(amount) => {
                mixer.change_emitter(who, |it| it.occlusion = amount)
            }
            CharacterSetting::Offset(offset_s) => self.time.set_offset(who, offset_s),
            CharacterSetting::Restart => self.time.restart(who),
        }
    }
}

#[inline]
fn retime(mixer: &mut Mixer, retiming: Option<Retiming>) {
    if let Some(retiming) = retiming {
        mixer.retime_after(retiming.after_s, |at_s| retiming.moved_s(at_s));
    }
}

fn in_metres(config: &Config, position: Option<[f32; 3]>) -> Option<Vector> {
    Some(Vector(Basis::of(config.world, None).upright_metres(position?)))
}

/// The player hears a sound of this volume as far as guards do, unless the rules set that apart.
fn in_earshot(
    source: Source,
    volume: f32,
    guards_m: f32,
    rules: &Rules,
    is_local: impl FnOnce() -> bool,
) -> Source {
    if rules.earshot_m() == 0.0 {
        return Source { radius_m: guards_m, ..source };
    }
    // A body's size shows in its radius, whatever rules its events are played under.
    let persons_m = volume * rules.hearing_radius_m();
    let size = if persons_m > 0.0 { guards_m / persons_m } else { rules.body().size };
    // A small body is faint, and a faint sound still carries. Rounding must not make a person small.
    let faintness = if size < 0.999 { size.sqrt() } else { 1.0 };
    let radius_m =
        volume * rules.earshot_m() * if faintness < 1.0 { faintness.sqrt() } else { size };
    let volume = source.volume * if faintness == 1.0 || is_local() { 1.0 } else { faintness };
    Source { volume, radius_m, ..source }
}
