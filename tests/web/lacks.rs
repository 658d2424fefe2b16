//! What the web lacks is an error that says so, and the rest works.

use std::fmt::Display;

use footpace::bank::{Bank, LoadOptions};
use footpace::host::device::{Device, DeviceError};
use footpace::host::kira_0_12 as kira;
use footpace::host::rodio_0_22::StepSource;
use footpace::sim::Scenario;
use footpace::trace::{TraceReader, TraceWriter};
use footpace::{Engine, EngineBuilder, Frame, Hrtf, Processor, Rules, SendError, World};
use kira::backend::mock::{MockBackend, MockBackendSettings};

const FILES: [&[u8]; 5] = [
    include_bytes!("../../sounds/wood/step_1.wav"),
    include_bytes!("../sound_files/fixtures/tone.flac"),
    include_bytes!("../sound_files/fixtures/tone.mp3"),
    include_bytes!("../sound_files/fixtures/tone.ogg"),
    include_bytes!("../sound_files/fixtures/tone-5.1.ogg"),
];

/// `run.js` calls each export whose name begins with `test_`, in a fresh instance.
macro_rules! tests {
    ($(fn $name:ident() $body:block)*) => {$(
        #[unsafe(export_name = concat!("test_", stringify!($name)))]
        extern "C" fn $name() $body
    )*};
}

tests! {
    fn timing_callbacks_is_an_error() {
        assert_lacks(Engine::builder().time_callbacks(true).build(), "clock");
    }

    fn recording_is_an_error() {
        assert_lacks(Engine::builder().record_to(Vec::new()).build(), "threads");
    }

    fn a_path_is_an_error() {
        assert_lacks(Bank::load_dir("sounds", &LoadOptions::default()), "file system");
        assert_lacks(Hrtf::load_sofa("head.sofa"), "file system");
        assert_lacks(Rules::from_file("rules.toml"), "file system");
        assert_lacks(Scenario::from_file("run.toml"), "file system");
        assert_lacks(TraceReader::open("run.csv", None), "file system");
    }

    fn a_worker_has_no_device() {
        assert!(Device::all().unwrap().is_empty());
        assert_eq!(Device::open(None).unwrap_err(), DeviceError::NoDevice);
    }

    fn playing_on_a_device_is_an_error_in_a_window() {
        assert_lacks(Device::open(None).unwrap().play(stepping(Engine::builder()).1), "threads");
    }

    fn rodio_plays_and_frees_the_processor_with_no_thread() {
        let (mut engine, processor) = stepping(Engine::builder());
        assert!(StepSource::new(processor, 48_000).take(9600).any(|sample| sample != 0.0));
        assert_eq!(engine.set_local_gain(1.0), Err(SendError::Closed));
    }

    fn kira_plays() {
        let (engine, processor) = stepping(Engine::builder());
        let backend_settings = MockBackendSettings { sample_rate: 48_000 };
        let settings = kira::AudioManagerSettings { backend_settings, ..Default::default() };
        let mut manager = kira::AudioManager::<MockBackend>::new(settings).unwrap();
        manager.play(processor).unwrap();
        for _ in 0..40 {
            manager.backend_mut().on_start_processing();
            manager.backend_mut().process();
        }
        assert_eq!(engine.stats().played_steps(), 1);
    }

    fn the_largest_engine_fits_in_32_bits() {
        let builder = Engine::builder().max_characters(1 << 18).voices(1 << 14);
        let (engine, mut processor) = stepping(builder.event_capacity(1 << 21));
        processor.fill(&mut [[0.0; 2]; 4800], 48_000);
        assert_eq!(engine.stats().played_steps(), 1);
    }

    fn a_trace_is_written_and_read_in_memory() {
        let mut trace = Vec::new();
        TraceWriter::new(&mut trace, World::METRIC).unwrap().write(u64::MAX, &running()).unwrap();
        let mut reader = TraceReader::new(trace.as_slice(), None).unwrap();
        assert_eq!(reader.next().unwrap().unwrap().0, u64::MAX);
    }

    fn each_format_loads_from_memory() {
        for file in FILES {
            Bank::load_files([("wood1.wav", file)], &LoadOptions::default()).unwrap();
        }
    }

    fn a_head_loads_from_memory() {
        let head = Hrtf::from_sofa(include_bytes!("../hrtf/fixtures/small-head.sofa"));
        assert_ne!(head.unwrap(), Hrtf::default());
    }

    fn a_damaged_file_is_no_trap() {
        let mut random = fastrand::Rng::with_seed(4);
        for file in FILES {
            let refused = (0..100).filter(|_| {
                let mut bytes = file[..file.len().min(9000)].to_vec();
                bytes[random.usize(..file.len().min(200))] = random.u8(..);
                Bank::load_files([("wood1.wav", bytes)], &LoadOptions::raw()).is_err()
            });
            assert!(refused.count() > 0);
        }
    }
}

#[track_caller]
fn assert_lacks<T>(result: Result<T, impl Display>, lack: &str) {
    let Err(error) = result else { panic!("it worked with no {lack}") };
    assert!(error.to_string().contains(&format!("the web has no {lack}")), "{error}");
}

fn running() -> Frame {
    Frame::new(0.0).velocity([5.0, 0.0, 0.0])
}

/// With one step waiting.
fn stepping(builder: EngineBuilder) -> (Engine, Processor) {
    let (mut engine, processor) = builder.build().unwrap();
    let who = engine.add_character().unwrap();
    engine.send(who, running()).unwrap();
    (engine, processor)
}
