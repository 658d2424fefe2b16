//! What an audition plays, and in what order.

use std::collections::{BTreeMap, BTreeSet};

use footpace::bank::{Bank, Condition, Layer, ListedTake, TakeLabel, Variation};
use footpace::{Event, EventKind, Foot, Gait, Surface};

/// Enough to hear the rhythm, and whether the takes differ.
const LEAST_STEPS: usize = 4;
const TWO_FEET: &[Foot] = &[Foot::Right, Foot::Left];
const FOUR_FEET: &[Foot] = &[Foot::LeftHind, Foot::LeftFore, Foot::RightHind, Foot::RightFore];

/// A few events in a row.
pub struct Passage {
    pub title: String,
    pub bank: Bank,
    /// `None` lets each sound ring out.
    pub interval_s: Option<f64>,
    /// Each with the name of the take that it plays. Their times are not set yet.
    pub events: Vec<(Event, String)>,
}

struct Programme<'a> {
    /// Not shuffled, so that it is known which take an event plays.
    bank: Bank,
    takes: &'a [ListedTake<'a>],
    is_heard: Vec<bool>,
    passages: Vec<Passage>,
}

pub fn of(bank: &Bank, takes: &[ListedTake]) -> anyhow::Result<Vec<Passage>> {
    let bank = bank.clone().with_variation(bank.variation().with_shuffle(false));
    let is_heard = vec![false; takes.len()];
    let mut programme = Programme { bank: bank.clone(), takes, is_heard, passages: Vec::new() };
    for surface in bank.takes().map(|(label, ..)| label.surface()).collect::<BTreeSet<_>>() {
        programme.add_surface(surface);
    }
    programme.add_unheard(&bank, None)?;
    for layer in bank.layers() {
        programme.add_layer(layer)?;
        programme.add_unheard(&layer.takes(), Some(layer.name()))?;
    }
    Ok(programme.passages)
}

impl Programme<'_> {
    /// Steps at each gait, then each other kind, at every gait that has takes of its own.
    fn add_surface(&mut self, surface: Surface) {
        let kinds =
            EventKind::ALL.iter().filter(|&&k| k != EventKind::Stroke || surface == Surface::WADE);
        for &kind in kinds {
            for feet in [TWO_FEET, FOUR_FEET] {
                // A run first, so that a lone landing or jump is heard at its plainest.
                let first = (kind != EventKind::Step).then_some(Gait::Run);
                for (index, gait) in first.into_iter().chain(Gait::ALL.iter().copied()).enumerate()
                {
                    let least = match kind {
                        _ if feet == FOUR_FEET => 0,
                        EventKind::Step => LEAST_STEPS,
                        _ => usize::from(index == 0),
                    };
                    let event = Event::new(0.0, kind).with_surface(surface).with_gait(gait);
                    let passage = self.passage(event, feet, least);
                    self.passages.extend((!passage.events.is_empty()).then_some(passage));
                }
            }
        }
    }

    /// At least so many events, and more until every take that they choose among has been heard.
    fn passage(&mut self, event: Event, feet: &[Foot], least: usize) -> Passage {
        let set_of = |&foot| self.bank.choices(&event.with_foot(foot)).collect::<Vec<_>>();
        let sets: Vec<_> = feet.iter().map(set_of).collect();
        let (mut turns, mut events) = (BTreeMap::<_, usize>::new(), Vec::new());
        for (&foot, set) in feet.iter().zip(&sets).cycle() {
            if events.len() >= least && sets.iter().flatten().all(|&take| self.is_heard[take]) {
                break;
            }
            let turn = turns.entry(set).or_default();
            let take = set.iter().cycle().nth(*turn);
            *turn += 1;
            take.inspect(|&&take| self.is_heard[take] = true);
            let name = take.map_or("the layers alone".into(), |&take| self.takes[take].to_string());
            events.push((event.with_foot(foot), name));
        }
        let is_step = event.kind() == EventKind::Step;
        let has_gait = sets.iter().flatten().any(|&take| {
            let label = self.takes[take].label();
            label.kind() == event.kind() && label.gait().is_some()
        });
        let label = TakeLabel::new(event.surface()).with_kind(event.kind());
        let label = if is_step || has_gait { label.with_gait(event.gait()) } else { label };
        let title = format!("{label}{}", if feet == FOUR_FEET { " on four feet" } else { "" });
        let interval_s = is_step.then(|| interval_s(event.gait()));
        Passage { title, bank: self.bank.clone(), interval_s, events }
    }

    /// The layer over the steps, as if soaked or deep in foliage.
    fn add_layer(&mut self, layer: &Layer) -> anyhow::Result<()> {
        let takes = self.takes.iter().filter(|take| take.layer() == Some(layer.name()));
        let labels = takes.filter(|take| !take.never_plays()).map(|take| take.label());
        let Some(label) = labels.min_by_key(TakeLabel::kind) else { return Ok(()) };
        let mut kinds = [label.kind()].into_iter().chain(EventKind::ALL.iter().copied());
        let kind = kinds.find(|&kind| layer.plays_with(kind)).unwrap_or(label.kind());
        let is_for_any = label.surface() == TakeLabel::any_surface().surface();
        let surface = if is_for_any { self.bank.default_surface() } else { label.surface() };
        let event = Event::new(0.0, kind).with_surface(surface).with_gait(Gait::Walk);
        let mut passage = self.passage(event, TWO_FEET, LEAST_STEPS);
        passage.title = format!("{} with layer {}", passage.title, layer.name());
        passage.bank = passage.bank.with_layer(layer.clone().with_condition(Condition::Always))?;
        self.passages.push(passage);
        Ok(())
    }

    /// Each take of the bank or of one layer that has not played yet, by itself.
    fn add_unheard(&mut self, bank: &Bank, layer: Option<&str>) -> anyhow::Result<()> {
        let listed =
            self.takes.iter().zip(&self.is_heard).filter(|(take, _)| take.layer() == layer);
        for ((take, is_heard), (_, samples, rate_hz)) in listed.zip(bank.takes()) {
            if !is_heard {
                let alone = Bank::builder().samples(TakeLabel::any_surface(), samples, rate_hz);
                let remark = if take.never_plays() { "never plays" } else { "alone" };
                self.passages.push(Passage {
                    title: format!("{} ({remark})", take.purpose()),
                    bank: alone.build()?.with_variation(Variation::NONE),
                    interval_s: None,
                    events: vec![(Event::new(0.0, EventKind::Step), take.to_string())],
                });
            }
        }
        Ok(())
    }
}

fn interval_s(gait: Gait) -> f64 {
    match gait {
        Gait::Crouch => 0.65,
        Gait::Walk => 0.52,
        Gait::Sprint => 0.3,
        _ => 0.38,
    }
}
