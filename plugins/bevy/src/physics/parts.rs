//! Which part of a parry shape is nearest to a point. Each engine brings a parry of its own.

macro_rules! nearest_part {
    ($parts:expr, $local_point:expr) => {{
        let point = $local_point;
        let nearest = $parts.bvh().find_best(
            f32::MAX.into(),
            |node, _| node.aabb().distance_to_local_point(point, true),
            |part, _| {
                let mut distance = None;
                $parts.map_part_at(part, &mut |pose, shape, _| {
                    let pose = pose.copied().unwrap_or_default();
                    distance = Some(shape.distance_to_point(&pose, point, true));
                });
                distance
            },
        );
        nearest.map(|(part, _)| part)
    }};
}

pub(super) use nearest_part;
