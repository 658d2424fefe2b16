use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::air::Air;
use super::block::Block;
use super::doors::Doors;
use super::error::LevelError;
use super::finding::Finder;
use super::geometry::{Geometry, MOST_TRIANGLES};
use super::loss::Loss;
use super::room::Room;
use super::solids::{Part, Solids};
use super::space::Space;
use super::survey::survey;
use super::way::Way;
use crate::movement::{Surface, Vector, World, length};
use crate::rules::Event;

/// A floor is looked for from this far above a point, to this far under it.
const FLOOR_BETWEEN_M: [f32; 2] = [0.3, -2.0];
const RAYS_FOR_A_ROOM: usize = 96;

/// A level's acoustics: how a sound gets from one point to another, and how each place rings.
///
/// Questions take `&self` and never allocate, so any thread can ask them. A clone is cheap, and
/// later changes do not reach it. All lengths and points are in the world's units.
#[derive(Clone)]
pub struct Level {
    built: Arc<Built>,
    doors: Arc<Doors>,
}

struct Built {
    space: Space,
    solids: Solids,
    air: Air,
    /// Each region's room, once it has been asked for: the bits of its two numbers, inverted.
    #[cfg_attr(not(feature = "engine"), expect(dead_code))]
    rooms: Vec<AtomicU64>,
}

impl Level {
    /// Maps the air among these triangles, which become part 0. It takes long enough for a loading screen.
    pub fn new(world: World, geometry: &Geometry) -> Result<Self, LevelError> {
        let (solids, air, rooms) = Default::default();
        let built = Arc::new(Built { space: Space::new(world, false), solids, air, rooms });
        let mut level = Self { built, doors: Arc::default() };
        level.set_part(0, geometry).map(|()| level)
    }

    /// The world that it is in.
    pub fn world(&self) -> World {
        self.built.space.world
    }

    /// Adds or replaces the part with this number, or with empty geometry removes it. Only the air
    /// around the part is mapped again. To keep that off the game's thread, change a clone on another.
    pub fn set_part(&mut self, part: u64, geometry: &Geometry) -> Result<(), LevelError> {
        self.set_parts([(part, geometry)])
    }

    /// [`Level::set_part`] for several at once, which is quicker.
    pub fn set_parts<'a>(
        &mut self,
        parts: impl IntoIterator<Item = (u64, &'a Geometry)>,
    ) -> Result<(), LevelError> {
        let Built { mut space, ref solids, ref air, .. } = *self.built;
        let (mut by_key, mut changed) = (solids.by_key.clone(), Vec::new());
        for (key, geometry) in parts {
            changed.extend(by_key.remove(&key).map(|old| old.bounds));
            if geometry.triangles.is_empty() {
                continue;
            } else if by_key.is_empty() {
                space = Space::new(space.world, geometry.is_2d);
            } else if geometry.is_2d != space.is_2d() {
                return Err(LevelError::MixedDimensions);
            }
            let part = Arc::new(Part::new(geometry, space)?);
            changed.push(part.bounds);
            by_key.insert(key, part);
        }
        if by_key.values().map(|part| part.triangle_count).sum::<usize>() > MOST_TRIANGLES {
            return Err(LevelError::TooManyTriangles);
        }
        let (solids, unmapped) = (Solids::new(by_key), Air::default());
        let old = if space.axes == self.built.space.axes { air } else { &unmapped };
        let air = old.rebuilt(&changed, &solids, space)?;
        Arc::make_mut(&mut self.doors).refit(&changed, &solids, space);
        let rooms = air.hubs.iter().map(|_| AtomicU64::new(0)).collect();
        self.built = Arc::new(Built { space, solids, air, rooms });
        Ok(())
    }

    /// Adds, moves or with `None` removes the door with this number. Nothing is rebuilt.
    ///
    /// Give its leaf where it now is, and leave that out of the geometry. It is shut while it fills
    /// an opening, and opens as it swings or slides away. A shut door costs 10 dB.
    pub fn set_door(
        &mut self,
        door: u64,
        leaf: impl Into<Option<Block>>,
    ) -> Result<(), LevelError> {
        let (Built { space, solids, .. }, doors) = (&*self.built, Arc::make_mut(&mut self.doors));
        let changed = doors.set(door, leaf.into(), *space)?;
        doors.refit(&changed, solids, *space);
        Ok(())
    }

    /// How well the door with this number fills its opening: from 0, open, to 1, shut.
    pub fn door_seal(&self, door: u64) -> Option<f32> {
        self.doors.seal(door)
    }

    /// The loudest way from a sound to an ear, through the air or through the walls.
    pub fn way(
        &self,
        sound: impl Into<[f32; 3]>,
        ear: impl Into<[f32; 3]>,
    ) -> Result<Way, LevelError> {
        self.way_within(sound, ear, f32::INFINITY)
    }

    /// [`Level::way`], but quicker, since it gives up on ways through the air that are longer than this.
    pub fn way_within(
        &self,
        sound: impl Into<[f32; 3]>,
        ear: impl Into<[f32; 3]>,
        longest: f32,
    ) -> Result<Way, LevelError> {
        if longest.is_nan() || longest < 0.0 {
            return Err(LevelError::OutOfRange("the longest way"));
        }
        let longest_m = longest / self.world().units_per_metre();
        let mut way = self.find(sound.into(), ear.into(), longest_m)?.0;
        way.air_length.take_if(|length| *length > longest);
        Ok(way)
    }

