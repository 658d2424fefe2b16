//! What a surface with a name of the game's own is made of.

use super::Surface;

/// Which surface wins where a name has two, as `ladder_wood` and `MetalGrate` do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Vague,
    Adjective,
    Material,
    Structure,
    /// Not a floor but a way of moving.
    Movement,
    /// Named in `bank.toml`.
    #[cfg(feature = "sound-files")]
    Declared,
}

/// A surface, and the words for it.
pub(crate) const SURFACES: &[(&str, Rank, &str)] = &[
    ("concrete", Rank::Vague, "floor hard"),
    ("concrete", Rank::Adjective, "rocky stony road street"),
    ("concrete", Rank::Material, "concrete conc stone rock cement asphalt tarmac pavement paving"),
    ("concrete", Rank::Material, "sidewalk cobble cobblestone brick granite sandstone"),
    ("tile", Rank::Structure, "tile tiled ceramic linoleum lino"),
    ("wood", Rank::Adjective, "wooden"),
    ("wood", Rank::Material, "wood hardwood plywood plank parquet floorboard timber boardwalk"),
    ("metal", Rank::Adjective, "metallic"),
    ("metal", Rank::Material, "metal steel iron plating aluminium aluminum clank"),
    ("grate", Rank::Structure, "grate grating grill grille fence chainlink catwalk"),
    ("vent", Rank::Structure, "vent duct airduct ventilation"),
    ("dirt", Rank::Vague, "ground"),
    ("dirt", Rank::Adjective, "dirty"),
    ("dirt", Rank::Material, "dirt soil earth"),
    ("gravel", Rank::Material, "gravel pebble shingle scree"),
    ("grass", Rank::Adjective, "grassy"),
    ("grass", Rank::Material, "grass grassland lawn turf meadow"),
    ("sand", Rank::Adjective, "sandy beach desert"),
    ("sand", Rank::Material, "sand"),
    ("snow", Rank::Adjective, "snowy"),
    ("snow", Rank::Material, "snow"),
    ("mud", Rank::Adjective, "muddy"),
    ("mud", Rank::Material, "mud swamp bog marsh"),
    ("carpet", Rank::Material, "carpet carpeted rug"),
    ("water", Rank::Adjective, "splash"),
    ("water", Rank::Material, "water puddle slosh"),
    ("wade", Rank::Movement, "wade wading deepwater waterdeep"),
    ("ladder", Rank::Movement, "ladder rung"),
    ("ice", Rank::Adjective, "icy"),
    ("leaves", Rank::Material, "leaves leaf"),
];

impl Surface {
    /// The surface that a word in its name stands for: `metal` for `steel`, or for `rusty_iron`.
    pub(crate) fn material(self) -> Option<Self> {
        if self.is_ladder() {
            return Some(Self::LADDER);
        }
        let words = self.name().split(|letter: char| !letter.is_alphabetic());
        let found = words.flat_map(|word| {
            let singular = word.strip_suffix('s').unwrap_or(word);
            // The search for a part is much the faster, and rules most lists out.
            let lists = SURFACES.iter().filter(move |(.., list)| list.contains(singular));
            lists.filter(move |(.., list)| list.split(' ').any(|it| it == word || it == singular))
        });
        found.max_by_key(|(_, rank, _)| rank).and_then(|(name, ..)| Self::new(name).ok())
    }

    pub(crate) fn is_ladder(self) -> bool {
        self.name().starts_with("ladder")
    }
}

/// Each surface's other names.
#[cfg(feature = "sound-files")]
pub(crate) fn synonyms() -> impl Iterator<Item = (Surface, Surface)> {
    SURFACES
        .iter()
        .flat_map(|&(name, _, words)| words.split(' ').map(move |word| (word, name)))
        .filter(|(word, name)| word != name)
        .map(|(word, name)| (Surface::named(word), Surface::named(name)))
}
