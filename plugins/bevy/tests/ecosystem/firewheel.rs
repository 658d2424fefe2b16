//! Sound is pulled through Firewheel's real graph, as a backend would pull it.

use std::num::NonZeroU32;

use audioadapter_buffers::direct::InterleavedSlice;
use bevy::prelude::*;
use bevy_footpace::footpace::bank::{Bank, TakeLabel, Variation};
use bevy_footpace::footpace::host::firewheel_0_12::StepNode;
use bevy_footpace::footpace::{Engine, Frame, Listener, SendError};
use bevy_footpace::prelude::*;
use bevy_seedling::context::{AudioContext, SampleRate};
use bevy_seedling::firewheel::backend::BackendProcessInfo;
use bevy_seedling::firewheel::node::{NodeID, StreamStatus};
use bevy_seedling::firewheel::processor::FirewheelProcessor;
use bevy_seedling::firewheel::{ActivateInfo, FirewheelContext};
use bevy_seedling::prelude::{SeedlingStartupSystems, SoundEffectsBus, Volume, VolumeNode};

use crate::support::game::*;

/// One frame of the game, at 60 a second.
const FRAMES: usize = 735;
const RATE_HZ: NonZeroU32 = NonZeroU32::new(44_100).unwrap();

fn activate(context: &mut FirewheelContext) -> FirewheelProcessor {
    let stream = ActivateInfo {
        sample_rate: RATE_HZ,
        max_block_frames: NonZeroU32::new(1024).unwrap(),
        num_stream_in_channels: 0,
        num_stream_out_channels: 2,
        input_to_output_latency_seconds: 0.0,
    };
    context.activate(stream).unwrap()
}

fn pull(processor: &mut FirewheelProcessor) -> [[f32; 2]; FRAMES] {
    let mut audio = [[0.0; 2]; FRAMES];
    let info = BackendProcessInfo {
        frames: FRAMES,
        process_timestamp: None,
        duration_since_stream_start: default(),
        input_stream_status: StreamStatus::empty(),
        output_stream_status: StreamStatus::empty(),
        dropped_frames: 0,
        process_to_playback_delay: None,
    };
    let input = InterleavedSlice::new(&[0.0_f32; 0], 0, 0).unwrap();
    let mut output = InterleavedSlice::new_mut(audio.as_flattened_mut(), 2, FRAMES).unwrap();
    let heap = allocation_counter::measure(|| processor.process(&input, &mut output, info));
    assert_eq!((heap.count_total, heap.count_current), (0, 0));
    audio
}

fn click() -> Bank {
    let bank = Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &[1.0], RATE_HZ.get());
    bank.build().unwrap().with_variation(Variation::NONE)
}

fn graph_of_one_node() -> (Engine, FirewheelContext, NodeID) {
    let (engine, processor) = Engine::builder().bank(click()).build().unwrap();
    let mut context = FirewheelContext::new(default());
    let node = context.add_node(StepNode::new(processor), None).unwrap();
    context.connect_stereo(node, context.graph_out_node_id(), false).unwrap();
    (engine, context, node)
}

/// Each click, after checking that they are this far apart.
#[track_caller]
fn clicks_apart(audio: &[[f32; 2]], apart_s: f64) -> Vec<[f32; 2]> {
    let places: Vec<_> = (0..audio.len()).filter(|&at| audio[at][0] > 0.01).collect();
    for pair in places.windows(2).skip(1) {
        let interval_s = (pair[1] - pair[0]) as f64 / f64::from(RATE_HZ.get());
        assert!((interval_s - apart_s).abs() < 0.002, "{places:?}");
    }
    places.into_iter().map(|at| audio[at]).collect()
}

#[test]
fn the_node_plays_with_no_bevy_and_is_freed_off_the_audio_thread() {
    let (mut engine, mut context, node) = graph_of_one_node();
    let mut output = activate(&mut context);

    engine.set_listener(Listener::at([1.0, 0.0, 0.0])).unwrap();
    let who = engine.add_character().unwrap();
    let mut audio = Vec::new();
    for tick in 0..180 {
        let on_a_conveyor = Frame::new(f64::from(tick) / 60.0).ground_velocity([-5.0, 0.0, 0.0]);
        engine.send(who, on_a_conveyor.velocity([0.0; 3]).position([0.0; 3])).unwrap();
        context.update().unwrap();
        audio.extend(pull(&mut output));
    }
    let clicks = clicks_apart(&audio, 0.4);
    assert_eq!((clicks.len(), engine.events().count()), (8, 8));
    assert!(clicks.iter().all(|[left, right]| *left > 2.0 * right), "{clicks:?}");

    context.remove_node(node).unwrap();
    context.update().unwrap();
    pull(&mut output);
    context.update().unwrap();
    assert_eq!(engine.set_gain(who, 1.0), Err(SendError::Closed));
}

#[test]
fn a_bypass_ends_in_no_burst() {
    let (mut engine, mut context, node) = graph_of_one_node();
    let (mut output, who) = (activate(&mut context), engine.add_character().unwrap());
    let mut audio = Vec::new();
    for tick in 0..240 {
        if let 60 | 102 = tick {
            context.queue_bypassed_for(node, tick == 60);
        }
        engine.send(who, Frame::new(f64::from(tick) / 60.0).velocity([5.0, 0.0, 0.0])).unwrap();
        context.update().unwrap();
        audio.extend(pull(&mut output));
    }
    let after = clicks_apart(&audio[102 * FRAMES..], 0.4);
    assert_eq!((after.len(), engine.stats().skipped_steps(), engine.events().count()), (5, 2, 10));
}

#[derive(Resource)]
struct Stream(bevy::platform::cell::SyncCell<FirewheelProcessor>);

fn start_stream(mut context: ResMut<AudioContext>, mut commands: Commands) {
    commands.insert_resource(Stream(bevy::platform::cell::SyncCell::new(context.with(activate))));
    bevy_seedling::platform::initialize_stream(SampleRate::new(RATE_HZ), commands);
}

#[test]
fn bevy_seedling_is_found_and_its_effects_bus_applies() {
    let plugins =
        (AssetPlugin::default(), FootpacePlugin::default(), bevy_seedling::SeedlingCorePlugin);
    let mut game = Game::with(plugins);
    game.add_systems(
        PostStartup,
        start_stream.in_set(SeedlingStartupSystems::StreamInitialization),
    );
    let sounds = FootstepSounds::Asset(game.world_mut().add_asset(BankAsset::from(click())));
    game.runner(5.0, (LocalFootsteps, sounds));
    let record = |game: &mut Game| {
        let frames = (0..180).flat_map(|_| {
            game.update();
            pull(game.world_mut().resource_mut::<Stream>().0.get())
        });
        clicks_apart(&frames.collect::<Vec<_>>(), cadence_s(5.0))
    };
    let loud = record(&mut game);
    assert_eq!(loud.len(), game.run(0.0).len());

    let world = game.world_mut();
    let mut bus =
        world.query_filtered::<&mut VolumeNode, With<SoundEffectsBus>>().single_mut(world).unwrap();
    bus.volume = Volume::Decibels(-6.02);
    let quiet = record(&mut game);
    assert!((quiet[4][0] / loud[4][0] - 0.5).abs() < 0.01, "{loud:?}, then {quiet:?}");
    game.assert_mistakes(&[]);
}