    /// The way from a step to a guard's ear, if the guard hears it: it is then as loud as it would
    /// be within its hearing radius in the open. A step with no position is heard everywhere.
    pub fn hear(&self, step: &Event, ear: impl Into<[f32; 3]>) -> Result<Option<Way>, LevelError> {
        let ear = ear.into();
        match step.position() {
            Some(position) => self.hear_sound(position, step.hearing_radius(), ear),
            None => self.way(ear, ear).map(Some),
        }
    }

    /// [`Level::hear`] for any sound, such as a gunshot, that carries this far in the open.
    pub fn hear_sound(
        &self,
        sound: impl Into<[f32; 3]>,
        hearing_radius: f32,
        ear: impl Into<[f32; 3]>,
    ) -> Result<Option<Way>, LevelError> {
        Ok(self.hear_counting(sound.into(), hearing_radius, ear.into())?.0)
    }

    /// Also gives the work that it took.
    pub(crate) fn hear_counting(
        &self,
        sound: [f32; 3],
        radius: f32,
        ear: [f32; 3],
    ) -> Result<(Option<Way>, usize), LevelError> {
        let space = self.built.space;
        let straight_m =
            (space.point_m(sound, "the sound")? - space.point_m(ear, "the ear")?).length();
        let radius_m = radius / space.world.units_per_metre();
        if radius.is_nan() || radius < 0.0 {
            return Err(LevelError::OutOfRange("the hearing radius"));
        } else if straight_m > 1.001 * radius_m {
            return Ok((None, 0));
        }
        let longest_m = Loss::longest_m(straight_m, 20.0 * libm::log10f(radius_m / straight_m));
        let (way, work) = self.find(sound, ear, longest_m)?;
        Ok((way.is_heard_within(radius).then_some(way), work))
    }

    fn finder(&self) -> Finder<'_> {
        let Built { space, solids, air, .. } = &*self.built;
        Finder { solids, air, doors: &self.doors, space: *space, work: 4 }
    }

    fn find(
        &self,
        sound: [f32; 3],
        ear: [f32; 3],
        longest_m: f32,
    ) -> Result<(Way, usize), LevelError> {
        let (space, mut finder) = (self.built.space, self.finder());
        let (sound_m, ear_m) = (space.point_m(sound, "the sound")?, space.point_m(ear, "the ear")?);
        let found = finder.find(sound_m, ear_m, longest_m);
        let straight_length = length(space.flattened(Vector(sound) - Vector(ear)).0);
        let metre = space.world.units_per_metre();
        let way = Way {
            straight_length,
            air_length: found.detour_m.map(|detour_m| straight_length + detour_m * metre),
            is_through_a_wall: found.is_through_a_wall,
            loss_db: found.loss.all_db,
            dulling_db: found.loss.highs_db,
            direction: (found.corner.unwrap_or(sound_m) - ear_m).with_length(1.0).0,
            seems_from: found.corner.map_or(sound, |corner| space.units(corner)),
        };
        Ok((way, finder.work))
    }

    /// The surface of the floor at a point, or up to 2 m under it, if there is one and it has a name.
    pub fn surface_under(&self, point: impl Into<[f32; 3]>) -> Result<Option<Surface>, LevelError> {
        let Built { space, solids, .. } = &*self.built;
        let point_m = space.point_m(point.into(), "the point")?;
        let [above, below] = FLOOR_BETWEEN_M.map(|height_m| point_m + space.up * height_m);
        Ok(solids.first_hit(above, below).and_then(|hit| hit.surface()))
    }

    /// How the space around a point rings. It casts some 500 rays, so keep the answer for a while.
    pub fn room_at(&self, point: impl Into<[f32; 3]>) -> Result<Room, LevelError> {
        let Built { space, solids, .. } = &*self.built;
        let point_m = self.finder().lifted(space.point_m(point.into(), "the point")?);
        Ok(survey(point_m, RAYS_FOR_A_ROOM, solids, *space))
    }
}

/// For the mixer, which counts work: a unit is one region met, or one ray.
#[cfg(feature = "engine")]
impl Level {
    pub(crate) const WORK_FOR_A_ROOM: usize = RAYS_FOR_A_ROOM * super::survey::LEGS;

    pub(crate) fn has_walls_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.built, &other.built)
    }

    /// The room of the region that a point is in, which is measured only once; and the work that it took.
    pub(crate) fn room_near(&self, point: [f32; 3]) -> Result<(Room, usize), LevelError> {
        use std::sync::atomic::Ordering::Relaxed;
        let Built { space, solids, air, rooms } = &*self.built;
        let point_m = self.finder().lifted(space.point_m(point, "the point")?);
        let Some(&entrance) =
            super::entrances::Entrances::of(point_m, air, solids, *space).found.first()
        else {
            return Ok((Room::OPEN, 1));
        };
        let region = entrance.region as usize;
        if let bits @ 1.. = rooms[region].load(Relaxed) {
            let [reverb_s, gain] = [32, 0].map(|shift| f32::from_bits(!(bits >> shift) as u32));
            return Ok((Room::new(reverb_s, gain), 1));
        }
        let room = survey(air.hubs[region].unwrap_or(entrance.by), RAYS_FOR_A_ROOM, solids, *space);
        let bits = u64::from(room.reverb_s().to_bits()) << 32 | u64::from(room.gain().to_bits());
        // An empty cell has no hub, so its answer depends on the point.
        if air.hubs[region].is_some() {
            rooms[region].store(!bits, Relaxed);
        }
        Ok((room, Self::WORK_FOR_A_ROOM))
    }
}

impl std::fmt::Debug for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Built { space, solids, air, .. } = &*self.built;
        let mut fields = f.debug_struct("Level");
        fields.field("world", &space.world).field("parts", &solids.by_key.len());
        fields
            .field("regions", &air.hubs.len())
            .field("links", &air.links.len())
            .finish_non_exhaustive()
    }
}
