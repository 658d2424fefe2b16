use bevy::ecs::system::SystemParam;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use bevy_footpace::prelude::*;

use crate::support::game::*;

/// Level ground from its transform's X on.
#[derive(Component)]
struct Terrace;

#[derive(SystemParam)]
struct Terraces<'w, 's>(Query<'w, 's, (Entity, &'static Transform), With<Terrace>>);

impl FootstepPhysics for Terraces<'_, '_> {
    fn cast_ray(
        &self,
        ray: Ray3d,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<PhysicsHit> {
        let hits = self.0.iter().filter(|it| counts(it.0)).filter_map(|(terrace, at)| {
            let distance = ray.intersect_plane(at.translation, InfinitePlane3d::new(Vec3::Y))?;
            (distance <= reach && ray.origin.x >= at.translation.x)
                .then(|| PhysicsHit::new(terrace, distance))
        });
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn body(&self, _: Entity, _: Quat) -> Option<PhysicsBody> {
        Some(PhysicsBody::new(Aabb3d::new(Vec3::ZERO, Vec3::new(0.4, 0.9, 0.4))))
    }
}

#[test]
fn two_methods_give_surfaces_a_jump_and_a_landing() {
    let mut game = Game::with(FootpacePlugin::default().physics::<Terraces>().silent());
    for (x, y, surface) in [(-5.0, 0.0, Surface::WOOD), (5.0, 0.01, Surface::SNOW)] {
        game.spawn((Terrace, Transform::from_xyz(x, y, 0.0), FootstepSurface::from(surface)));
    }
    let hero = game.runner(4.0, Transform::from_xyz(0.0, 0.9, 0.0));
    let steps = game.run(3.15);
    assert_strides(&steps, cadence_s(4.0), 0.002);
    assert_eq!(surfaces(&steps), [Surface::WOOD, Surface::SNOW]);
    assert!(steps.iter().all(|step| step.position().y.abs() < 0.02));
    assert_eq!(kinds(&game.throw(hero)), [EventKind::Jump, EventKind::Landing]);
    game.assert_mistakes(&[]);
}
