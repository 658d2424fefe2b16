//! Through kira's real renderer.

use std::time::Duration;

use footpace::{CharacterId, Engine, EngineBuilder, SendError, Timing};
use kira::backend::Renderer;
use kira::effect::panning_control::PanningControlBuilder;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, Panning, Tween};

use super::stage::*;
use crate::support::kira_backend;

const AT_ONCE: Tween = Tween {
    start_time: kira::StartTime::Immediate,
    duration: Duration::ZERO,
    easing: kira::Easing::Linear,
};

struct Game {
    engine: Engine,
    player: CharacterId,
    track: TrackHandle,
    renderer: Renderer,
    _manager: AudioManager<kira_backend::Manual>,
    tick: u32,
}

impl Game {
    fn new(builder: EngineBuilder, track: TrackBuilder, as_effect: bool) -> Self {
        let (mut manager, renderer) = kira_backend::start(RATE);
        let (mut engine, processor) = builder.build().unwrap();
        let track = if as_effect {
            manager.add_sub_track(track.with_effect(processor)).unwrap()
        } else {
            let mut track = manager.add_sub_track(track).unwrap();
            track.play(processor).unwrap();
            track
        };
        Self {
            player: engine.add_character().unwrap(),
            engine,
            track,
            renderer,
            _manager: manager,
            tick: 0,
        }
    }

    /// One callback of `frames` for each game frame.
    fn run(&mut self, ticks: usize, frames: usize) -> Vec<[f32; 2]> {
        let mut audio = vec![[f32::NAN; 2]; ticks * frames];
        for block in audio.chunks_mut(frames) {
            self.engine.send(self.player, running(f64::from(self.tick) / 60.0)).unwrap();
            self.tick += 1;
            kira_backend::render(&mut self.renderer, block);
        }
        audio
    }
}

fn spacings(audio: &[[f32; 2]]) -> Vec<usize> {
    onsets(audio).windows(2).map(|pair| pair[1].0 - pair[0].0).collect()
}

#[test]
fn steps_fall_on_their_exact_samples_and_not_on_kiras_chunks() {
    for as_effect in [false, true] {
        let rules = footpace::Rules::default().edit().interval_ms(403.0).build().unwrap();
        let audio = Game::new(clicks().rules(rules), TrackBuilder::new(), as_effect).run(120, 800);
        assert_eq!(spacings(&audio), [19_344; 4]);
        assert_eq!(onsets(&audio)[0].1, 0.2);
    }
}

#[test]
fn the_tracks_volume_and_effects_apply() {
    let track = TrackBuilder::new()
        .volume(Decibels(-20.0))
        .with_effect(PanningControlBuilder(Panning::LEFT.into()));
    let [left, right] = Game::new(levels(), track, false).run(1, 800)[400];
    assert_near(left, 0.02 * 2_f64.sqrt(), 1e-4);
    assert_near(right, 0.0, 1e-6);
}

#[test]
fn as_an_effect_it_adds_to_what_the_track_plays() {
    let mut game = Game::new(levels(), TrackBuilder::new(), true);
    game.track.play(kira_backend::sound(&[0.5; 2000], RATE)).unwrap();
    assert_near(game.run(1, 800)[400][0], 0.7, 1e-4);
}

#[test]
fn on_a_paused_track_the_rules_run_and_nothing_piles_up() {
    for (timing, as_effect) in
        [(Timing::Steady, false), (Timing::Immediate, false), (Timing::Steady, true)]
    {
        let mut game = Game::new(clicks().timing(timing), TrackBuilder::new(), as_effect);
        assert_eq!(onsets(&game.run(60, 800)).len(), 3);
        game.track.pause(AT_ONCE);
        assert_eq!(onsets(&game.run(600, 800)), []);
        assert_eq!((game.engine.events().count(), game.engine.stats().refused_frames()), (28, 0));
        game.track.resume(AT_ONCE);
        let audio = game.run(120, 800);
        assert_eq!(spacings(&audio), [19_200; 4]);
        // The next step is due 0.2 s on.
        assert!((9600..10_500).contains(&onsets(&audio)[0].0));
    }
}

#[test]
fn a_new_sample_rate_keeps_the_rhythm() {
    let mut game = Game::new(clicks(), TrackBuilder::new(), false);
    game.run(60, 800);
    game.renderer.on_change_sample_rate(96_000);
    let audio = game.run(120, 1600);
    let peaks: Vec<_> = onsets(&audio).into_iter().filter(|onset| onset.1 == 0.2).collect();
    assert_eq!(peaks.windows(2).map(|pair| pair[1].0 - pair[0].0).collect::<Vec<_>>(), [38_400; 4]);
}

#[test]
fn kira_lets_the_sound_go_once_the_handle_is_dropped_and_the_tail_has_rung() {
    let mut game = Game::new(levels(), TrackBuilder::new(), false);
    game.run(1, 800);
    drop(game.engine);
    let mut audio = vec![[0.0; 2]; 60_000];
    audio.chunks_mut(800).for_each(|block| kira_backend::render(&mut game.renderer, block));
    assert_eq!((onsets(&audio).len(), game.track.num_sounds()), (47_200, 0));
}

#[test]
fn the_game_learns_that_its_audio_is_gone() {
    let Game { mut engine, player, track, renderer, _manager, .. } =
        Game::new(clicks(), TrackBuilder::new(), false);
    drop((track, renderer, _manager));
    assert_eq!(engine.send(player, running(0.0)), Err(SendError::Closed));
}

#[test]
fn kiras_audio_thread_never_allocates_or_frees() {
    super::real_time::storm(Timing::Steady, |processor| {
        let (mut manager, mut renderer) = kira_backend::start(RATE);
        let mut track = manager.add_sub_track(TrackBuilder::new()).unwrap();
        track.play(processor).unwrap();
        Box::new(move |tick| {
            match tick {
                200 => track.pause(AT_ONCE),
                300 => track.resume(AT_ONCE),
                _ => assert_eq!(manager.num_sub_tracks(), 1),
            }
            kira_backend::render(&mut renderer, &mut [[0.0; 2]; 720]);
            assert!(tick < 799 || track.num_sounds() == 0);
        })
    });
}
