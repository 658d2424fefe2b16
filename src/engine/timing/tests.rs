//! Timing alone, in virtual time: messages in, starts out.

use super::*;
use crate::{EventKind, Foot};

const BUFFER_S: f64 = 0.005;
const WHO: CharacterId = CharacterId { number: 0, slot: 0, engine: 0 };

struct Bench {
    time: Timekeeper,
    watch: StallWatch,
    sent: u64,
}

impl Bench {
    fn new(is_offline: bool) -> Self {
        let config = Config { is_offline, ..Config::default() };
        let mut time = Timekeeper::new(config, Arc::new(Backlogs::new(1)));
        *time.buffer_s() = BUFFER_S;
        Self { time, watch: StallWatch::NEW, sent: 0 }
    }

    /// Steps at these game times, on the foot of their place in a 0.4 s cadence, all sent before this callback.
    fn play<const N: usize>(
        &mut self,
        audio_s: f64,
        times_s: [f64; N],
    ) -> [Result<f64, Unheard>; N] {
        self.time.publish(audio_s);
        let numbers = times_s.map(|time_s| {
            self.sent += 1;
            if self.watch.follow((WHO, Origin::Played), time_s, 1.0, &self.time.backlogs) {
                self.time.backlogs.mark_stalled(WHO, self.sent);
            }
            (self.sent, time_s)
        });
        self.time.advance_to(audio_s);
        numbers.map(|(number, time_s)| {
            let foot = [Foot::Left, Foot::Right][(time_s / 0.4).round() as usize % 2];
            let step = Event::new(time_s, EventKind::Step).with_foot(foot);
            let start = self.time.start_of(&step, Origin::Played, &Rules::default(), (WHO, number));
            start.map(|start| (start.at_s * 1e3).round() / 1e3)
        })
    }
}

#[test]
fn jitter_is_evened_out_and_a_repeat_is_named() {
    let mut bench = Bench::new(false);
    let [Ok(first_s)] = bench.play(10.0, [0.0]) else { panic!() };
    let [Err(Unheard::Repeat), Ok(second_s)] = bench.play(10.41, [0.02, 0.4]) else { panic!() };
    assert!((second_s - first_s - 0.4).abs() < 0.002);
}

#[test]
fn of_a_networks_backlog_two_sound_and_of_a_stall_none() {
    let (backlog, stale) = ([0.4, 0.8, 1.2, 1.6], || Err(Unheard::Backlog));
    for (audio_s, is_stall) in [(1.6, false), (0.005, true)] {
        let mut bench = Bench::new(false);
        assert!(bench.play(0.0, [0.0])[0].is_ok());
        let starts = bench.play(audio_s, backlog);
        assert_eq!(starts.iter().flatten().count(), if is_stall { 0 } else { 2 });
        assert_eq!(starts[..2], [stale(), stale()]);
    }
}

#[test]
fn a_tick_that_goes_far_back_is_a_restart_and_one_that_goes_back_a_little_is_not() {
    for (back_to_s, sounds) in [(0.5, false), (0.3, true)] {
        let mut bench = Bench::new(false);
        assert!(bench.play(0.0, [0.8])[0].is_ok());
        [1.4, back_to_s]
            .into_iter()
            .for_each(|time_s| bench.time.tick(time_s, 0.01, &Rules::default()));
        assert_eq!(bench.play(1.0, [0.8])[0].is_ok(), sounds);
    }
}

#[test]
fn a_given_clock_waits_for_nothing_and_drops_no_backlog() {
    let mut bench = Bench::new(true);
    bench.time.set_offset(WHO, -1.0);
    assert_eq!(bench.play(0.0, [2.0, 4.0, 60.0]), [Ok(1.0), Ok(3.0), Ok(59.0)]);
}
