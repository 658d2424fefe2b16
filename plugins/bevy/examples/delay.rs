//! Measures the delay from a step's game time to its first sample written, on the default device.
//!
//! Usage: `delay bevy_audio|seedling SECONDS [BUFFER_FRAMES]`; only bevy_seedling takes a buffer size.
//! A sample counts as written at its callback's start, plus its place in the buffer.

use std::sync::Mutex;
use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

use bevy::app::ScheduleRunnerPlugin;
use bevy::audio::{
    AddAudioSource, AudioPlugin, ChannelCount as Channels, Decodable, SampleRate, Source,
};
use bevy::prelude::*;
use bevy_footpace::footpace::bank::{Bank, TakeLabel, Variation};
use bevy_footpace::footpace::host::rodio_0_22::StepSource;
use bevy_footpace::prelude::*;
use bevy_seedling::firewheel::channel_config::{ChannelConfig, ChannelCount};
use bevy_seedling::firewheel::cpal::CpalConfig;
use bevy_seedling::firewheel::node::*;
use bevy_seedling::prelude::{AudioStreamConfig, Connect, MainBus, RegisterNode, SeedlingPlugins};

const RATE_HZ: u32 = 48_000;
/// Samples that are asked for further apart than this are in different callbacks.
const BETWEEN_CALLBACKS: Duration = Duration::from_millis(1);

/// Notes when each click goes by.
#[derive(Clone, Component)]
struct Tap {
    clicks: SyncSender<Instant>,
    last_frame: Instant,
    quiet_frames: u32,
    written_at: Instant,
}

impl Tap {
    fn hear(&mut self, left: f32, rate_hz: u32) {
        let now = Instant::now();
        self.written_at += Duration::from_secs(1) / rate_hz;
        if now - std::mem::replace(&mut self.last_frame, now) > BETWEEN_CALLBACKS {
            self.written_at = now;
        }
        self.quiet_frames += 1;
        if left > 0.01 && std::mem::take(&mut self.quiet_frames) > rate_hz / 20 {
            // A lost click fails the count at the end.
            let _ = self.clicks.try_send(self.written_at);
        }
    }
}

impl AudioNode for Tap {
    type Configuration = EmptyConfig;

    fn info(&self, _: &EmptyConfig) -> Result<AudioNodeInfo, NodeError> {
        let channels =
            ChannelConfig { num_inputs: ChannelCount::STEREO, num_outputs: ChannelCount::ZERO };
        Ok(AudioNodeInfo::new().channel_config(channels))
    }

    fn construct_processor(
        &self,
        _: &EmptyConfig,
        _: ConstructProcessorContext,
    ) -> Result<impl AudioNodeProcessor, NodeError> {
        Ok(self.clone())
    }
}

impl AudioNodeProcessor for Tap {
    fn process(
        &mut self,
        info: &ProcInfo,
        buffers: ProcBuffers,
        _: &mut ProcExtra,
    ) -> ProcessStatus {
        buffers.inputs[0].iter().for_each(|&left| self.hear(left, info.sample_rate.get()));
        ProcessStatus::ClearAllOutputs
    }
}

/// Bevy's audio has no bus to listen to, so this is the plugin's source with the tap around it.
struct Tapped {
    source: StepSource,
    tap: Tap,
    is_left: bool,
}

impl Iterator for Tapped {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.is_left = !self.is_left;
        self.source.next().inspect(|&sample| {
            if self.is_left {
                self.tap.hear(sample, RATE_HZ);
            }
        })
    }
}

impl Source for Tapped {
    fn current_span_len(&self) -> Option<usize> {
        self.source.current_span_len()
    }

    fn channels(&self) -> Channels {
        self.source.channels()
    }

