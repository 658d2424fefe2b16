//! A bank for each character.

use footpace::EventKind::{self, *};
use footpace::bank::{Bank, TakeLabel};
use footpace::{Engine, SendError, Surface};

use super::real_time::assert_no_heap;
use super::stage::*;

const ICE: Surface = Surface::named("ice");

fn on(surface: Surface, kind: EventKind) -> TakeLabel {
    TakeLabel::new(surface).with_kind(kind)
}

fn boots() -> Bank {
    exact(clicks_for(&[
        (on(Surface::CONCRETE, Step), 0.1),
        (on(Surface::WOOD, Step), 0.2),
        (on(Surface::WOOD, Landing), 0.3),
        (on(Surface::METAL, Step), 0.4),
    ]))
}

#[test]
fn the_engines_bank_plays_only_what_a_set_lacks() {
    let wood = || clicks_for(&[(on(Surface::WOOD, Step), 0.9)]);
    let anywhere = || clicks_for(&[(TakeLabel::any_surface(), 0.9)]);
    let cases = [
        (wood(), Step, Surface::WOOD, 0.9),
        (wood(), Late, Surface::WOOD, 0.9),
        (wood(), Step, Surface::METAL, 0.4),
        (wood(), Landing, Surface::WOOD, 0.3),
        (wood(), Impact, Surface::WOOD, 0.3),
        (wood().parent(Surface::METAL, Surface::WOOD), Step, Surface::METAL, 0.9),
        (anywhere(), Step, Surface::METAL, 0.9),
        (anywhere(), Landing, Surface::WOOD, 0.3),
        // Neither has these.
        (wood(), Jump, Surface::WOOD, 0.9),
        (wood(), Step, ICE, 0.9),
        // A set that names its default surface is whole.
        (wood().default_surface(Surface::WOOD), Step, Surface::METAL, 0.9),
        (wood().default_surface(Surface::WOOD), Landing, Surface::WOOD, 0.9),
        // A landing is no stand-in for a step.
        (clicks_for(&[(on(Surface::WOOD, Landing), 0.9)]), Step, Surface::WOOD, 0.2),
        (clicks_for(&[(on(Surface::WOOD, Landing), 0.9)]), Step, ICE, 0.1),
    ];
    for (case, (set, kind, surface, height)) in cases.into_iter().enumerate() {
        let heard = Solo::new(boots()).wearing(&exact(set)).clicks(kind, surface);
        assert_eq!(heard, [(0, height)], "case {case}");
    }
}

#[test]
fn a_bank_says_what_stands_in() {
    let bank = exact(clicks_for(&[(on(Surface::WOOD, Step), 1.0)]).parent(ICE, Surface::WOOD));
    let asked = [Surface::WOOD, ICE, Surface::SNOW];
    assert_eq!(asked.map(|it| bank.stand_in_for(it)), [None, None, Some(Surface::WOOD)]);
    assert_eq!(asked.map(|it| bank.borrows(it)), [false, false, true]);
}

#[test]
fn a_change_of_set_takes_effect_in_order_and_leaves_ringing_steps_alone() {
    let (mut engine, mut processor) = levels().build().unwrap();
    let who = step_at(&mut engine, [0.0; 3]);
    engine.set_character_bank(who, Some(&bank_of([vec![0.5; 96_000]]))).unwrap();
    let mut level_after = |engine: &mut Engine, time_s| {
        engine.send(who, running(time_s)).unwrap();
        render(&mut processor, 12_000).last().unwrap()[0]
    };
    assert_near(level_after(&mut engine, 0.2), 0.2, 1e-6);
    assert_near(level_after(&mut engine, 0.4), 0.3, 1e-6);
    engine.set_character_bank(who, None).unwrap();
    assert_near(level_after(&mut engine, 0.6), 0.3, 1e-6);
    assert_near(level_after(&mut engine, 0.8), 0.5, 1e-6);
}

#[test]
fn a_set_goes_with_its_character_and_is_freed_on_the_games_thread() {
    let (mut engine, mut processor) = clicks().build().unwrap();
    let who = engine.add_character().unwrap();
    engine.set_character_bank(who, Some(&bank_of([vec![0.5; 48_000]]))).unwrap();
    render(&mut processor, 128);
    engine.remove_character(who);
    assert_eq!(engine.set_character_bank(who, None), Err(SendError::UnknownCharacter));
    assert_no_heap(|| processor.fill(&mut [[0.0; 2]; 128], RATE));
    let freed = -allocation_counter::measure(|| engine.events().for_each(drop)).bytes_current;
    assert!(freed > 4 * 48_000, "{freed}");
    step_at(&mut engine, [0.0; 3]);
    assert_eq!(onsets(&render(&mut processor, 4800)).len(), 1);
}

#[test]
fn ten_thousand_characters_share_five_sets() {
    let (mut engine, mut processor) = clicks().max_characters(10_000).build().unwrap();
    let sets = [0.1, 0.2, 0.3, 0.4, 0.5].map(|height| bank_of([vec![height; 48_000]]));
    let crowd: Vec<_> = (0..10_000).map(|_| engine.add_character().unwrap()).collect();
    let counts = allocation_counter::measure(|| {
        for (&who, set) in crowd.iter().zip(sets.iter().cycle()) {
            engine.set_character_bank(who, Some(&set.clone())).unwrap();
        }
        (0..10).for_each(|_| processor.fill(&mut [[0.0; 2]; 128], RATE));
    });
    assert!(counts.bytes_total < 1024, "{counts:?}");
}
