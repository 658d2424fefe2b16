//! Which characters the engine holds. When it is full, the local and the near come first.

use std::sync::Arc;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use footpace::bank::Bank;
use footpace::{CharacterId, Engine, Rules, Surroundings};

/// Whoever has not stepped for this long gives way to anyone.
const IDLE_S: f64 = 2.0;

#[derive(Debug)]
pub(super) struct Seat {
    pub id: CharacterId,
    /// These two are compared by their address.
    pub rules: Option<Arc<Rules>>,
    pub bank: Option<Arc<Bank>>,
    /// What the engine was last told.
    pub voice: Option<Voice>,
    claim: Claim,
}

/// How a character sounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Voice {
    pub is_local: bool,
    pub gain: f32,
    pub occlusion: f32,
    pub surroundings: Surroundings,
}

/// A character's last step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub time_s: f64,
    /// From the nearest listener, and under zero for a local character.
    pub distance: f32,
}

#[derive(Debug, Default)]
pub(super) struct Seats {
    seats: EntityHashMap<Seat>,
    /// The weakest claim comes last. It is made when a frame first needs it.
    queue: Option<Vec<(Entity, f32)>>,
}

impl Seats {
    pub fn count(&self) -> usize {
        self.seats.len()
    }

    pub fn begin_frame(&mut self) {
        self.queue = None;
    }

    pub fn claim(
        &mut self,
        entity: Entity,
        claim: Claim,
        engine: &mut Engine,
    ) -> Option<&mut Seat> {
        if !self.seats.contains_key(&entity) {
            let id = engine.add_character().ok().or_else(|| {
                let weakest = self.weaker_than(claim)?;
                self.free(weakest, engine);
                engine.add_character().ok()
            })?;
            self.seats.insert(entity, Seat { id, rules: None, bank: None, voice: None, claim });
        }
        let seat = self.seats.get_mut(&entity)?;
        seat.claim = claim;
        Some(seat)
    }

    pub fn free(&mut self, entity: Entity, engine: &mut Engine) {
        if let Some(seat) = self.seats.remove(&entity) {
            engine.remove_character(seat.id);
        }
    }

    fn weaker_than(&mut self, claim: Claim) -> Option<Entity> {
        let distance = |seat: &Seat| match claim.time_s - seat.claim.time_s > IDLE_S {
            true => f32::INFINITY,
            false => seat.claim.distance,
        };
        let queue = self.queue.get_or_insert_with(|| {
            let mut queue: Vec<_> =
                self.seats.iter().map(|(&it, seat)| (it, distance(seat))).collect();
            queue.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
            queue
        });
        // One that was idle may have stepped since.
        std::iter::from_fn(|| queue.pop_if(|it| it.1 > claim.distance))
            .map(|it| it.0)
            .find(|it| self.seats.get(it).is_some_and(|seat| distance(seat) > claim.distance))
    }
}
