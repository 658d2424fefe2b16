//! What 1,000 transform-only characters cost in a frame, against the same sends written by hand.
//!
//! The contenders take turns, frame by frame. Each step is a single sample, so that mixing hides
//! nothing. Under `cargo test` it runs briefly, to check that all give the same steps.
//!
//! The three take turns, less the cost of a game with no footsteps. Each step is one sample long,
//! so that mixing hides nothing.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_footpace::footpace::bank::{Bank, TakeLabel};
use bevy_footpace::footpace::{CharacterId, Engine, Frame, Listener, Processor, Walker};
use bevy_footpace::prelude::*;

const CHARACTERS: u16 = 1000;
const RATE_HZ: u32 = 48_000;
const FRAME: Duration = Duration::from_micros(16_667);

#[derive(Component)]
struct Pace(f32);

#[derive(Default, Resource)]
struct StepCount(usize);

struct Contender {
    app: App,
    processor: Option<Processor>,
    game_us: Vec<f64>,
    audio_us: Vec<f64>,
}

impl Contender {
    fn new(set_up: fn(&mut App, &[Entity]) -> Option<Processor>) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default()))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<StepCount>()
            .add_systems(Update, circle);
        let paces =
            (0..CHARACTERS).map(|it| Pace(1.0 + 4.0 * f32::from(it) / f32::from(CHARACTERS)));
        let crowd: Vec<_> =
            app.world_mut().spawn_batch(paces.map(|it| (it, Transform::default()))).collect();
        let processor = set_up(&mut app, &crowd);
        Self { app, processor, game_us: Vec::new(), audio_us: Vec::new() }
    }

    fn run_frame(&mut self) {
        let start = Instant::now();
        self.app.update();
        let between = Instant::now();
        if let Some(processor) = &mut self.processor {
            processor.fill(std::hint::black_box(&mut [[0.0; 2]; 800]), RATE_HZ);
        }
        self.audio_us.push(between.elapsed().as_secs_f64() * 1e6);
        self.game_us.push((between - start).as_secs_f64() * 1e6);
    }
}

/// Within everyone's earshot of the listener.
fn circle(time: Res<Time>, crowd: Query<(&mut Transform, &Pace)>) {
    for (mut transform, Pace(m_per_s)) in crowd {
        let (sin, cos) = (m_per_s * time.elapsed_secs() / 5.0).sin_cos();
        transform.translation = 5.0 * Vec3::new(cos, 0.0, sin);
    }
}

fn click() -> Bank {
    Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &[0.01], RATE_HZ).build().unwrap()
}

#[derive(Resource)]
struct Steps(Engine);

#[derive(Component)]
struct Feet(CharacterId);

#[derive(Component)]
struct Legs(Walker);

fn wire_by_hand(app: &mut App, crowd: &[Entity]) -> Option<Processor> {
    let builder = Engine::builder().rules(Rules::preset(Preset::Natural)).bank(click());
    let (mut engine, processor) = builder.build().unwrap();
    engine.set_listener(Listener::at(Vec3::ZERO)).unwrap();
    for &entity in crowd {
        let feet = (Feet(engine.add_character().unwrap()), Legs(Walker::new(default())));
        app.world_mut().entity_mut(entity).insert(feet);
    }
    app.insert_resource(Steps(engine)).update();
    Some(processor)
}

/// The rules run on the audio thread, so events come late, and not at all with no device.
fn by_sends(app: &mut App, crowd: &[Entity]) -> Option<Processor> {
    fn send(
        time: Res<Time>,
        mut steps: ResMut<Steps>,
        crowd: Query<(&Transform, &Feet)>,
        mut count: ResMut<StepCount>,
    ) {
        let now = Frame::new(time.elapsed_secs_f64());
        for (transform, Feet(id)) in crowd {
            steps.0.send(*id, now.position(transform.translation)).unwrap();
        }
        count.0 += steps.0.events().count();
    }
    wire_by_hand(app.add_systems(PostUpdate, send), crowd)
}

/// The rules run on the game's thread, as in the plugin.
fn by_walkers(app: &mut App, crowd: &[Entity]) -> Option<Processor> {
    let rules = Rules::preset(Preset::Natural);
    let walk = move |time: Res<Time>,
                     mut steps: ResMut<Steps>,
                     crowd: Query<(&Transform, &Feet, &mut Legs)>,
                     mut count: ResMut<StepCount>| {
        let now = Frame::new(time.elapsed_secs_f64());
        for (transform, feet, mut legs) in crowd {
            for event in legs.0.advance(&rules, &now.position(transform.translation)).events() {
                steps.0.play(feet.0, event).unwrap();
                count.0 += 1;
            }
        }
    };
    wire_by_hand(app.add_systems(PostUpdate, walk), crowd)
}

fn by_plugin(app: &mut App, crowd: &[Entity]) -> Option<Processor> {
    let (sender, processor) = mpsc::channel();
    app.add_plugins(FootpacePlugin::default().host(move |_, it| sender.send(it).unwrap()));
    app.add_systems(Update, |mut steps: MessageReader<Footstep>, mut count: ResMut<StepCount>| {
        count.0 += steps.read().count();
    });
    let world = app.world_mut();
    let sounds = FootstepSounds::Asset(world.add_asset(click()));
    world.resource_mut::<FootstepMix>().sounds = sounds;
    world.spawn((Transform::default(), FootstepListener));
    for &entity in crowd {
        world.entity_mut(entity).insert(Footsteps);
    }
    app.update();
    processor.try_recv().ok()
}

fn median(values: &mut [f64]) -> f64 {
    *values.select_nth_unstable_by(values.len() / 2, f64::total_cmp).1
}

fn main() {
    let frames = if std::env::args().any(|word| word == "--bench") { 12_000 } else { 300 };
    let set_ups = [|_: &mut App, _: &[Entity]| None, by_sends, by_walkers, by_plugin];
    let mut contenders = set_ups.map(Contender::new);
    for _ in 0..frames {
        contenders.iter_mut().for_each(Contender::run_frame);
    }
    let [_, sent, walked, decided] =
        contenders.each_ref().map(|it| it.app.world().resource::<StepCount>().0);
    let played =
        contenders[3].app.world().resource::<FootstepEngine>().stats().played_steps() as usize;
    assert!(
        sent > frames && [walked, decided, played].iter().all(|it| it.abs_diff(sent) < sent / 20)
    );

    let [[bare_us, _], footsteps @ ..] =
        contenders.map(|mut it| [median(&mut it.game_us), median(&mut it.audio_us)]);
    let costs_us = footsteps
        .map(|[game_us, audio_us]| [game_us - bare_us, audio_us, game_us - bare_us + audio_us]);
    println!(
        "{played} steps; median µs a frame, beyond the {bare_us:.1} of a game with no footsteps"
    );
    println!(
        "{:14}{:>9}{:>9}{:>9}{:>9}{:>11}",
        "", "sends", "walkers", "plugin", "÷ sends", "÷ walkers"
    );
    for (row, name) in ["game thread", "audio thread", "both"].into_iter().enumerate() {
        let [sends, walkers, plugin] = costs_us.map(|it| it[row]);
        println!(
            "{name:14}{sends:9.1}{walkers:9.1}{plugin:9.1}{:9.2}{:11.2}",
            plugin / sends,
            plugin / walkers
        );
    }
}
