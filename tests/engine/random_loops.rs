//! Whatever a game's loop does, every step that is decided is heard once, or counted.

use std::collections::BTreeSet;

use footpace::{CharacterId, Engine, Frame, Listener, Rules, Timing, Walker};

use super::live::{DEVICES, Live};
use super::stage::*;

/// Each character's clicks are three times the last one's, so that a sum can be taken apart.
const CLICK: f32 = 0.2 / 64.0;

#[derive(Clone, Copy, PartialEq)]
enum Calls {
    Send,
    Play,
    /// Standing frames this many ticks ahead of the events.
    PlayBesideFrames(u32),
    /// A prediction, and the server's word.
    Both,
}

struct Character {
    who: CharacterId,
    calls: Calls,
    /// The state before each tick of this level.
    saved: Vec<Walker>,
    /// Each step's level and time.
    decided: BTreeSet<(u32, i64)>,
}

impl Character {
    fn tick(&mut self, engine: &mut Engine, level: u32, ticks_s: &[f64], rollback: usize) {
        let newest = ticks_s.len() - 1;
        // Going back by a second would be a restart.
        let recent = ticks_s.partition_point(|&time_s| time_s < ticks_s[newest] - 0.5);
        self.saved.truncate(newest.saturating_sub(rollback).max(recent) + 1);
        for &time_s in &ticks_s[self.saved.len() - 1..] {
            let frame = Frame::new(time_s).velocity([5.0, 0.0, 0.0]).position([
                5.0 * time_s as f32,
                0.0,
                0.0,
            ]);
            let mut walker = self.saved.last().unwrap().clone();
            match self.calls {
                Calls::Send | Calls::Both => engine.send(self.who, frame).unwrap(),
                Calls::PlayBesideFrames(ahead) => {
                    engine.send(self.who, standing(time_s + f64::from(ahead) / 60.0)).unwrap()
                }
                Calls::Play => {}
            }
            for event in walker.advance(&Rules::default(), &frame).events() {
                self.decided.insert((level, (event.time_s() * 1e6).round() as i64));
                if self.calls != Calls::Send {
                    engine.play(self.who, event).unwrap();
                }
            }
            self.saved.push(walker);
        }
    }
}

/// Gives the steps that were decided, and those of them that were skipped.
fn play(seed: u64, stalls: bool) -> (usize, usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let timing = if random.u8(..4) == 0 { Timing::Immediate } else { Timing::Steady };
    let builder = Engine::builder().timing(timing).queue_capacity(1 << 16).max_characters(5);
    let mut live = Live::on(builder, random.choice(DEVICES).unwrap());
    live.engine.set_listener(Listener::at([0.0; 3]).facing([4.5e-23, 0.0, 0.0])).unwrap();
    let beside = Calls::PlayBesideFrames(random.choice([0, 1, 48, 3000]).unwrap());
    let mut characters: Vec<_> = [Calls::Send, Calls::Play, beside, Calls::Both]
        .into_iter()
        .zip([1.0, 3.0, 9.0, 27.0])
        .map(|(calls, height)| {
            let who = live.engine.add_character().unwrap();
            live.engine.set_local(who, true).unwrap();
            live.engine.set_gain(who, height / 64.0).unwrap();
            Character { who, calls, saved: vec![Walker::default()], decided: BTreeSet::new() }
        })
        .collect();
    let (frame_s, rollback) =
        (1.0 / f64::from(random.u8(30..=144)), random.choice([0, 2, 8]).unwrap());
    let fixed_ticks = random.bool();
    let (mut wall_s, mut game_s, mut scale, mut level) = (0.0, 0.0, 1.0, 0);
    let (mut ticks_s, mut paused_until_s) = (vec![0.0], 0.0);
    while wall_s < 30.0 {
        live.wait_until(wall_s);
        characters.iter_mut().for_each(|it| it.tick(&mut live.engine, level, &ticks_s, rollback));
        let mut dt_s = frame_s * (0.9 + 0.2 * random.f64());
        let long_s = [0.1, 0.6, 3.0][random.usize(..3)] * random.f64();
        match random.u32(..(6.0 / frame_s) as u32) {
            0 if stalls => live.stop_device(long_s),
            1 if stalls => dt_s += long_s,
            2 => paused_until_s = wall_s + 2.0 * long_s,
            3 => {
                scale = random.choice([1.0, 1.0, 0.02, 0.5, 2.5]).unwrap();
                live.engine.set_time_scale(scale as f32).unwrap();
            }
            4 if ticks_s[ticks_s.len() - 1] > 1.7 => {
                (game_s, ticks_s, level) = (0.0, vec![0.0], level + 1);
                characters.iter_mut().for_each(|it| it.saved = vec![Walker::default()]);
                wall_s += dt_s;
                continue;
            }
            _ => {}
        }
        wall_s += dt_s;
        if wall_s >= paused_until_s {
            game_s += dt_s * scale;
            match fixed_ticks {
                true => ticks_s.extend(
                    (ticks_s.len()..=(game_s * 60.0) as usize).map(|tick| tick as f64 / 60.0),
                ),
                false => ticks_s.push(game_s),
            }
        }
    }
    live.wait_until(wall_s);
    live.wait_until(live.next_callback_s() + 3.0);

    let mut heard = [0; 4];
    for (_, frame) in &live.sounds {
        let mut sum = (frame[0] / CLICK).round() as usize;
        for count in &mut heard {
            (*count, sum) = (*count + sum % 3, sum / 3);
        }
    }
    let decided: Vec<usize> = characters.iter().map(|it| it.decided.len()).collect();
    let (stats, all) = (live.engine.stats(), decided.iter().sum::<usize>());
    let case = format!("seed {seed}: heard {heard:?} of {decided:?}; {stats:?}");
    assert!(heard.iter().zip(&decided).all(|(heard, decided)| heard <= decided), "{case}");
    assert_eq!(heard.iter().sum::<usize>() + stats.skipped_steps() as usize, all, "{case}");
    (all, stats.skipped_steps() as usize)
}

#[test]
fn with_no_stall_every_step_is_heard_once() {
    for seed in 0..40 {
        let (decided, skipped) = play(seed, false);
        assert!(decided > 0 && skipped == 0, "seed {seed}: {skipped} of {decided}");
    }
}

#[test]
fn through_stalls_every_step_is_heard_once_or_counted() {
    let (decided, skipped): (Vec<_>, Vec<_>) = (0..40).map(|seed| play(seed, true)).unzip();
    let [decided, skipped] = [decided, skipped].map(|counts| counts.iter().sum::<usize>());
    assert!(skipped > 0 && skipped < decided / 5, "{skipped} of {decided}");
}
