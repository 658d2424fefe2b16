//! The search with no family: simulated annealing over any keys, turns and weapons.

use fastrand::Rng;

use super::cycle::{Cycle, FASTEST_TURN_DEGREES_PER_S, LONGEST_PART_MS, MOST_SOUNDS, Part};
use super::cycle::{SHORTEST_PART_MS, Travel};
use crate::audit::bench::{Bench, Rig, WEAPON_FACTORS};

const KEYS: [&str; 9] =
    ["forward", "back", "left", "right", "crouch", "walk", "aim", "sprint", "jump"];
const STARTS: [&str; 3] = ["forward crouch", "forward walk", "forward aim"];
const MOST_PARTS: usize = 8;
const TRIES: u32 = 1500;
/// A few sounds too many cost speed, and do not end a walk, so that it can cross to other silences.
const MOST_SOUNDS_ON_THE_WAY: usize = 6;
const COST_OF_A_SOUND: f64 = 0.02;
/// Enough to drop keys that do nothing, so that a finding can be read.
const COST_OF_A_KEY: f64 = 0.000_2;
/// The loss of speed that is commonly accepted at the start. It falls to zero.
const FIRST_TEMPERATURE: f64 = 0.01;

/// The fastest near-silent cycle on one random walk, which its number decides.
pub fn fastest(bench: &Bench, walk: u32) -> Option<(Cycle, Travel)> {
    let mut random = Rng::with_seed(walk.into());
    let rig = random.choice(Rig::all().collect::<Vec<_>>())?;
    let keys = STARTS[walk as usize % STARTS.len()].to_owned();
    let part = Part { ms: 400, keys, turn_degrees_per_s: 0, weapon_factor: None };
    let mut half = Cycle { parts: vec![part], lead_in_ms: 1, rig };
    let (mut score, mut best_score, mut best) = (f64::MIN, f64::MIN, None);
    for tries_left in (0..TRIES).rev() {
        let mut next = half.clone();
        (0..random.u32(1..=2)).for_each(|_| change(&mut next, &mut random));
        let whole = if has_sides(&next) { next.clone().mirrored() } else { next.clone() };
        let Some(travel) = whole.travel(bench, MOST_SOUNDS_ON_THE_WAY) else { continue };
        let too_many = travel.sounds.saturating_sub(MOST_SOUNDS);
        let keys = next.parts.iter().flat_map(|part| part.keys.split(' ')).count();
        let next_score =
            travel.share - COST_OF_A_SOUND * too_many as f64 - COST_OF_A_KEY * keys as f64;
        let temperature = FIRST_TEMPERATURE * f64::from(tries_left) / f64::from(TRIES);
        if next_score >= score + temperature * libm::log(1.0 - random.f64()) {
            (half, score) = (next, next_score);
        }
        if too_many == 0 && next_score > best_score {
            (best, best_score) = (Some((whole, travel)), next_score);
        }
    }
    best
}

fn has_sides(cycle: &Cycle) -> bool {
    cycle.parts.iter().any(|part| {
        part.turn_degrees_per_s != 0 || part.keys.contains("left") || part.keys.contains("right")
    })
}

fn change(Cycle { parts, lead_in_ms, rig }: &mut Cycle, random: &mut Rng) {
    // As `u32`, since a random `usize` depends on the platform.
    let pick = |random: &mut Rng, count: usize| random.u32(..count as u32) as usize;
    let (index, other) = (pick(random, parts.len()), pick(random, parts.len()));
    let size = 10 << random.u32(..6);
    let amount = random.i32(-size..=size);
    match random.u32(..12) {
        0..2 => parts[index].ms += amount,
        2..4 => {
            parts[index].ms += amount;
            parts[other].ms -= amount;
        }
        4..6 => toggle(&mut parts[index].keys, KEYS[pick(random, KEYS.len())]),
        6 => parts[index].turn_degrees_per_s += amount,
        7 => *lead_in_ms = random.i32(1..=500),
        8 => {
            parts
                .iter_mut()
                .for_each(|part| _ = part.weapon_factor.get_or_insert(rig.weapon_factor));
            parts[index].weapon_factor = Some(WEAPON_FACTORS[pick(random, WEAPON_FACTORS.len())]);
        }
        9..11 if parts.len() < MOST_PARTS => {
            let mut tail = parts[index].clone();
            tail.ms = amount.abs().min(tail.ms / 2);
            toggle(&mut tail.keys, KEYS[pick(random, KEYS.len())]);
            parts[index].ms -= tail.ms;
            parts.insert(index + 1, tail);
        }
        _ if parts.len() > 1 => {
            let gone = parts.remove(index);
            parts[index.saturating_sub(1)].ms += gone.ms;
        }
        _ => {}
    }
    let first_weapon = parts[0].weapon_factor;
    if parts.iter().all(|part| part.weapon_factor == first_weapon) {
        rig.weapon_factor = first_weapon.unwrap_or(rig.weapon_factor);
        parts.iter_mut().for_each(|part| part.weapon_factor = None);
    }
    for Part { ms, turn_degrees_per_s: turn, .. } in parts {
        *ms = (*ms).clamp(SHORTEST_PART_MS, LONGEST_PART_MS);
        *turn = (*turn).clamp(-FASTEST_TURN_DEGREES_PER_S, FASTEST_TURN_DEGREES_PER_S);
    }
}

fn toggle(keys: &mut String, key: &str) {
    let is_down = |&it: &&str| keys.split(' ').any(|down| down == it) != (it == key);
    *keys = KEYS.into_iter().filter(is_down).collect::<Vec<_>>().join(" ");
}
