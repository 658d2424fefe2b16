//! Who has which sounds in one input, and what stands in for the surfaces that those lack.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::str::FromStr;

use footpace::bank::{Bank, TakeLabel};
use footpace::{Event, EventKind, Frame, Support, Surface, Water};

use crate::output;
use crate::sound_set::SoundSet;

/// `--character-sounds 2=hooves`.
#[derive(Clone)]
pub struct Role {
    pub character: u64,
    pub sounds: PathBuf,
}

impl FromStr for Role {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (number, sounds) = text.split_once('=').filter(|(_, sounds)| !sounds.is_empty())?;
            Some(Self { character: number.trim().parse().ok()?, sounds: sounds.into() })
        };
        parse().ok_or("expected a character's number and its sounds, such as 2=hooves")
    }
}

pub struct Cast {
    everyone: SoundSet,
    own: BTreeMap<u64, SoundSet>,
    /// The surfaces met, by a character with its own sounds or by any other.
    met: BTreeMap<Option<u64>, BTreeSet<Surface>>,
}

impl Cast {
    pub fn new(everyone: SoundSet, own: BTreeMap<u64, SoundSet>) -> Self {
        Self { everyone, own, met: BTreeMap::new() }
    }

    pub fn own_banks(&self) -> impl Iterator<Item = (u64, &Bank)> {
        self.own.iter().map(|(&character, set)| (character, &set.bank))
    }

    pub fn everyone(&self) -> &SoundSet {
        &self.everyone
    }

    /// The sounds that play for this event: the character's own, unless everyone's come nearer.
    pub fn set_for(&self, character: Option<u64>, event: &Event) -> &SoundSet {
        let lack = |set: &SoundSet| {
            let kind = label_for(&set.bank, event).map(|label| label.kind());
            let is_step = [EventKind::Step, EventKind::Late].contains(&event.kind());
            (set.bank.borrows(event.surface()), !is_step && kind != Some(event.kind()))
        };
        self.own_steps(character)
            .filter(|own| lack(own) <= lack(&self.everyone))
            .unwrap_or(&self.everyone)
    }

    /// A set of layers alone has none.
    fn own_steps(&self, character: Option<u64>) -> Option<&SoundSet> {
        self.own.get(&character?).filter(|own| own.bank.takes().len() > 0)
    }

    /// The surface whose takes play for this event, if that is not its own.
    pub fn stand_in(&self, character: u64, event: &Event) -> Option<Surface> {
        let played = label_for(&self.set_for(Some(character), event).bank, event)?.surface();
        Some(played)
            .filter(|it| ![event.surface(), TakeLabel::any_surface().surface()].contains(it))
    }

    pub fn follow(&mut self, character: u64, frame: &Frame) {
        let met =
            self.met.entry(self.own.contains_key(&character).then_some(character)).or_default();
        match (frame.get_support(), frame.get_water()) {
            (Support::Ladder, _) => met.extend([Surface::LADDER]),
            (_, Water::Dry) => {
                let second = frame.get_second_surface().map(|(surface, _)| surface);
                met.extend(frame.get_surface().into_iter().chain(second));
            }
            (_, Water::Feet) => met.extend([Surface::WATER]),
            _ => met.extend([Surface::WADE]),
        }
    }

    /// Call it once every frame has been followed.
    pub fn warn(&self, input: &str) {
        for character in self.own.keys().filter(|&&it| !self.met.contains_key(&Some(it))) {
            output::warn_once(format!(
                "{input}: there is no character {character} to give sounds to"
            ));
        }
        for (character, surfaces) in &self.met {
            let lacks = surfaces.iter().filter_map(|&surface| self.lack(*character, surface));
            lacks.for_each(output::warn_once);
        }
    }

    fn lack(&self, character: Option<u64>, surface: Surface) -> Option<String> {
        let set = self.set_for(character, &Event::new(0.0, EventKind::Step).with_surface(surface));
        if let Some(own) = self.own_steps(character).filter(|own| !std::ptr::eq(*own, set)) {
            let played = set.bank.stand_in_for(surface).unwrap_or(surface);
            return Some(format!(
                "{} has no {surface}, so {played} from {} plays",
                own.name, set.name
            ));
        }
        let stand_in = set.bank.stand_in_for(surface)?;
        let known: BTreeSet<_> = set.bank.takes().map(|(label, ..)| label.surface()).collect();
        // A pack that names no surface is for them all.
        if known.len() == 1 && !set.bank.borrows(surface) {
            return None;
        }
        let is_near =
            |known: &&Surface| strsim::damerau_levenshtein(known.name(), surface.name()) == 1;
        let meant = known.iter().find(is_near).filter(|_| !Surface::BUILT_IN.contains(&surface));
        let hint = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        Some(format!("{} has no {surface}, so {stand_in} plays{hint}", set.name))
    }
}

fn label_for(bank: &Bank, event: &Event) -> Option<TakeLabel> {
    Some(bank.takes().nth(bank.choices(event).next()?)?.0)
}
