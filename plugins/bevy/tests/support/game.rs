//! An app that runs on virtual time, and keeps its steps.

use std::time::Duration;

use bevy::app::Plugins;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_footpace::prelude::*;

#[derive(Deref, DerefMut)]
pub struct Game(App);

/// Moves a transform in `Update`, in units a second.
#[derive(Component)]
pub struct Glide(pub Vec3);

#[derive(Default, Resource)]
pub struct Heard(pub Vec<Footstep>);

impl Default for Game {
    fn default() -> Self {
        Self::with(FootpacePlugin::default().silent())
    }
}

/// `natural`, for a test that holds several characters to their exact cadence.
pub fn without_drift() -> footpace::Rules {
    footpace::Rules::preset(Preset::Natural).edit().crowd_drift(false).build().unwrap()
}

impl Game {
    pub fn in_step() -> Self {
        Self::with(FootpacePlugin::default().rules(without_drift()).silent())
    }

    pub fn with<M>(plugins: impl Plugins<M>) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, plugins))
            .init_resource::<Heard>()
            .add_systems(Update, glide)
            .add_observer(|step: On<Footstep>, mut heard: ResMut<Heard>| heard.0.push(*step));
        app.finish();
        app.cleanup();
        // As in a game without Bevy's `multi_threaded`, which other crates here turn on.
        if std::env::var_os("ONE_THREAD").is_some() {
            for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
                schedule.set_executor(SingleThreadedExecutor::new());
            }
        }
        Self(app).at_fps(60.0)
    }

    pub fn at_fps(mut self, fps: f64) -> Self {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(
            1.0 / fps,
        )));
        self
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    /// A character that glides along X.
    pub fn runner(&mut self, m_per_s: f32, more: impl Bundle) -> Entity {
        let entity = self.spawn((Transform::default(), Footsteps, Glide(Vec3::X * m_per_s)));
        self.insert(entity, more);
        entity
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn get<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    /// The steps of this many real seconds.
    pub fn run(&mut self, seconds: f64) -> Vec<Footstep> {
        let now = |game: &Self| game.world().resource::<Time<Real>>().elapsed_secs_f64();
        let end = now(self) + seconds;
        while now(self) < end - 1e-4 {
            self.update();
        }
        std::mem::take(&mut self.world_mut().resource_mut::<Heard>().0)
    }

    /// Waits for another thread.
    #[track_caller]
    pub fn run_until(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        let is_ever_done = (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(5));
            self.update();
            is_done(self.world_mut())
        });
        assert!(is_ever_done, "it never happened");
        self.run(0.1);
    }

    /// The level, once it has followed all that has changed.
    pub fn build_level(&mut self) -> &FootstepLevel {
        self.run(0.05);
        self.run_until(|world| !world.resource::<FootstepLevel>().is_building());
        self.world().resource()
    }

    pub fn now_s(&self) -> f64 {
        self.world().resource::<Time<Virtual>>().elapsed_secs_f64()
    }

    /// Each mistake so far holds one of these words, in order.
    #[track_caller]
    pub fn assert_mistakes(&self, words: &[&str]) {
        let messages = self.world().resource::<FootstepMistakes>().messages();
        assert_eq!(messages.len(), words.len(), "{messages:?}");
        assert!(
            words.iter().all(|word| messages.iter().any(|message| message.contains(word))),
            "{messages:?}"
        );
    }
}

fn glide(time: Res<Time>, gliders: Query<(&mut Transform, &Glide)>) {
    for (mut transform, glide) in gliders {
        transform.translation += glide.0 * time.delta_secs();
    }
}

pub fn of(entity: Entity, steps: &[Footstep]) -> Vec<Footstep> {
    steps.iter().filter(|step| step.entity == entity).copied().collect()
}

pub fn kinds(steps: &[Footstep]) -> Vec<EventKind> {
    steps.iter().map(|step| step.kind()).collect()
}

/// In order, with no repeats.
pub fn surfaces(steps: &[Footstep]) -> Vec<Surface> {
    let mut surfaces: Vec<_> = steps.iter().map(|step| step.surface()).collect();
    surfaces.dedup();
    surfaces
}

/// The time between steps under `natural`, as the state machine gives it with no Bevy.
pub fn cadence_s(m_per_s: f32) -> f64 {
    use bevy_footpace::footpace::{Frame, Walker, World};
    let (rules, mut walker) = (Rules::preset(Preset::Natural), Walker::new(World::METRIC));
    let frames =
        (0..300).map(|tick| Frame::new(f64::from(tick) / 60.0).velocity(Vec3::X * m_per_s));
    let steps: Vec<_> =
        frames.filter_map(|frame| walker.advance(&rules, &frame).events().next()).collect();
    steps[4].time_s() - steps[3].time_s()
}

/// Nothing but steps, on alternate feet, this far apart from the third on.
#[track_caller]
pub fn assert_strides(steps: &[Footstep], apart_s: f64, within_s: f64) {
    let told: Vec<_> = steps.iter().map(|step| (step.time_s(), step.kind())).collect();
    assert!(
        steps.len() >= 4 && steps.iter().all(|step| step.kind() == EventKind::Step),
        "{told:.3?}"
    );
    for pair in steps[1..].windows(2) {
        assert_ne!(pair[0].foot(), pair[1].foot());
        let error_s = pair[1].time_s() - pair[0].time_s() - apart_s;
        assert!(error_s.abs() <= within_s, "not {apart_s:.3} s apart: {told:.3?}");
    }
}
