//! Whatever a game's loop does, every step that is decided is heard once, or counted.

use std::collections::{BTreeSet, VecDeque};

use footpace::{
    CharacterId, Engine, Event, Frame, Listener, Preset, Rules, Thread, Timing, Walker,
};

use super::live::{DEVICES, Live};
use super::stage::*;

/// Each character's clicks are three times the last one's, so that a sum can be taken apart.
const CLICK: f32 = 0.2 / 64.0;

#[derive(Clone, Copy, PartialEq)]
enum Calls {
    Send,
    /// Each packet has this many of the last events, which may be of other rules than the engine's.
    Play(usize),
    /// Standing frames this many ticks ahead of the events.
    PlayBesideFrames(u32),
    /// A prediction, and the server's word.
    Both,
}

struct Character {
    who: CharacterId,
    calls: Calls,
    rules: Rules,
    /// The state before each tick of this level.
    saved: Vec<Walker>,
    packet: VecDeque<Event>,
    /// Each step's level and time.
    decided: BTreeSet<(u32, i64)>,
}

impl Character {
    /// A rollback goes back by this many ticks, and never past the level's start at `first`.
    fn tick(
        &mut self,
        engine: &mut Engine,
        (level, first): (u32, usize),
        ticks_s: &[f64],
        rollback: usize,
    ) {
        let newest = ticks_s.len() - 1;
        // Going back by a second would be a restart.
        let recent = ticks_s.partition_point(|&time_s| time_s < ticks_s[newest] - 0.5);
        self.saved.truncate(newest.saturating_sub(rollback).max(recent).max(first) + 1);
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
                Calls::Play(_) => {}
            }
            for event in walker.advance(&self.rules, &frame).events() {
                let window = if let Calls::Play(window) = self.calls { window } else { 1 };
                let is_new = self.decided.insert((level, (event.time_s() * 1e6).round() as i64));
                if is_new || window == 1 {
                    self.packet.push_back(event.with_volume(0.2));
                    self.packet.drain(..self.packet.len().saturating_sub(window));
                }
                for &event in self.packet.iter().filter(|_| self.calls != Calls::Send) {
                    engine.play(self.who, event).unwrap();
                }
            }
            self.saved.push(walker);
        }
    }

    /// Back to before this tick. The engine's own walkers cannot be restored, and start afresh.
    fn go_back_to(&mut self, tick: usize) {
        self.saved.truncate(tick + 1);
        self.packet.clear();
        if matches!(self.calls, Calls::Send | Calls::Both) {
            self.saved[tick] = Walker::default();
        }
    }
}

/// Gives the steps that were decided, and those of them that were skipped.
fn play(seed: u64, stalls: bool) -> (usize, usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let timing = if random.u8(..4) == 0 { Timing::Immediate } else { Timing::Steady };
    let thread = if random.bool() { Thread::Audio } else { Thread::Game };
    let builder = Engine::builder()
        .timing(timing)
        .decide_on(thread)
        .queue_capacity(1 << 16)
        .max_characters(5);
    let mut live = Live::on(builder, random.choice(DEVICES).unwrap());
    live.engine.set_listener(Listener::at([0.0; 3]).facing([4.5e-23, 0.0, 0.0])).unwrap();
    let beside = Calls::PlayBesideFrames(random.choice([0, 1, 48, 3000]).unwrap());
    let small = Rules::preset(Preset::Natural).edit().leg_length_m(0.3).build().unwrap();
    let quick = Rules::default().edit().interval_ms(110.0).minimum_gap_ms(50.0).build().unwrap();
    let unlike = random.choice([Rules::default(), small, quick]).unwrap();
    let (window, says_so) = (random.choice([1, 1, 4]).unwrap(), random.bool());
    let mut characters: Vec<_> = [Calls::Send, Calls::Play(window), beside, Calls::Both]
        .into_iter()
        .zip([1.0, 3.0, 9.0, 27.0])
        .map(|(calls, height)| {
            let who = live.engine.add_character().unwrap();
            live.engine.set_local(who, true).unwrap();
            live.engine.set_gain(who, height / 64.0).unwrap();
            let rules =
                if calls == Calls::Play(window) { unlike.clone() } else { Rules::default() };
            let (packet, decided) = Default::default();
            Character { who, calls, rules, saved: vec![Walker::default()], packet, decided }
        })
        .collect();
    let (frame_s, rollback) =
        (1.0 / f64::from(random.u8(30..=144)), random.choice([0, 2, 8]).unwrap());
    let fixed_ticks = random.bool();
    let (mut wall_s, mut game_s, mut scale, mut level) = (0.0, 0.0, 1.0, (0, 0));
    let (mut ticks_s, mut paused_until_s, mut restarted_s) = (vec![0.0], 0.0, 0.0);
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
            // To the level's start, or to a checkpoint. If the game does not say so, it must go far back.
            4 | 5 if wall_s > restarted_s + 0.3 => {
                let least_back_s = if says_so { 0.0 } else { 1.7 + 0.4 * (window - 1) as f64 };
                let newest_s = ticks_s[ticks_s.len() - 1];
                let far_enough =
                    ticks_s.partition_point(|&time_s| time_s < newest_s - least_back_s);
                if far_enough <= level.1 {
                    continue;
                }
                let tick = if random.bool() { level.1 } else { random.usize(level.1..far_enough) };
                ticks_s.truncate(tick + 1);
                restarted_s = wall_s;
                (game_s, level) = (ticks_s[tick], (level.0 + 1, tick));
                characters.iter_mut().for_each(|it| it.go_back_to(tick));
                match says_so {
                    true => live.engine.restart().unwrap(),
                    false => [newest_s, game_s]
                        .into_iter()
                        .for_each(|time_s| live.engine.begin_tick(time_s, 0.0).unwrap()),
                }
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
