//! Through rodio's real mixer.

macro_rules! test_through {
    ($feature:literal, $rodio:ident) => {
        #[cfg(feature = $feature)]
        mod $rodio {
            use ::$rodio::Source;
            use footpace::host::$rodio::StepSource;
            use footpace::{Listener, SendError};

            use crate::engine::stage::*;

            #[test]
            fn a_dropped_player_frees_the_processor_on_another_thread() {
                for keeps_the_engine in [true, false] {
                    let (mut engine, processor) = levels().build().unwrap();
                    let who = step_at(&mut engine, [0.0; 3]);
                    let engine = keeps_the_engine.then_some(engine);
                    let (mixer, mut output) =
                        ::$rodio::mixer::mixer(2.try_into().unwrap(), RATE.try_into().unwrap());
                    let player = ::$rodio::Player::connect_new(&mixer);
                    player.append(StepSource::new(processor, RATE));
                    assert!(output.by_ref().take(4000).any(|sample| sample != 0.0));
                    drop(player);
                    let heap = allocation_counter::measure(|| {
                        assert_eq!(
                            output.by_ref().take(4000).filter(|&it| it != 0.0).nth(2000),
                            None
                        );
                    });
                    // rodio frees its own boxes. The take alone is 192 kB.
                    assert!((1000..10_000).contains(&-heap.bytes_current), "{heap:?}");
                    if let Some(mut engine) = engine {
                        let mut is_closed = || {
                            std::thread::sleep(std::time::Duration::from_millis(10));
                            engine.set_gain(who, 1.0) == Err(SendError::Closed)
                        };
                        assert!((0..3000).any(|_| is_closed()), "it was never freed");
                    }
                }
            }

            #[test]
            fn a_mono_device_hears_both_sides_alike() {
                let [left, right] = [-1.0, 1.0].map(|x| {
                    let (mixer, output) =
                        ::$rodio::mixer::mixer(1.try_into().unwrap(), RATE.try_into().unwrap());
                    let (mut engine, processor) = clicks().build().unwrap();
                    engine.set_listener(Listener::at([0.0; 3])).unwrap();
                    step_at(&mut engine, [x, 0.0, 0.0]);
                    mixer.add(StepSource::new(processor, RATE).device_channels(1));
                    output.take(4000).sum::<f32>()
                });
                assert!(left > 0.15 && left == right, "{left}, {right}");
            }

            #[test]
            fn steps_keep_their_rhythm_and_their_side() {
                let (mixer, mut output) =
                    ::$rodio::mixer::mixer(2.try_into().unwrap(), RATE.try_into().unwrap());
                let (mut engine, processor) = clicks().build().unwrap();
                mixer.add(StepSource::new(processor, RATE).amplify(0.5));
                engine.set_listener(Listener::at([1.0, 0.0, 0.0])).unwrap();
                let player = engine.add_character().unwrap();
                let mut samples = Vec::new();
                for tick in 0..120 {
                    let on_a_conveyor = running(f64::from(tick) / 60.0)
                        .velocity([0.0; 3])
                        .ground_velocity([-5.0, 0.0, 0.0]);
                    engine.send(player, on_a_conveyor.position([0.0; 3])).unwrap();
                    samples.extend(output.by_ref().take(1600));
                }
                let audio = samples.as_chunks().0;
                assert_eq!((onsets(audio).len(), engine.events().count()), (5, 5));
                for pair in onsets(audio).windows(2) {
                    assert_near((pair[1].0 - pair[0].0) as f64, 19_200.0, 48.0);
                    // The character is to the left.
                    assert_near(audio[pair[0].0][0], 0.1 * 1.95_f64.sqrt(), 1e-3);
                }
            }
        }
    };
}

test_through!("rodio-0_22", rodio_0_22);
test_through!("rodio-0_23", rodio_0_23);
