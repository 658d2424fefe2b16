//! A guard runs past the listener, from left to right, and is heard through Bevy's own audio.

use std::sync::Mutex;
use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::audio::{AddAudioSource, AudioPlugin};
use bevy::prelude::*;
use footpace::host::rodio_0_22::StepSource;
use footpace::{CharacterId, Engine, Frame, Listener, Surface};

const RUN_FOR: Duration = Duration::from_secs(3);
const EXIT_AFTER: Duration = Duration::from_secs(4);

fn main() -> AppExit {
    let frame_pacing = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60);
    App::new()
        .add_plugins((
            MinimalPlugins.set(frame_pacing),
            AssetPlugin::default(),
            AudioPlugin::default(),
        ))
        .add_audio_source::<StepSound>()
        .add_systems(Startup, start)
        .add_systems(FixedUpdate, (run_along, send_frames).chain())
        .add_systems(Update, (caption_steps, exit_when_done))
        .run()
}

#[derive(Resource, Deref, DerefMut)]
struct Steps(Engine);

#[derive(Component)]
struct Feet(CharacterId);

/// Bevy plays assets. This one is played once, and never ends.
#[derive(Asset, TypePath)]
struct StepSound(Mutex<Option<StepSource>>);

impl Decodable for StepSound {
    type Decoder = StepSource;

    fn decoder(&self) -> StepSource {
        self.0.lock().unwrap().take().expect("only one entity plays the footsteps")
    }
}

fn start(mut commands: Commands, mut sounds: ResMut<Assets<StepSound>>) -> Result {
    let (mut steps, processor) = Engine::builder().build()?;
    let sound = StepSound(Mutex::new(Some(StepSource::new(processor, 48_000))));
    commands.spawn(AudioPlayer(sounds.add(sound)));

    let camera = Transform::from_xyz(0.0, 1.7, 2.0);
    steps.set_listener(Listener::at(camera.translation).right(*camera.right()))?;
    commands.spawn((Transform::from_xyz(-7.5, 0.0, 0.0), Feet(steps.add_character()?)));
    commands.insert_resource(Steps(steps));
    Ok(())
}

fn run_along(time: Res<Time>, mut guards: Query<&mut Transform, With<Feet>>) {
    for mut transform in guards.iter_mut().filter(|_| time.elapsed() < RUN_FOR) {
        transform.translation.x += 5.0 * time.delta_secs();
    }
}

/// A position is enough. Add `.velocity(..)` and `.grounded(..)` if the controller has them.
fn send_frames(time: Res<Time>, mut steps: ResMut<Steps>, characters: Query<(&Transform, &Feet)>) {
    for (transform, feet) in &characters {
        let frame = Frame::new(time.elapsed_secs_f64()).position(transform.translation);
        if let Err(error) = steps.send(feet.0, frame.surface(Surface::WOOD)) {
            eprintln!("no footsteps: {error}");
        }
    }
}

fn caption_steps(mut steps: ResMut<Steps>) {
    for (_who, step) in steps.events() {
        println!("{:.2} s: {} foot on {}", step.time_s(), step.foot().name(), step.surface());
    }
}

fn exit_when_done(time: Res<Time>, mut exit: MessageWriter<AppExit>) {
    if time.elapsed() > EXIT_AFTER {
        exit.write(AppExit::Success);
    }
}
