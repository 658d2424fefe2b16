//! Tells the level where each door's leaf is.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use footpace::level::{Block, Geometry};

use super::marks::FootstepDoor;
use super::pieces::{Piece, Pieces};
use super::state::FootstepLevel;
use crate::mistakes::FootstepMistakes;
use crate::space::Poses;

pub(super) fn hang(
    (mut pieces, mut level): (ResMut<Pieces>, ResMut<FootstepLevel>),
    (poses, doors): (Poses, Query<(), With<FootstepDoor>>),
    mut mistakes: ResMut<FootstepMistakes>,
) {
    for door in std::mem::take(&mut pieces.changed_doors) {
        let own = pieces.of_doors.iter().filter(|it| it.0 == door).map(|it| &pieces.all[&it.1]);
        let leaf = leaf(own, poses.space.is_flat).filter(|_| doors.contains(door));
        if let Err(cause) = level.level.set_door(door.to_bits(), leaf) {
            mistakes.name("bad door", || format!("{door} cannot be a door: {cause}"));
        }
    }
}

/// The box around them all, turned as the largest is.
fn leaf<'a>(pieces: impl Iterator<Item = &'a Piece>, is_flat: bool) -> Option<Block> {
    let shapes: Vec<_> =
        pieces.map(|piece| (piece.pose.rotation, piece.geometry(is_flat))).collect();
    let around = |shapes: &[(_, Geometry)], turn: Quat| {
        let corners = shapes.iter().flat_map(|it| it.1.triangles()).flat_map(|it| it.0);
        let corners = corners.map(|corner| turn.inverse() * Vec3::from(corner));
        corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), it| (low.min(it), high.max(it)))
    };
    let size = |shape: &(_, _)| {
        let (low, high) = around(std::slice::from_ref(shape), shape.0);
        (high - low).max(Vec3::ZERO).length()
    };
    let turn = shapes.iter().max_by(|a, b| size(a).total_cmp(&size(b)))?.0;
    let (low, high) = around(&shapes, turn);
    Some(Block::new(turn * low.midpoint(high), high - low).rotated(turn))
}
