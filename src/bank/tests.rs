//! The fallback order, through the look-up that the audio thread uses.

use super::{Bank, BankBuilder, TakeLabel, Variation};
use crate::EventKind::{self, Impact, Jump, Landing, Late, Step};
use crate::Foot::{self, Left, Right};
use crate::Gait::{self, Crouch, Run, Sprint, Walk};
use crate::{Event, Surface};

const WOOD: TakeLabel = TakeLabel::new(Surface::WOOD);
const DIRT: TakeLabel = TakeLabel::new(Surface::DIRT);
const CONCRETE: TakeLabel = TakeLabel::new(Surface::CONCRETE);

fn builder(labels: &[TakeLabel]) -> BankBuilder {
    labels.iter().fold(Bank::builder(), |builder, &label| builder.samples(label, &[1.0], 1_000))
}

fn in_order(builder: BankBuilder) -> Bank {
    builder.build().unwrap().with_variation(Variation::NONE)
}

fn event(surface: Surface, kind: EventKind, gait: Gait, foot: Foot) -> Event {
    Event::new(0.0, kind).with_surface(surface).with_gait(gait).with_foot(foot)
}

/// Takes away the best label each time, and expects the next to play.
fn assert_order(event: Event, order: &[TakeLabel]) {
    for best in 0..order.len() {
        let labels: Vec<_> = order[best..].iter().rev().copied().collect();
        let bank = in_order(builder(&labels));
        assert_eq!(bank.takes_for(&event).takes, [labels.len() as u32 - 1], "{}", order[best]);
    }
}

#[test]
fn an_impact_falls_back_to_a_landing_a_sprint_and_a_step() {
    let order = [WOOD.with_kind(Impact), WOOD.with_kind(Landing), WOOD.with_gait(Sprint), WOOD];
    assert_order(event(Surface::WOOD, Impact, Crouch, Left), &order);
    assert_order(event(Surface::WOOD, Landing, Crouch, Left), &order[1..]);
}

#[test]
fn a_jump_and_a_late_step_fall_back_to_a_step_at_their_gait() {
    for kind in [Jump, Late] {
        let order = [WOOD.with_kind(kind), WOOD.with_gait(Walk), WOOD, WOOD.with_kind(Landing)];
        assert_order(event(Surface::WOOD, kind, Walk, Left), &order);
    }
}

#[test]
fn each_gait_falls_back_to_the_nearest() {
    let [crouch, walk, run, sprint] = [Crouch, Walk, Run, Sprint].map(|gait| WOOD.with_gait(gait));
    let step = |gait| event(Surface::WOOD, Step, gait, Left);
    assert_order(step(Crouch), &[crouch, walk, WOOD, run, sprint]);
    assert_order(step(Walk), &[walk, WOOD, run, crouch, sprint]);
    assert_order(step(Run), &[run, WOOD, walk, sprint, crouch]);
    assert_order(step(Sprint), &[sprint, run, WOOD, walk, crouch]);
}

#[test]
fn a_foot_falls_back_to_either_and_then_the_other_before_the_gait_gives_way() {
    let run = WOOD.with_gait(Run);
    let order = [run.with_foot(Right), run, run.with_foot(Left), WOOD.with_foot(Right)];
    assert_order(event(Surface::WOOD, Step, Run, Right), &order);
}

#[test]
fn a_surface_falls_back_through_its_parents_to_the_default() {
    let scree = Surface::named("scree");
    let with_parents = builder(&[WOOD, DIRT, CONCRETE])
        .parent(scree, Surface::GRAVEL)
        .parent(Surface::GRAVEL, Surface::DIRT)
        .parent(Surface::WOOD, Surface::DIRT);
    let bank = in_order(with_parents);
    let takes = |surface| bank.takes_for(&event(surface, Step, Run, Left)).takes;
    assert_eq!(takes(Surface::WOOD), [0]);
    assert_eq!(takes(Surface::GRAVEL), [1]);
    assert_eq!(takes(scree), [1]);
    assert_eq!(takes(Surface::named("cheese")), [2]);
}

#[test]
fn a_landing_stays_on_its_surface_but_a_step_leaves_one_that_has_only_landings() {
    let bank =
        in_order(builder(&[WOOD, DIRT.with_kind(Landing), CONCRETE, CONCRETE.with_kind(Landing)]));
    assert_eq!(bank.takes_for(&event(Surface::WOOD, Landing, Run, Left)).takes, [0]);
    assert_eq!(bank.takes_for(&event(Surface::DIRT, Step, Run, Left)).takes, [2]);
}

#[test]
fn any_one_take_answers_every_event() {
    let kinds = [Step, Late, Landing, Impact, Jump];
    for only in kinds.map(|kind| WOOD.with_kind(kind).with_gait(Crouch).with_foot(Left)) {
        let bank = builder(&[only]).build().unwrap();
        for (kind, gait) in kinds.iter().flat_map(|&k| [Crouch, Walk, Run, Sprint].map(|g| (k, g)))
        {
            assert_eq!(bank.takes_for(&event(Surface::SNOW, kind, gait, Right)).takes, [0]);
        }
    }
}

#[test]
fn a_lone_step_shares_the_next_gaits_takes_while_shuffled() {
    let mut labels = vec![WOOD.with_gait(Sprint), WOOD, WOOD];
    let sprint = event(Surface::WOOD, Step, Sprint, Left);
    assert_eq!(builder(&labels).build().unwrap().takes_for(&sprint).takes, [0, 1, 2]);
    assert_eq!(in_order(builder(&labels)).takes_for(&sprint).takes, [0]);
    labels.resize(257, WOOD);
    assert_eq!(builder(&labels).build().unwrap().takes_for(&sprint).takes.len(), 256);
}

#[test]
fn one_take_for_each_foot_already_alternates() {
    let run = WOOD.with_gait(Run);
    let bank = builder(&[run.with_foot(Left), run.with_foot(Right), WOOD]).build().unwrap();
    assert_eq!(bank.takes_for(&event(Surface::WOOD, Step, Run, Left)).takes, [0]);
    assert_eq!(bank.takes_for(&event(Surface::WOOD, Step, Run, Right)).takes, [1]);
}

#[test]
fn events_that_share_takes_share_a_set() {
    let bank = builder(&[WOOD, WOOD, DIRT, DIRT]).default_surface(Surface::WOOD).build().unwrap();
    let id = |surface, kind, foot| bank.takes_for(&event(surface, kind, Run, foot)).id;
    assert_eq!(id(Surface::WOOD, Step, Left), id(Surface::SNOW, Landing, Right));
    assert_ne!(id(Surface::WOOD, Step, Left), id(Surface::DIRT, Step, Left));
}

#[test]
fn the_longest_take_is_measured_at_its_own_rate() {
    let both = Bank::builder().samples(WOOD, &[1.0; 500], 1_000).samples(WOOD, &[1.0; 800], 8_000);
    let bank = both.build().unwrap();
    assert_eq!(bank.longest_take_s(), 0.5);
    assert!(bank.take(1).is_some() && bank.take(2).is_none());
}
