//! Of the clips in a blend, only the one that weighs most plants the feet.

use std::collections::HashSet;

use bevy_animation::prelude::*;
use bevy_animation::{ActiveAnimation, AnimatedBy, RepeatAnimation};
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

use crate::plant::{ClipPlant, LEAST_WEIGHT};

/// A clip that shows in the pose.
struct Part<'a> {
    node: AnimationNodeIndex,
    clip: AssetId<AnimationClip>,
    active: &'a ActiveAnimation,
    /// Its own and its nodes' weights, multiplied.
    weight: f32,
    /// The same once each blend node has scaled its children's to add up to 1.
    share: f32,
}

/// Bevy tells an event neither which clip it is from, nor the graph's weights.
pub(crate) fn follow_the_lead(
    plant: On<ClipPlant>,
    (players, bones): (Query<(&AnimationPlayer, &AnimationGraphHandle)>, Query<&AnimatedBy>),
    assets: Option<(Res<Assets<AnimationGraph>>, Res<Assets<AnimationClip>>)>,
    mut known_to_plant: Local<HashSet<AssetId<AnimationClip>>>,
    mut commands: Commands,
) {
    let rig = players.get(plant.entity).or_else(|_| players.get(bones.get(plant.entity)?.0));
    let rig = rig
        .ok()
        .zip(assets.as_ref())
        .and_then(|((player, graph), (graphs, clips))| Some((player, graphs.get(graph)?, clips)));
    let Some((player, graph, clips)) = rig else {
        return plant.pass_on_by_weight(&mut commands);
    };
    let parts = parts_under(graph.root, graph, player);
    let times_in = |part: &Part| clips.get(part.clip).map(event_times).unwrap_or_default();
    let has_sent_it = |part: &Part| {
        part.active.weight() == plant.weight
            && has_just_passed(part.active, plant.time_s)
            && times_in(part).contains(&plant.time_s)
    };
    known_to_plant.extend(parts.iter().filter(|it| has_sent_it(it)).map(|it| it.clip));
    let planting = parts.iter().filter(|Part { clip, active, .. }| {
        let is_moving = !active.is_paused() && (!active.is_finished() || active.just_completed());
        // Until a loop has been round once, any event in it may be a plant.
        let is_new = active.repeat_mode() == RepeatAnimation::Forever && active.completions() == 0;
        let has_events = || clips.get(*clip).is_some_and(|it| !event_times(it).is_empty());
        is_moving && (known_to_plant.contains(clip) || is_new && has_events())
    });
    let heavier = |a: &&Part, b: &&Part| a.share.total_cmp(&b.share).then(b.node.cmp(&a.node));
    let Some(lead) = planting.clone().max_by(heavier) else { return };
    let shows = planting.map(|it| it.weight).sum::<f32>() >= LEAST_WEIGHT
        || parts.iter().all(|it| it.share <= lead.share)
            && parts.iter().map(|it| it.active.weight()).sum::<f32>() >= LEAST_WEIGHT;
    if shows && has_sent_it(lead) {
        plant.pass_on(&mut commands);
    }
}

/// Their shares add up to the node's own weight, but for what an additive node adds.
fn parts_under<'a>(
    node: AnimationNodeIndex,
    graph: &AnimationGraph,
    player: &'a AnimationPlayer,
) -> Vec<Part<'a>> {
    let AnimationGraphNode { node_type, weight, .. } = &graph[node];
    let mut parts: Vec<_> = match (node_type, player.animation(node)) {
        (AnimationNodeType::Clip(clip), Some(active)) => {
            let weight = active.weight();
            vec![Part { node, clip: clip.id(), active, weight, share: weight }]
        }
        _ => graph.graph.neighbors(node).flat_map(|it| parts_under(it, graph, player)).collect(),
    };
    let total = match node_type {
        AnimationNodeType::Blend => parts.iter().map(|it| it.share).sum(),
        _ => 1.0,
    };
    parts.retain_mut(|part| {
        (part.weight, part.share) = (part.weight * weight, part.share * weight / total);
        part.share > 0.0
    });
    parts
}

fn has_just_passed(active: &ActiveAnimation, time_s: f32) -> bool {
    let Some(last_s) = active.last_seek_time().filter(|_| !active.is_paused()) else {
        return false;
    };
    let sign = if active.is_playback_reversed() { -1.0 } else { 1.0 };
    let (has_left, has_reached) =
        (sign * (time_s - last_s) >= 0.0, sign * (active.seek_time() - time_s) >= 0.0);
    match active.just_completed() {
        true => has_left || has_reached && !active.is_finished(),
        false => has_left && has_reached && !active.is_finished(),
    }
}

/// A clip shows its events only to reflection.
fn event_times(clip: &AnimationClip) -> Vec<f32> {
    let by_target = clip.field("events").and_then(|it| it.reflect_ref().as_map().ok());
    let lists = by_target
        .into_iter()
        .flat_map(|it| it.iter())
        .filter_map(|it| it.1.reflect_ref().as_list().ok());
    lists
        .flat_map(|it| it.iter())
        .filter_map(|it| "time".element::<f32>(it).ok().copied())
        .collect()
}