    fn sample_rate(&self) -> SampleRate {
        self.source.sample_rate()
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[derive(Asset, TypePath)]
struct TappedSound(Mutex<Option<Tapped>>);

impl Decodable for TappedSound {
    type Decoder = Tapped;

    fn decoder(&self) -> Tapped {
        self.0.lock().unwrap().take().expect("it is played once")
    }
}

fn through_bevy_audio(app: &mut App, tap: Tap) {
    let plugin = FootpacePlugin::default().host(move |mut output, processor| {
        let source = Tapped {
            source: StepSource::new(processor, RATE_HZ),
            tap: tap.clone(),
            is_left: false,
        };
        let sound =
            output.resource_mut::<Assets<TappedSound>>().add(TappedSound(Mutex::new(Some(source))));
        output.insert(AudioPlayer(sound));
    });
    app.add_plugins((AudioPlugin::default(), plugin)).add_audio_source::<TappedSound>();
}

fn through_seedling(app: &mut App, tap: Tap, buffer_frames: Option<u32>) {
    app.add_plugins((SeedlingPlugins, FootpacePlugin::default())).register_simple_node::<Tap>();
    if buffer_frames.is_some() {
        let mut stream = app.world_mut().resource_mut::<AudioStreamConfig<CpalConfig>>();
        stream.0.output.desired_block_frames = buffer_frames;
    }
    app.add_systems(Startup, move |bus: Single<Entity, With<MainBus>>, mut commands: Commands| {
        let tap = commands.spawn(tap.clone()).id();
        commands.entity(*bus).connect(tap);
    });
}

fn main() -> Result {
    let words: Vec<_> = std::env::args().skip(1).collect();
    let [host, seconds, buffer_frames @ ..] = &words[..] else {
        return Err("usage: delay bevy_audio|seedling SECONDS [BUFFER_FRAMES]".into());
    };
    let seconds: f32 = seconds.parse()?;
    let ((clicks, heard), (steps, decided)) = (mpsc::sync_channel(10_000), mpsc::channel());
    let now = Instant::now();
    let tap = Tap { clicks, last_frame: now, quiet_frames: 0, written_at: now };

    let mut app = App::new();
    let pacing = ScheduleRunnerPlugin::run_loop(Duration::from_secs(1) / 60);
    app.add_plugins((
        MinimalPlugins.set(pacing),
        AssetPlugin::default(),
        bevy::log::LogPlugin::default(),
    ));
    match (host.as_str(), buffer_frames) {
        ("bevy_audio", []) => through_bevy_audio(&mut app, tap),
        ("seedling", []) => through_seedling(&mut app, tap, None),
        ("seedling", [frames]) => through_seedling(&mut app, tap, Some(frames.parse()?)),
        _ => {
            return Err(
                "the host is `bevy_audio`, or `seedling` with or without a buffer size".into()
            );
        }
    }
    let click =
        Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &[1.0], RATE_HZ).build()?;
    let click =
        FootstepSounds::Asset(app.world_mut().add_asset(click.with_variation(Variation::NONE)));
    app.world_mut().spawn((Transform::default(), Footsteps, LocalFootsteps, click));
    app.add_observer(move |step: On<Footstep>, time: Res<Time>, real: Res<Time<Real>>| {
        let age = Duration::from_secs_f64((time.elapsed_secs_f64() - step.time_s()).max(0.0));
        steps.send(real.last_update().unwrap() - age).unwrap();
    });
    app.add_systems(
        Update,
        move |time: Res<Time>,
              mut runner: Single<&mut Transform, With<Footsteps>>,
              mut exit: MessageWriter<AppExit>| {
            // The first seconds let the device start, and the last lets the steps play out.
            match time.elapsed_secs() - 3.0 {
                now_s if now_s > seconds + 1.0 => _ = exit.write(AppExit::Success),
                now_s => runner.translation.x = 5.0 * now_s.clamp(0.0, seconds),
            }
        },
    );
    app.run();

    let (decided, heard): (Vec<_>, Vec<_>) =
        (decided.try_iter().collect(), heard.try_iter().collect());
    if decided.is_empty() || decided.len() != heard.len() {
        return Err(format!("{} steps gave {} clicks", decided.len(), heard.len()).into());
    }
    let mut delays: Vec<_> = heard.iter().zip(decided).map(|(click, step)| *click - step).collect();
    delays.sort();
    let (median, most) = (delays[delays.len() / 2], delays[delays.len() - 1]);
    println!(
        "{host}, {} steps: median {median:.1?}, least {:.1?}, most {most:.1?}",
        delays.len(),
        delays[0]
    );
    Ok(())
}
