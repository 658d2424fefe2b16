//! Through rodio's real mixer.

macro_rules! test_through {
    ($feature:literal, $rodio:ident) => {
        #[cfg(feature = $feature)]
        #[test]
        fn $rodio() {
            use ::$rodio::Source;
            use footpace::Listener;
            use footpace::host::$rodio::StepSource;

            use crate::stage::*;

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
    };
}

test_through!("rodio-0_22", rodio_0_22);
test_through!("rodio-0_23", rodio_0_23);
