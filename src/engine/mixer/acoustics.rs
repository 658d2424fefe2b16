//! Asks the level how each step gets to the listener, and how it rings, within a budget of work.

use std::sync::Arc;

use super::scene::{Detour, Passage, Scene, Source};
use super::voices::Step;
use crate::engine::characters::Characters;
use crate::engine::pose::MOST_LISTENERS;
use crate::level::{Level, Room, ratio};
use crate::movement::{Basis, Vector};

/// In the level's units of work, of which this many take about a fifth of a chunk's time.
const WORK_PER_CHUNK: isize = 1000;
/// One ringing step's way is found again in each so many chunks.
const CHUNKS_PER_REFRESH: u32 = 2;
/// The ways are out of date once an ear has moved this far.
const MOVED_M: f32 = 0.1;
/// A point this near to one whose room was measured shares it.
const SAME_ROOM_M: f32 = 0.5;

pub(in crate::engine) struct Acoustics {
    level: Option<Arc<Level>>,
    /// Set by hand, it holds everywhere.
    pub room: Option<Room>,
    /// Counts the changes that can alter a way. It is 0 until there has been a level.
    epoch: u32,
    ears_m: [Option<Vector>; MOST_LISTENERS],
    work_left: isize,
    chunks: u32,
    /// The latest rooms at ears and at local characters' feet, the newest first.
    rooms: [Option<(Vector, Room)>; 2 * MOST_LISTENERS],
    /// Each character's last step, for its layers and its rustle.
    last_steps: Characters<Option<(Option<Vector>, Passage)>>,
}

/// It has to wait for the next chunk.
pub(super) struct OverBudget;

impl Acoustics {
    pub fn new(max_characters: usize) -> Self {
        Self {
            level: None,
            room: None,
            epoch: 0,
            ears_m: [None; _],
            work_left: WORK_PER_CHUNK,
            chunks: 0,
            rooms: [None; _],
            last_steps: Characters::new(max_characters, |_| None),
        }
    }

    pub fn set_level(&mut self, level: Option<Arc<Level>>) {
        if self.level.as_ref().zip(level.as_ref()).is_none_or(|(old, new)| !old.has_walls_of(new)) {
            self.rooms = [None; _];
        }
        (self.level, self.epoch) = (level, self.epoch.wrapping_add(1).max(1));
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.level.is_some() || self.room.is_some()
    }

    /// Says whether it is time to [refresh](Self::refresh) a step.
    #[inline]
    pub(super) fn begin_chunk(&mut self, scene: &Scene) -> bool {
        if self.epoch == 0 {
            return false;
        }
        self.follow_ears(scene);
        self.work_left = (self.work_left + WORK_PER_CHUNK).min(WORK_PER_CHUNK);
        self.chunks = self.chunks.wrapping_add(1);
        self.chunks.is_multiple_of(CHUNKS_PER_REFRESH) && self.work_left == WORK_PER_CHUNK
    }

    fn follow_ears(&mut self, scene: &Scene) {
        let ears_m = scene.audience.poses().map(|pose| Some(pose?.ear_m()));
        let has_moved = |(old, new): (&Option<Vector>, Option<Vector>)| match (*old, new) {
            (Some(old), Some(new)) => (new - old).length() > MOVED_M,
            (old, new) => old.is_some() != new.is_some(),
        };
        if self.ears_m.iter().zip(ears_m).any(has_moved) {
            (self.ears_m, self.epoch) = (ears_m, self.epoch.wrapping_add(1).max(1));
        }
    }

