//! Feet that stop being animated: speed takes over, and hands back.

use footpace::Trigger;

use super::*;

#[derive(Clone, Copy, Debug)]
enum Freeze {
    /// The last pose goes along with the body.
    Rigid,
    /// The feet stay where they last were in the world.
    LeftBehind,
    NotSent,
}

fn frames(stride: Stride, freeze: Freeze, span_s: Range<f64>) -> impl Iterator<Item = Frame> {
    times(60.0, 10.0).map(move |t| {
        let (body, from_s) = (stride.body(t), span_s.start);
        match freeze {
            _ if !span_s.contains(&t) => stride.frame(t),
            Freeze::Rigid => posed(t, body, stride.pose(t, from_s)),
            Freeze::LeftBehind => {
                let stale = stride.frame(from_s);
                let put = |it: Frame, foot| it.foot(foot, stale.get_foot(foot).unwrap());
                [Foot::Left, Foot::Right].into_iter().fold(posed(t, body, []), put)
            }
            Freeze::NotSent => posed(t, body, []),
        }
    })
}

#[test]
fn there_is_no_double_and_no_hole_wherever_in_a_stride_it_happens() {
    let by_plant = Rules::default().edit().trigger(Trigger::Plant).build().unwrap();
    let shooters_run = Stride { cycle_s: 0.8, ..Stride::RUN };
    let gaits = [(Stride::WALK, natural()), (Stride::RUN, natural()), (shooters_run, by_plant)];
    let random = &mut fastrand::Rng::with_seed(1);
    let case = |index: usize| {
        let freeze = [Freeze::Rigid, Freeze::LeftBehind, Freeze::NotSent][index / 3 % 3];
        (index % 3, freeze, 2.0 + random.f64()..4.0 + 2.0 * random.f64(), random.f64() - 0.5)
    };
    for_all((0..450).map(case), |(gait, freeze, span_s, turning)| {
        let (stride, rules) = (Stride { turning: *turning, ..gaits[*gait].0 }, &gaits[*gait].1);
        let heard = events(rules, frames(stride, *freeze, span_s.clone()));
        let steps = gaps_s(&heard[1..]).into_iter().map(|gap_s| gap_s / (stride.cycle_s / 2.0));
        // A walker's foot that stops dead in the world may seem to have come down.
        let least = if matches!(freeze, Freeze::LeftBehind) { 0.35 } else { 0.5 };
        require(steps.clone().all(|it| (least..1.7).contains(&it)), steps.collect::<Vec<_>>())?;
        Score::of(&heard, &stride.contacts(10.0), span_s.end + 1.2..9.8).is_whole()
    });
}

#[test]
fn feet_that_are_never_animated_step_as_no_feet_do() {
    let stride = Stride { turning: 0.7, ..Stride::WALK };
    let [with, without] = [Freeze::Rigid, Freeze::NotSent]
        .map(|it| events(&natural(), frames(stride, it, 0.0..11.0)));
    assert_eq!(with.len(), without.len());
    assert!(
        with.len() > 15
            && with[3..]
                .iter()
                .zip(&without[3..])
                .all(|(a, b)| (a.time_s() - b.time_s()).abs() < 0.06)
    );
    // The feet may be anywhere, so the steps are at the body.
    assert!(with.iter().all(|it| it.position().unwrap()[1] == 0.0));
}

#[test]
fn each_change_has_its_reason() {
    let mut told = reasons(&natural(), frames(Stride::WALK, Freeze::Rigid, 3.0..6.0));
    told.retain(|it| *it != Reason::AlreadyStepped);
    told.dedup();
    use Reason::{FeetMoving, FeetStill, FootDown};
    assert_eq!(told, [FootDown, FeetStill, Reason::Stride, FeetMoving, FootDown]);
}

#[test]
fn an_animation_that_starts_a_little_late_still_times_the_first_step() {
    let stride = Stride::WALK;
    let frames = times(60.0, 4.0)
        .map(|t| posed(t, stride.body((t - 1.0).max(0.0)), stride.pose(t, (t - 1.15).max(0.0))));
    let told = reasons(&natural(), frames);
    assert!(told.len() >= 5 && told.iter().all(|it| *it == Reason::FootDown), "{told:?}");
}
