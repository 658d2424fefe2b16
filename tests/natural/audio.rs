//! What is heard, as a game plays.

use footpace::bank::{Bank, TakeLabel, Variation};
use footpace::{Engine, Event, EventKind, Foot, Frame, Listener, Rules, Surface, Timing, Walker};

use super::*;
use crate::support::feed::events;
use crate::support::largest;

const RATE: f64 = 48_000.0;

fn clicks(takes: &[(TakeLabel, f32)]) -> Bank {
    let add = |bank: footpace::bank::BankBuilder, &(label, height): &(_, f32)| {
        bank.samples(label, &[height], 48_000)
    };
    takes.iter().fold(Bank::builder(), add).build().unwrap().with_variation(Variation::NONE)
}

fn one_click() -> Bank {
    clicks(&[(TakeLabel::new(Surface::CONCRETE), 1.0)])
}

/// Calls `tick` as each frame's time comes, and gives the time and the height of each click.
fn live(
    builder: footpace::EngineBuilder,
    frames: &[Frame],
    mut tick: impl FnMut(&mut Engine, footpace::CharacterId, Frame),
) -> Vec<(f64, f32)> {
    let (mut engine, mut processor) = builder.limiter(false).build().unwrap();
    let (who, mut waiting) = (engine.add_character().unwrap(), frames.iter().peekable());
    let mut audio = vec![[0.0; 2]; ((frames.last().unwrap().get_time_s() + 1.0) * RATE) as usize];
    for (index, block) in audio.chunks_mut(128).enumerate() {
        while let Some(frame) = waiting.next_if(|it| it.get_time_s() <= (index * 128) as f64 / RATE)
        {
            tick(&mut engine, who, *frame);
        }
        let heap = allocation_counter::measure(|| processor.fill(block, 48_000));
        assert_eq!((heap.count_total, heap.count_current), (0, 0));
    }
    let clicks = audio.iter().enumerate().filter(|(_, frame)| frame[0] != 0.0);
    clicks.map(|(index, frame)| (index as f64 / RATE, frame[0])).collect()
}

fn sent(rules: &Rules, timing: Timing, frames: &[Frame]) -> Vec<(f64, f32)> {
    let builder = Engine::builder().bank(one_click()).rules(rules.clone()).timing(timing);
    live(builder, frames, |engine, who, frame| engine.send(who, frame).unwrap())
}

fn assert_all_sound(clicks: &[(f64, f32)], events: &[Event]) {
    let heard: f32 = clicks.iter().map(|click| click.1).sum();
    let decided: f32 = events.iter().map(Event::volume).sum();
    assert!(events.len() > 5 && (heard - decided).abs() < 1e-3, "{heard} of {decided}");
}

#[test]
fn the_rhythm_is_heard_at_any_frame_rate() {
    for hz in [4.0, 10.0, 60.0, 240.0] {
        let run = frames(hz, 10.0, |frame, _| at_speed(frame, 5.0));
        let clicks = sent(&natural(), Timing::Steady, &run);
        assert_all_sound(&clicks, &events(&natural(), run));
        let errors_s = clicks.windows(2).map(|pair| (pair[1].0 - pair[0].0 - 60.0 / 190.0).abs());
        let worst_s = largest(errors_s);
        assert!(worst_s < 0.003, "{worst_s} s at {hz} Hz");
    }
}

#[test]
fn all_four_feet_sound_whatever_the_minimum_gap_and_once_through_play() {
    let horse = natural_with(|rules| rules.legs(4).leg_length_m(1.4).minimum_gap_ms(500.0));
    let run = frames(60.0, 9.0, |frame, t| at_speed(frame, [1.6, 4.0, 10.0][t as usize / 3]));
    let decided = events(&horse, run.clone());
    for timing in [Timing::Steady, Timing::Immediate] {
        assert_all_sound(&sent(&horse, timing, &run), &decided);
    }
    // A client with the default rules gets each event twice.
    let mut walker = Walker::default();
    let played = live(Engine::builder().bank(one_click()), &run, |engine, who, frame| {
        for event in walker.advance(&horse, &frame).events().flat_map(|event| [event; 2]) {
            engine.play(who, event).unwrap();
        }
    });
    assert_all_sound(&played, &decided);
}

#[test]
fn plants_by_themselves_sound_through_the_engine() {
    let plant = |index: u8| {
        Frame::new(0.15 * f64::from(index % 20))
            .plant([Foot::Left, Foot::Right][usize::from(index % 2)])
    };
    let plants: Vec<_> = (0..20).map(plant).collect();
    assert_all_sound(
        &sent(&natural(), Timing::Steady, &plants),
        &events(&natural(), plants.clone()),
    );
    assert_eq!(events(&natural(), plants).len(), 20);
}