    /// Finds the way again for the step that has gone longest without.
    pub(super) fn refresh<'a>(
        &mut self,
        scene: &Scene,
        sources: impl Iterator<Item = &'a Source>,
    ) -> Option<Source> {
        let age =
            |source: &&Source| self.epoch.wrapping_sub(source.passage.map_or(0, |it| it.epoch));
        let mut source = *sources.max_by_key(age).filter(|oldest| age(oldest) > 0)?;
        let room = source.passage.map_or(Room::OPEN, |passage| passage.room);
        source.passage =
            Some(Passage { detour: self.detour(&source, scene), room, epoch: self.epoch });
        Some(source)
    }

    /// The passage of its character's last step. Before any, only the local character is heard.
    pub(super) fn of_last_step(&mut self, source: &Source) -> Option<Passage> {
        self.level.as_ref()?;
        let unknown = Passage { detour: Some(Detour::UNHEARD), room: Room::OPEN, epoch: 0 };
        let last =
            self.last_steps.get(source.who, |_| None).map_or(unknown, |(_, passage)| passage);
        Some(Passage { room: Room::OPEN, ..last })
    }

    pub(super) fn of_new_step(
        &mut self,
        step: &Step,
        scene: &Scene,
    ) -> Result<Passage, OverBudget> {
        let source = &step.source;
        if self.level.is_none() {
            return Ok(Passage {
                detour: None,
                room: self.room.unwrap_or(Room::OPEN),
                epoch: self.epoch,
            });
        }
        self.follow_ears(scene);
        if let Some((position_m, passage)) = *self.last_steps.get(source.who, |_| None)
            && (position_m, passage.epoch, step.is_layer) == (source.position_m, self.epoch, true)
        {
            return Ok(passage);
        }
        let is_local = source.emitter.local;
        let is_in_earshot = is_local || scene.place(source).attenuation > 0.0;
        if self.work_left <= 0 && is_in_earshot && !is_local {
            return Err(OverBudget);
        }
        let detour = if is_in_earshot { self.detour(source, scene) } else { Some(Detour::UNHEARD) };
        let is_heard = detour.is_none_or(|detour| detour.gain > 0.0);
        let room = self.room.or_else(|| is_heard.then(|| self.room_of(source, scene)).flatten());
        let passage = Passage { detour, room: room.unwrap_or(Room::OPEN), epoch: self.epoch };
        *self.last_steps.get(source.who, |_| None) = Some((source.position_m, passage));
        Ok(passage)
    }

    /// The way to the listener who hears it loudest, unless all have it in sight.
    fn detour(&mut self, source: &Source, scene: &Scene) -> Option<Detour> {
        let level = self.level.as_deref().filter(|_| !source.emitter.local)?;
        let (position_m, frame) = (scene.position_m(source)?, Coordinates::of(level));
        let (mut best, mut loudest, mut is_in_sight) = (Detour::UNHEARD, 0.0, true);
        for (listener, pose) in (0..).zip(scene.audience.poses()) {
            let Some(pose) = pose else { continue };
            let distance_m = pose.sight(position_m - pose.position_m).distance_m;
            if scene.attenuation(distance_m, source.radius_m) == 0.0 {
                continue;
            }
            // A screen hears further than its centre would.
            let straight_m = (position_m - pose.ear_m()).length();
            let radius_m = source.radius_m * (straight_m / distance_m.max(1e-3)).clamp(1.0, 1000.0);
            let (sound, ear) = (frame.in_world(position_m), frame.in_world(pose.ear_m()));
            let (way, work) =
                level.hear_counting(sound, radius_m * frame.metre, ear).unwrap_or_default();
            self.work_left -= work as isize;
            is_in_sight &= way.is_some_and(|way| way.loss_db() == 0.0);
            let Some(way) = way else { continue };
            let gain = ratio(-way.loss_db());
            let level = scene.attenuation(distance_m, source.radius_m * gain) * gain;
            if level > loudest {
                let corner_m =
                    (way.seems_from() != sound).then(|| frame.upright_m(way.seems_from()));
                (best, loudest) =
                    (Detour { listener, gain, highs: ratio(-way.dulling_db()), corner_m }, level);
            }
        }
        (!is_in_sight).then_some(best)
    }

    /// The step's own room or the listener's, whichever rings longer.
    fn room_of(&mut self, source: &Source, scene: &Scene) -> Option<Room> {
        let position_m = scene.position_m(source);
        let remoteness = |ear_m: &Vector| (position_m.unwrap_or_default() - *ear_m).length();
        let ear_m = self
            .ears_m
            .into_iter()
            .flatten()
            .min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        if source.emitter.local || position_m.is_none() {
            return self.measured_room(position_m.or(ear_m)?);
        }
        let level = self.level.as_deref()?;
        let (own, work) = level.room_near(Coordinates::of(level).in_world(position_m?)).ok()?;
        self.work_left -= work as isize;
        let listeners = ear_m.and_then(|ear_m| self.measured_room(ear_m));
        Some(listeners.filter(|room| room.reverb_s() > own.reverb_s()).unwrap_or(own))
    }

    fn measured_room(&mut self, point_m: Vector) -> Option<Room> {
        let mut known = self.rooms.iter().flatten();
        if let Some(&(_, room)) = known.find(|(at_m, _)| (*at_m - point_m).length() < SAME_ROOM_M) {
            return Some(room);
        }
        let level = self.level.as_deref()?;
        let room = level.room_at(Coordinates::of(level).in_world(point_m)).ok()?;
        self.work_left -= Level::WORK_FOR_A_ROOM as isize;
        self.rooms.rotate_right(1);
        self.rooms[0] = Some((point_m, room));
        Some(room)
    }
}

/// Between the mixer's upright metres and the game's own.
struct Coordinates {
    basis: Basis<'static>,
    metre: f32,
}

impl Coordinates {
    fn of(level: &Level) -> Self {
        Self { basis: Basis::of(level.world(), None), metre: level.world().units_per_metre() }
    }

    fn in_world(&self, Vector([east, north, up]): Vector) -> [f32; 3] {
        let axes = self.basis.axes();
        ((axes[0] * east + axes[1] * north + axes[2] * up) * self.metre).0
    }

    fn upright_m(&self, point: [f32; 3]) -> Vector {
        Vector(self.basis.upright_metres(point))
    }
}
