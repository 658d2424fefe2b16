//! Keeps track of which colliders and meshes are walls or doors, and of what has changed about them.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_app::prelude::*;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ScheduleSystem, SystemParam};
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use footpace::Surface;
use footpace::level::Geometry;

use super::marks::{FootstepDoor, FootstepWalls, NotAWall};
use crate::character::Footsteps;
use crate::mistakes::FootstepMistakes;
use crate::order::LevelStage;
use crate::surfaces::Surfaces;

/// Adds a shape's triangles, about its own origin. It is called on another thread.
pub(crate) type Trace = dyn Fn(&mut Geometry, Option<Surface>) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Outline {
    /// It changes when the shape does.
    pub version: usize,
    /// Whether the entity's scale is in it already.
    pub is_scaled: bool,
    pub trace: Arc<Trace>,
}

/// An entity, and the component that gives its shape.
pub(super) type Key = (Entity, TypeId);

#[derive(Clone)]
pub(super) struct Piece {
    pub outline: Outline,
    pub pose: Transform,
    pub surface: Option<Surface>,
    /// The one that it is part of, unless it is a wall.
    pub door: Option<Entity>,
}

impl Piece {
    pub fn geometry(&self, is_flat: bool) -> Geometry {
        let mut geometry = if is_flat { Geometry::new_2d() } else { Geometry::new() };
        (self.outline.trace)(&mut geometry, self.surface);
        geometry.transformed(|point| self.pose.transform_point(point.into()).into())
    }
}

#[derive(Default, Resource)]
pub(crate) struct Pieces {
    pub(super) all: BTreeMap<Key, Piece>,
    /// The walls that the level has yet to follow.
    pub(super) changed_walls: BTreeSet<Key>,
    pub(super) changed_doors: BTreeSet<Entity>,
    pub(super) of_doors: BTreeSet<(Entity, Key)>,
}

impl Pieces {
    fn set(&mut self, key: Key, new: Option<Piece>) {
        let state = |it: &Piece| (it.outline.version, it.pose, it.surface, it.door);
        if self.all.get(&key).map(state) == new.as_ref().map(state) {
            return;
        }
        if let Some(old) = self.all.remove(&key) {
            self.note_change(key, old.door);
            if let Some(door) = old.door {
                self.of_doors.remove(&(door, key));
            }
        }
        if let Some(new) = new {
            self.note_change(key, new.door);
            self.of_doors.extend(new.door.map(|door| (door, key)));
            self.all.insert(key, new);
        }
    }

    fn note_change(&mut self, key: Key, door: Option<Entity>) {
        match door {
            Some(door) => self.changed_doors.insert(door),
            None => self.changed_walls.insert(key),
        };
    }
}

/// Entities whose part in the level may have changed in this frame, with all that is under them.
#[derive(Default, Resource)]
pub(crate) struct Stale(pub(super) EntityHashSet);

/// Makes an entity stale when it gains or loses any of these components.
pub(crate) fn watch<B: Bundle>(app: &mut App) {
    app.add_observer(|on: On<Insert, B>, mut stale: ResMut<Stale>| _ = stale.0.insert(on.entity))
        .add_observer(|on: On<Remove, B>, mut stale: ResMut<Stale>| _ = stale.0.insert(on.entity));
}

/// Every static collider is a wall, with no mark.
#[derive(Resource)]
pub(crate) struct AllColliders;

/// A run condition. It holds once more after the last mark has gone.
pub(crate) fn any_mark(
    marks: Query<(), Or<(With<FootstepWalls>, With<FootstepDoor>)>>,
    mut had_any: Local<bool>,
) -> bool {
    std::mem::replace(&mut *had_any, !marks.is_empty()) || *had_any
}

/// Adds an engine's system that calls [`Gathering::run_on_colliders`].
pub(crate) fn gather_colliders<M>(
    app: &mut App,
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    let is_wanted = resource_exists::<AllColliders>.or_else(any_mark);
    app.add_systems(PostUpdate, system.run_if(is_wanted).in_set(LevelStage::Gather));
}

type Marks = (Has<FootstepDoor>, Has<FootstepWalls>, Has<NotAWall>, Has<Footsteps>);

#[derive(SystemParam)]
pub(crate) struct Gathering<'w, 's, C: Component> {
    pieces: ResMut<'w, Pieces>,
    stale: Res<'w, Stale>,
    all_colliders: Option<Res<'w, AllColliders>>,
    surfaces: Surfaces<'w, 's>,
    mistakes: ResMut<'w, FootstepMistakes>,
    marks: Query<'w, 's, Marks>,
    children: Query<'w, 's, &'static Children>,
    changed: Query<'w, 's, Entity, (With<C>, Or<(Changed<C>, Changed<GlobalTransform>)>)>,
    removed: RemovedComponents<'w, 's, C>,
}

impl<C: Component> Gathering<'_, '_, C> {
    /// [`Gathering::run`] for a physics engine, given each solid collider's shape, which is scaled already.
    pub fn run_on_colliders<S: ?Sized + Send + Sync + 'static>(
        &mut self,
        also: impl IntoIterator<Item = Entity>,
        is_static: impl Fn(&mut dyn Iterator<Item = Entity>) -> bool,
        shape_of: impl Fn(Entity) -> Option<Arc<S>>,
        trace: fn(&S, &mut Geometry, Option<Surface>),
    ) {
        let takes_all = self.all_colliders.is_some();
        self.run(
            also,
            |lineage, is_marked| (is_marked || takes_all) && is_static(lineage),
            |entity, _| {
                let shape = shape_of(entity)?;
                let version = Arc::as_ptr(&shape).addr();
                let trace = move |to: &mut _, surface| trace(&shape, to, surface);
                Some(Outline { version, is_scaled: true, trace: Arc::new(trace) })
            },
        );
    }

    /// Looks at these entities too. `is_wall` is given each one's lineage, and whether any of that has [`FootstepWalls`].
    pub fn run(
        &mut self,
        also: impl IntoIterator<Item = Entity>,
        is_wall: impl Fn(&mut dyn Iterator<Item = Entity>, bool) -> bool,
        mut outline: impl FnMut(Entity, &mut FootstepMistakes) -> Option<Outline>,
    ) {
        let Self { pieces, stale, surfaces, mistakes, marks, children, changed, removed, .. } =
            self;
        let stale = stale.0.iter().flat_map(|&root| children.iter_descendants(root).chain([root]));
        for entity in changed.iter().chain(removed.read()).chain(stale).chain(also) {
            let (poses, mut is_marked, mut door) = (&surfaces.poses, false, None);
            let is_left_out = poses.lineage(entity).any(|it| {
                let (is_door, has_walls, is_no_wall, steps) = marks.get(it).unwrap_or_default();
                (door, is_marked) = (door.or(is_door.then_some(it)), is_marked || has_walls);
                is_no_wall || steps
            });
            let counts =
                !is_left_out && (door.is_some() || is_wall(&mut poses.lineage(entity), is_marked));
            let piece = counts.then(|| outline(entity, mistakes)).flatten().map(|outline| {
                let pose = poses.of(entity).unwrap_or_default();
                let pose = if outline.is_scaled { pose.with_scale(Vec3::ONE) } else { pose };
                let surface = surfaces.namer_of(entity).and_then(|it| it.1?.read(mistakes));
                Piece { outline, pose, surface, door }
            });
            pieces.set((entity, TypeId::of::<C>()), piece);
        }
    }
}