#[test]
fn a_scuff_a_stroke_and_a_hoof_have_their_own_takes_or_fitting_ones() {
    let [wood, wade] = [Surface::WOOD, Surface::WADE].map(TakeLabel::new);
    let plain =
        [(wood.with_foot(Foot::Left), 0.1), (wood.with_foot(Foot::Right), 0.2), (wade, 0.3)];
    let own = [
        (wood.with_kind(EventKind::Scuff), 0.4),
        (wade.with_kind(EventKind::Stroke), 0.5),
        (wood.with_foot(Foot::LeftHind), 0.6),
    ];
    let on_wood = |kind| Event::new(0.0, kind).with_surface(Surface::WOOD);
    let events = [
        on_wood(EventKind::Scuff),
        Event::new(0.0, EventKind::Stroke).with_surface(Surface::WADE),
        on_wood(EventKind::Step).with_foot(Foot::LeftHind),
    ];
    let heights = |bank: Bank| {
        events.map(|event| {
            let play = |engine: &mut Engine, who, _| engine.play(who, event).unwrap();
            live(Engine::builder().bank(bank.clone()), &[Frame::new(0.0)], play)[0].1
        })
    };
    assert_eq!(heights(clicks(&plain)), [0.2, 0.3, 0.1]);
    assert_eq!(heights(clicks(&[plain, own].concat())), [0.4, 0.5, 0.6]);
    assert_eq!(heights(clicks(&own[2..])), [0.6; 3]);
}

#[test]
fn the_player_hears_as_far_as_the_earshot_whatever_guards_do() {
    let walk =
        frames(60.0, 0.4, |frame, t| at_speed(frame, 2.0).position([2.0 * t as f32, 0.0, 0.0]));
    let is_heard = |rules: Rules, from_m: f32| {
        let clicks =
            live(Engine::builder().bank(one_click()).rules(rules), &walk, |engine, who, frame| {
                engine.set_listener(Listener::at([0.0, 0.0, from_m])).unwrap();
                engine.send(who, frame).unwrap();
            });
        !clicks.is_empty()
    };
    assert!((events(&natural(), walk.clone())[0].hearing_radius() - 12.0).abs() < 1e-3);
    assert!(is_heard(natural(), 29.0) && !is_heard(natural(), 31.0));
    assert!(is_heard(natural_with(|rules| rules.hearing_radius_m(1.0)), 29.0));
    assert!(!is_heard(natural_with(|rules| rules.earshot_m(0.0)), 13.0));
}

#[test]
fn a_small_body_is_faint_and_carries_further_than_guards_hear_it() {
    let height = |leg_length_m: f32, from_m: f32, is_local| {
        let rules = natural_with(|rules| rules.leg_length_m(leg_length_m));
        let speed = 1.4 * f64::from(leg_length_m / 0.9).sqrt();
        let walk =
            frames(60.0, 0.4, |it, t| at_speed(it, speed).position([(speed * t) as f32, 0.0, 0.0]));
        let radius_m = events(&rules, walk.clone())[0].hearing_radius();
        assert!((radius_m - 10.2 * leg_length_m / 0.9).abs() < 1e-3);
        let clicks =
            live(Engine::builder().bank(one_click()).rules(rules), &walk, |engine, who, frame| {
                engine.set_listener(Listener::at([0.0, 0.0, from_m])).unwrap();
                engine.set_local(who, is_local).unwrap();
                engine.send(who, frame).unwrap();
            });
        clicks.first().map_or(0.0, |click| click.1)
    };
    for from_m in [1.0, 4.0, 9.0] {
        let [mouse, cat, person] = [0.04, 0.25, 0.9].map(|leg| height(leg, from_m, false));
        assert!(
            0.1 * person < mouse && mouse < cat && cat < 0.7 * person,
            "{mouse} {cat} {person}"
        );
    }
    assert_eq!(height(0.04, 13.0, false), 0.0);
    assert!((height(0.04, 1.0, true) - height(0.9, 1.0, true)).abs() < 1e-4);
}

#[test]
fn a_ladder_with_a_name_of_its_own_plays_its_takes_or_any_ladders() {
    let [own, other] = ["ladder_wood", "ladder_rope"].map(Surface::named);
    let bank =
        clicks(&[Surface::CONCRETE, Surface::LADDER, own].map(|it| (TakeLabel::new(it), 1.0)));
    let takes = |surface| {
        bank.choices(&Event::new(0.0, EventKind::Step).with_surface(surface)).collect::<Vec<_>>()
    };
    assert_eq!([own, other].map(takes), [[2], [1]]);
}
