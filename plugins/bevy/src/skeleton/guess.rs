//! Finds the feet of a skeleton at rest. Where a bone rests tells more than its name, so names only break ties.

use bevy_math::Vec3;
use footpace::Foot::{self, *};

/// These are shares of the skeleton's height. A foot is this near the ground, and this far to one side.
const LOW: f32 = 0.16;
const ASIDE: f32 = 0.015;
/// The bone for a foot is the first of its leg to be this near the leg's lowest: a toe, and not its tip.
const SOLE: f32 = 0.03;
/// Two bones that rest this near each other are one foot, as in a rig with several layers.
const SAME_FOOT: f32 = 0.08;

const LEG_WORDS: [&str; 10] =
    ["leg", "thigh", "calf", "shin", "ankle", "foot", "toe", "paw", "hoof", "tarsus"];
const ARM_WORDS: [&str; 3] = ["arm", "hand", "finger"];
const CONTROL_WORDS: [&str; 7] = ["ik", "control", "ctrl", "mch", "org", "pole", "target"];

/// From the front, for each number of pairs.
const PAIRS: [&[[Foot; 2]]; 4] = [
    &[[Left, Right]],
    &[[LeftFore, RightFore], [LeftHind, RightHind]],
    &[[LeftFore, RightFore], [LeftSecond, RightSecond], [LeftHind, RightHind]],
    &[
        [LeftFore, RightFore],
        [LeftSecond, RightSecond],
        [LeftThird, RightThird],
        [LeftHind, RightHind],
    ],
];

pub(super) struct Joint<'a> {
    pub name: &'a str,
    pub parent: Option<usize>,
    pub place: Vec3,
}

/// Indices are the joints', and vectors in their space.
pub(super) struct Legs {
    pub feet: Vec<(Foot, usize)>,
    pub hip: usize,
    /// From the ground to that hip.
    pub length: f32,
    pub forward: Vec3,
}

/// The joints from one that is near the ground up to the middle of the body.
struct Chain {
    joints: Vec<usize>,
    foot: usize,
    top: usize,
}

