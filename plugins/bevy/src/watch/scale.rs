//! A world whose unit is not the one that the plugin was given has silent characters.

use crate::mistakes::FootstepMistakes;
use crate::space::Space;

pub(crate) fn name_scale(
    mistakes: &mut FootstepMistakes,
    space: &Space,
    evidence: impl FnOnce() -> String,
) {
    mistakes.name("scale", || {
        format!(
            "the world's scale looks wrong: at {} units to the metre, {}. Give FootpacePlugin the \
             scale with `world`, `top_down_2d` or `side_on_2d`, or give the character a BodySize",
            space.units.units_per_metre(),
            evidence()
        )
    });
}
