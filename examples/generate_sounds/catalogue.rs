//! Every take there is: its file, its recipe, and the foot that drives it.

use crate::feet::{BARE, BOOT, Foot, HOOF};
use crate::styles::{HOOFBEATS, IMPACTS, LANDINGS, SCUFFS, STEPS, Style};
use crate::surfaces::{Recipe, floors, ground, layers, metals, wet};

const SURFACES: [(&str, Recipe); 16] = [
    ("concrete", floors::concrete),
    ("tile", floors::tile),
    ("wood", floors::wood),
    ("ladder", floors::ladder),
    ("carpet", floors::carpet),
    ("metal", metals::metal),
    ("grate", metals::grate),
    ("vent", metals::vent),
    ("dirt", ground::dirt),
    ("gravel", ground::gravel),
    ("grass", ground::grass),
    ("sand", ground::sand),
    ("snow", ground::snow),
    ("mud", wet::mud),
    ("water", wet::water),
    ("wade", wet::wade),
];
const WITHOUT_SCUFFS: [&str; 2] = ["ladder", "wade"];
/// Where bare feet and hooves have takes of their own.
const SET_SURFACES: [&str; 7] = ["concrete", "wood", "carpet", "metal", "dirt", "gravel", "grass"];
const FEW_STEPS: usize = 4;

pub struct Entry {
    /// Relative to the project, without the extension.
    pub name: String,
    pub recipe: Recipe,
    pub foot: &'static Foot,
    pub style: &'static Style,
}

pub fn entries() -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |stem: &str, recipe, foot, styles: &'static [Style]| {
        for (style, number) in styles.iter().zip(1..) {
            entries.push(Entry { name: format!("{stem}_{number}"), recipe, foot, style });
        }
    };
    let few_steps = &STEPS[..FEW_STEPS];
    for (surface, recipe) in SURFACES {
        add(&format!("sounds/{surface}/step"), recipe, &BOOT, STEPS);
        add(&format!("sounds/{surface}/land"), recipe, &BOOT, LANDINGS);
        add(&format!("sounds/{surface}/impact"), recipe, &BOOT, IMPACTS);
        if !WITHOUT_SCUFFS.contains(&surface) {
            add(&format!("sounds/{surface}/scuff"), recipe, &BOOT, SCUFFS);
        }
        if SET_SURFACES.contains(&surface) {
            for (set, foot, steps) in [("barefoot", &BARE, few_steps), ("hooves", &HOOF, HOOFBEATS)]
            {
                let folder = format!("sound-sets/{set}/{surface}");
                add(&format!("{folder}/step"), recipe, foot, steps);
                add(&format!("{folder}/land"), recipe, foot, &LANDINGS[..1]);
                add(&format!("{folder}/scuff"), recipe, foot, &SCUFFS[..1]);
            }
        }
    }
    add("sounds/wade/stroke", wet::stroke, &BARE, few_steps);
    add("sound-sets/wet/step", layers::wet, &BOOT, few_steps);
    add("sound-sets/foliage/step", layers::foliage, &BOOT, few_steps);
    entries
}