pub(super) fn find_legs(joints: &[Joint], up: Vec3) -> Option<Legs> {
    let words: Vec<_> = joints.iter().map(|it| words_of(it.name)).collect();
    let is_named = |joint: usize, names: &[&str]| {
        let is_it = |word: &String| names.iter().any(|it| word.trim_end_matches('s').ends_with(it));
        words[joint].iter().any(is_it)
    };
    let up = nearest_axis(up)?;
    let left = left_of(joints, &words, up)?;
    let forward = left.cross(up);
    let span = |way: Vec3| {
        let along = joints.iter().map(|it| it.place.dot(way));
        (along.clone().fold(f32::MAX, f32::min), along.fold(f32::MIN, f32::max))
    };
    let ((ground, crown), (rightmost, leftmost)) = (span(up), span(left));
    // The root lies in the middle, unless it is only somewhere in the scene.
    let root = joints.iter().find(|it| it.parent.is_none())?.place.dot(left);
    let halfway = leftmost.midpoint(rightmost);
    let middle = if (root - halfway).abs() < (leftmost - rightmost) / 4.0 { root } else { halfway };
    let height = |joint: usize| (joints[joint].place.dot(up) - ground) / (crown - ground);
    let side = |joint: usize| {
        let aside = (joints[joint].place.dot(left) - middle) / (crown - ground);
        (aside.abs() > ASIDE).then_some(usize::from(aside < 0.0))
    };

    // One for each limb: that of its lowest joint.
    let mut low: Vec<_> =
        (0..joints.len()).filter(|&it| height(it) < LOW && side(it).is_some()).collect();
    low.sort_by(|&a, &b| height(a).total_cmp(&height(b)));
    let mut chains: Vec<Chain> = Vec::new();
    for lowest in low {
        let upward = std::iter::successors(Some(lowest), |&it| joints[it].parent);
        let chain: Vec<_> = upward.take_while(|&it| side(it) == side(lowest)).collect();
        let foot = *chain.iter().rfind(|&&it| height(it) < height(lowest) + SOLE)?;
        let top = *chain.iter().max_by(|&&a, &&b| height(a).total_cmp(&height(b)))?;
        if chains.iter().all(|it| it.joints.last() != chain.last()) {
            chains.push(Chain { joints: chain, foot, top });
        }
    }

    // Controls lie on the ground with no leg above them, and the hem of a robe has no leg's name.
    let has = |chain: &Chain, names| chain.joints.iter().any(|&it| is_named(it, names));
    prefer(&mut chains, |it| has(it, &LEG_WORDS) || has(it, &ARM_WORDS));
    prefer(&mut chains, |it| height(it.top) > LOW);
    prefer(&mut chains, |it| !is_named(it.foot, &CONTROL_WORDS));
    let mut sides: [Vec<Chain>; 2] = Default::default();
    for chain in chains {
        let kept = &mut sides[side(chain.foot)?];
        let apart = |it: &Chain| joints[it.foot].place.distance(joints[chain.foot].place);
        if kept.iter().all(|it| apart(it) > SAME_FOOT * (crown - ground)) {
            kept.push(chain);
        }
    }
    let ahead = |chain: &Chain| joints[chain.foot].place.dot(forward);
    sides.iter_mut().for_each(|it| it.sort_by(|a, b| ahead(b).total_cmp(&ahead(a))));
    let [lefts, rights] = &sides;
    let pairs = PAIRS.iter().find(|it| it.len() == lefts.len() && it.len() == rights.len())?;
    let hind = lefts.last()?;
    // A first-person rig is only arms.
    if has(hind, &ARM_WORDS) && !has(hind, &LEG_WORDS) {
        return None;
    }

    // A foot that hangs from the root still has a leg somewhere above it.
    let legs = (0..joints.len()).filter(|&it| is_named(it, &LEG_WORDS) && height(hind.top) <= LOW);
    let hip = legs.chain([hind.top]).max_by(|&a, &b| height(a).total_cmp(&height(b)))?;
    let length = if height(hip) > LOW { height(hip) } else { 0.5 } * (crown - ground);
    let feet = pairs.iter().zip(lefts.iter().zip(rights));
    let feet =
        feet.flat_map(|(names, (left, right))| [(names[0], left.foot), (names[1], right.foot)]);
    Some(Legs { feet: feet.collect(), hip, length, forward })
}

/// Keeps only those that pass, if any does.
fn prefer(chains: &mut Vec<Chain>, passes: impl Fn(&Chain) -> bool) {
    if chains.iter().any(&passes) {
        chains.retain(passes);
    }
}

/// By the bones that name their side, and else as glTF has it.
fn left_of(joints: &[Joint], words: &[Vec<String>], up: Vec3) -> Option<Vec3> {
    let centre = |names: [&str; 2]| {
        let named =
            joints.iter().zip(words).filter(|it| it.1.iter().any(|it| names.contains(&&**it)));
        named.clone().map(|it| it.0.place).sum::<Vec3>() / named.count() as f32
    };
    let by_names = centre(["left", "l"]) - centre(["right", "r"]);
    [by_names, Vec3::X].into_iter().find_map(|it| nearest_axis(it.reject_from_normalized(up)))
}

fn nearest_axis(way: Vec3) -> Option<Vec3> {
    let axis = Vec3::AXES[way.try_normalize()?.abs().max_position()];
    Some(axis * way.dot(axis).signum())
}

/// `mixamorig:LeftToeBase` gives mixamorig, left, toe and base.
fn words_of(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in name.chars() {
        let goes_on = last.is_alphabetic() && !(last.is_lowercase() && letter.is_uppercase());
        match words.last_mut().filter(|_| goes_on) {
            _ if !letter.is_alphabetic() => {}
            Some(word) => word.extend(letter.to_lowercase()),
            None => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}
