//! How many sounds each side makes, how loud, and how the two differ.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use footpace::{EventKind, Surface};

use super::differences::Differences;
use super::replay::Replayed;

/// More different volumes than this are given as a range.
const MOST_VOLUMES_LISTED: usize = 3;

/// The sounds of one input, in A and in B.
#[derive(Default)]
pub struct Tallies {
    pub sides: [Tally; 2],
    by_character: BTreeMap<u64, Part>,
}

/// One character's part in the clips.
pub struct Part {
    pub sounds: [u64; 2],
    pub differences: Differences,
    pub stay_s: RangeInclusive<f64>,
}

#[derive(Default)]
pub struct Tally {
    by_kind: BTreeMap<EventKind, u64>,
    by_volume_thousandths: BTreeMap<u32, u64>,
    times: DefaultHasher,
    /// Each surface that was lacking, after what played in its place.
    stand_ins: BTreeMap<Surface, BTreeSet<Surface>>,
}

impl Tallies {
    pub fn add(&mut self, replayed: &Replayed) {
        if !replayed.is_in_clips() {
            return;
        }
        let now_s = replayed.sides[0].clip_time_s.max(replayed.sides[1].clip_time_s);
        let part = self.by_character.entry(replayed.character).or_insert_with(|| Part {
            sounds: [0; 2],
            differences: Differences::default(),
            stay_s: now_s..=now_s,
        });
        part.stay_s = part.stay_s.start().min(now_s)..=part.stay_s.end().max(now_s);
        part.differences.add(replayed);
        for (index, side) in replayed.sides.iter().enumerate().filter(|(_, it)| it.is_in_clip()) {
            let tally = &mut self.sides[index];
            for event in side.outcome.events() {
                part.sounds[index] += 1;
                *tally.by_kind.entry(event.kind()).or_default() += 1;
                tally.times.write_u64(event.time_s().to_bits());
                if let Some(played) = replayed.stand_in(index, &event) {
                    tally.stand_ins.entry(played).or_default().insert(event.surface());
                }
                let thousandths = (event.volume() * 1e3).round() as u32;
                *tally.by_volume_thousandths.entry(thousandths).or_default() += 1;
            }
        }
    }

    /// Everyone's.
    pub fn differences(&self) -> Differences {
        let mut all = Differences::default();
        for Part { differences, .. } in self.by_character.values() {
            all.audible += differences.audible;
            all.marked += differences.marked;
            all.aspects.extend(&differences.aspects);
        }
        all
    }

    /// Those who differ most come first.
    pub fn characters(&self) -> Vec<(u64, &Part)> {
        let mut characters: Vec<_> = self.by_character.iter().map(|(&who, it)| (who, it)).collect();
        characters.sort_by_key(|(_, part)| Reverse(part.differences.rank()));
        characters
    }

    /// Whether the rules make as many sounds on both sides, but at other volumes.
    pub fn differ_in_volume_only(&self) -> bool {
        let [a, b] = &self.sides;
        a.sounds() == b.sounds() && a.total_volume() != b.total_volume()
    }

    /// The largest way in which B differs from A, in a few words.
    pub fn difference(&self, clips_are_identical: bool) -> String {
        let [a, b] = &self.sides;
        let (in_a, in_b) = (a.sounds(), b.sounds());
        let gap = counted(in_a.abs_diff(in_b), "sound");
        match (in_b.cmp(&in_a), b.total_volume().cmp(&a.total_volume())) {
            (Ordering::Less, _) if in_b == 0 => "B makes no steps".into(),
            (Ordering::Greater, _) if in_a == 0 => "A makes no steps".into(),
            (Ordering::Less, _) => format!("B has {gap} fewer"),
            (Ordering::Greater, _) => format!("B has {gap} more"),
            _ if clips_are_identical => match self.differences().aspects.first() {
                Some(aspect) => format!("Identical clips; {}", aspect.clause()),
                None => "No difference".into(),
            },
            (_, Ordering::Less) => "B is quieter".into(),
            (_, Ordering::Greater) => "B is louder".into(),
            _ => self.finer_difference(),
        }
    }

    fn finer_difference(&self) -> String {
        let [a, b] = &self.sides;
        // The last, since any other kind says more than a plain step does.
        let kinds = a.by_kind.keys().chain(b.by_kind.keys());
        if let Some(&kind) = kinds.filter(|&&kind| a.count(kind) != b.count(kind)).max() {
            let in_b = counted(b.count(kind), noun(kind));
            format!("Same count; B has {in_b} where A has {}", a.count(kind))
        } else if a.by_volume_thousandths != b.by_volume_thousandths {
            "Same count; the volumes differ".into()
        } else if a.times.finish() != b.times.finish() {
            "Same count and volumes; the timing differs".into()
        } else if self.differences().audible > 0 {
            "Same count and timing; the surfaces or volumes differ".into()
        } else {
            "Same steps; the clips differ in other ways".into()
        }
    }
}

impl Tally {
    pub fn sounds(&self) -> u64 {
        self.by_kind.values().sum()
    }

    fn count(&self, kind: EventKind) -> u64 {
        self.by_kind.get(&kind).copied().unwrap_or(0)
    }

    fn total_volume(&self) -> u64 {
        self.by_volume_thousandths.iter().map(|(&volume, count)| u64::from(volume) * count).sum()
    }

    /// Such as `7 at 0.2, 0.5`.
    pub fn brief(&self) -> String {
        match self.sounds() {
            0 => "none".into(),
            sounds => format!("{sounds} at {}", self.volumes()),
        }
    }

    /// Such as `6 steps, 1 landing · volume 0.2, 0.5`.
    pub fn in_full(&self) -> String {
        if self.sounds() == 0 {
            return "No steps".into();
        }
        let kinds = self.by_kind.iter().map(|(&kind, &count)| counted(count, noun(kind)));
        format!("{} · volume {}", kinds.collect::<Vec<_>>().join(", "), self.volumes())
    }

    /// Such as `snow for tile, wood`.
    pub fn stand_ins(&self) -> Vec<String> {
        let words = |(played, lacked): (&Surface, &BTreeSet<Surface>)| {
            let lacked: Vec<_> = lacked.iter().map(Surface::name).collect();
            format!("{played} for {}", lacked.join(", "))
        };
        self.stand_ins.iter().map(words).collect()
    }

    fn volumes(&self) -> String {
        let text = |&thousandths: &u32| (f64::from(thousandths) / 1e3).to_string();
        let volumes: Vec<_> = self.by_volume_thousandths.keys().map(text).collect();
        match volumes.as_slice() {
            [lowest, .., highest] if volumes.len() > MOST_VOLUMES_LISTED => {
                format!("{lowest} to {highest}")
            }
            _ => volumes.join(", "),
        }
    }
}

fn noun(kind: EventKind) -> &'static str {
    if kind == EventKind::Late { "late step" } else { kind.name() }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
