//! A host outside the crate can do all that ours do.

use footpace::bank::Variation;
use footpace::{
    Engine, EngineBuilder, Event, EventKind, Listener, OfflineEngine, Processor, SendError,
};

use super::stage::*;

fn builder() -> EngineBuilder {
    let bank = bank_of([sine(300.0, 0.3), sine(800.0, 0.2)]).with_variation(Variation::default());
    Engine::builder().bank(bank)
}

/// Two seconds of a runner off to one side, with one callback for each tick.
fn play(mut callback: impl FnMut(&mut Processor, u32, &mut [[f32; 2]])) -> Vec<[f32; 2]> {
    let (mut engine, mut processor) = builder().build().unwrap();
    let who = engine.add_character().unwrap();
    engine.set_listener(Listener::at([-1.0, 0.0, 1.0])).unwrap();
    let mut audio = vec![[f32::NAN; 2]; 120 * 800];
    for (tick, block) in (0..).zip(audio.chunks_mut(800)) {
        let time_s = f64::from(tick) / 60.0;
        engine.send(who, running(time_s).position([5.0 * time_s as f32, 0.0, 0.0])).unwrap();
        super::real_time::assert_no_heap(|| callback(&mut processor, tick, block));
    }
    assert_eq!(engine.events().count(), 5);
    assert!(audio.iter().any(|[left, right]| right.abs() > 1.5 * left.abs()));
    audio
}

fn planar(block: &mut [[f32; 2]], fill: impl FnOnce(&mut [f32], &mut [f32])) {
    let [mut left, mut right] = [[f32::NAN; 800]; 2];
    fill(&mut left[..block.len()], &mut right[..block.len()]);
    block.iter_mut().enumerate().for_each(|(index, frame)| *frame = [left[index], right[index]]);
}

#[test]
fn planar_buffers_get_the_same_samples() {
    let planar = play(|processor, _, block| {
        planar(block, |left, right| processor.fill_planar(left, right, RATE))
    });
    assert!(planar == play(|processor, _, block| processor.fill(block, RATE)));
}

#[test]
fn planar_buffers_of_odd_lengths_or_no_rate_are_left_with_no_stale_sample() {
    let (mut engine, mut processor) = levels().build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    let (mut left, mut right) = ([f32::NAN; 300], [f32::NAN; 130]);
    processor.fill_planar(&mut left, &mut right, RATE);
    assert!(right == [0.2; 130] && left[..130] == right && left[130..] == [0.0; 170]);
    processor.fill_planar(&mut left, &mut right, 0);
    assert!(left == [0.0; 300] && right == [0.0; 130]);
}

#[test]
fn pieces_of_any_length_and_layout_get_the_same_samples_and_a_pause_piles_nothing_up() {
    let in_pieces = |frames, is_planar| {
        play(|processor, tick, block| {
            processor.begin_callback();
            for piece in block.chunks_mut(frames) {
                match (tick, is_planar) {
                    (30..85, _) => piece.fill([0.0; 2]),
                    (_, true) => planar(piece, |l, r| processor.render_planar(l, r, RATE)),
                    (_, false) => processor.render(piece, RATE),
                }
            }
        })
    };
    let audio = in_pieces(800, false);
    assert!(audio == in_pieces(37, false) && audio == in_pieces(200, true));
    // The steps at 0.8 and 1.2 s passed unheard, and the next is at 1.6 s.
    let resumed = 30 * 800 + onsets(&audio[30 * 800..])[0].0;
    assert_near(resumed as f64 / f64::from(RATE), 1.62, 0.02);
}

fn clip_of(mut offline: OfflineEngine, frames: usize) -> Vec<[f32; 2]> {
    let pre_roll = -offline.next_frame() as usize;
    let mut audio = vec![[f32::NAN; 2]; pre_roll + frames];
    offline.fill(&mut audio);
    assert!(offline.is_idle());
    audio.split_off(pre_roll)
}

#[cfg(feature = "offline")]
#[test]
fn an_offline_engine_renders_what_a_capture_does() {
    use footpace::offline::{Capture, SampleFormat};

    let mut wav = std::io::Cursor::new(Vec::new());
    let settings = Capture::builder().format(SampleFormat::Float32).from_s(0.5);
    let mut capture = settings.listening_character(9).start(builder(), &mut wav).unwrap();
    let mut offline = OfflineEngine::new(builder().max_characters(1), RATE).unwrap();
    let player = offline.character(9);
    offline.engine().set_local(player, true).unwrap();
    for (tick, number) in (0..100).flat_map(|tick| [(tick, 9), (tick, 4)]) {
        let time_s = f64::from(tick) / 50.0;
        let position = [5.0 * time_s as f32, 0.0, number as f32];
        let frame = running(time_s).position(position).yaw_degrees(tick as f32);
        capture.send(number, frame).unwrap();
        if number == 9 {
            let from_s = if tick == 0 { f64::NEG_INFINITY } else { time_s - 0.5 };
            let listener = Listener::at(position).yaw_degrees(tick as f32);
            offline.set_listener_from(from_s, listener).unwrap();
        }
        offline.send(number, frame, -0.5).unwrap();
    }
    assert_eq!(capture.finish().unwrap().events(), 10);
    wav.set_position(0);
    let captured: Vec<f32> = hound::WavReader::new(wav).unwrap().samples().flatten().collect();
    assert!(captured[2] != 0.0 && clip_of(offline, captured.len() / 2).as_flattened() == captured);
}

#[test]
fn an_offline_engine_plays_events_at_their_own_times() {
    let mut offline = OfflineEngine::new(clicks(), RATE).unwrap();
    let who = offline.character(3);
    for time_s in [0.5, 2.0] {
        offline.engine().play(who, Event::new(time_s, EventKind::Jump).with_volume(0.5)).unwrap();
    }
    assert_eq!(onsets(&clip_of(offline, 100_000)), [(24_000, 0.5), (96_000, 0.5)]);
}

#[test]
fn an_offline_engine_names_bad_input() {
    let refusal = OfflineEngine::new(clicks(), 0).unwrap_err();
    assert!(refusal.to_string().contains("sample_rate_hz"));
    let mut offline = OfflineEngine::new(clicks(), RATE).unwrap();
    assert_eq!(offline.send(0, running(0.0), f64::NAN), Err(SendError::OutOfRange("the offset")));
    assert!(offline.set_listener_from(f64::NAN, Listener::at([0.0; 3])).is_err());
    let who = offline.character(0);
    offline.engine().remove_character(who);
    assert_eq!(offline.send(0, running(0.0), 0.0), Err(SendError::UnknownCharacter));
}
