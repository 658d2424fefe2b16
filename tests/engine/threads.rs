//! A soak test on real threads that pre-empt each other.

use std::sync::atomic::{AtomicBool, Ordering};

use footpace::{Rules, SendError, Walker};

use super::stage::*;

#[test]
fn two_threads_on_one_core_lose_no_event() {
    const CHARACTERS: usize = 200;
    const TICKS: u32 = 3000;
    let core = core_affinity::get_core_ids().and_then(|cores| cores.first().copied());
    let pin =
        || assert!(core.is_some_and(core_affinity::set_for_current) || !cfg!(target_os = "linux"));
    let (mut engine, mut processor) =
        clicks().queue_capacity(4096).event_capacity(8192).build().unwrap();
    let crowd: Vec<_> = (0..CHARACTERS).map(|_| engine.add_character().unwrap()).collect();
    let (rules, done) = (Rules::default(), AtomicBool::new(false));
    let (mut walkers, mut expected, mut got) =
        (vec![Walker::default(); CHARACTERS], Vec::new(), Vec::new());

    std::thread::scope(|scope| {
        scope.spawn(|| {
            pin();
            // Enough callbacks after the last send to empty the queue.
            let mut callbacks_left = 3;
            while callbacks_left > 0 {
                callbacks_left -= u32::from(done.load(Ordering::Acquire));
                processor.fill(&mut [[0.0; 2]; 128], RATE);
                std::thread::yield_now();
            }
        });
        let game = scope.spawn(|| {
            pin();
            for tick in 0..TICKS {
                for (index, (&who, walker)) in crowd.iter().zip(&mut walkers).enumerate() {
                    let frame =
                        running(f64::from(tick) / 60.0).walk((tick as usize + index) % 97 < 9);
                    expected
                        .extend(walker.advance(&rules, &frame).events().map(|event| (who, event)));
                    while engine.send(who, frame) == Err(SendError::Full) {
                        std::thread::yield_now();
                    }
                    got.extend(engine.events());
                }
            }
        });
        let outcome = game.join();
        done.store(true, Ordering::Release);
        outcome.unwrap();
    });
    got.extend(engine.events());
    assert!(expected.len() > 20_000);
    assert!(got == expected, "{} events of {}", got.len(), expected.len());
}
