//! States with feet, in the middle of a swing. Never write these files again.

use footpace::{Event, Foot};

use super::Character;
use crate::support::stride::{self, Ground, Stride};

const STRIDES: [Stride; 2] = [
    Stride { ground: Ground::Slope(0.3), ..Stride::WALK },
    Stride { feet: stride::FOUR, ..Stride::WALK },
];
/// At 60 a second.
const SEEN: usize = 120;

#[test]
fn each_character_finishes_its_swing() {
    let text = include_str!("fixtures/characters.v5.json");
    assert_eq!(text.matches("footpace_walker_5").count(), 2);
    let characters: [Character; 2] = serde_json::from_str(text).unwrap();
    let bytes = include_bytes!("fixtures/characters.v5.postcard");
    assert_eq!(postcard::from_bytes(bytes), Ok(characters.clone()));
    let heard = characters.into_iter().zip(STRIDES).map(|(mut character, stride)| {
        let frames: Vec<_> = stride.frames(60.0, 2.2).skip(SEEN).collect();
        let decisions = character.play(&stride.rules(), &frames).into_iter().flat_map(|it| it.0);
        decisions.filter_map(|it| it.event().as_ref().map(Event::foot)).collect::<Vec<_>>()
    });
    assert!(heard.eq([[Foot::Left], [Foot::LeftHind]]));
}
