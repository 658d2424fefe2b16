//! The keys that a script holds down.

use serde::Deserialize;

use crate::file::nearest;

#[derive(Clone, Copy, Debug)]
pub(super) enum Key {
    Forward,
    Back,
    Left,
    Right,
    Crouch,
    Walk,
    Aim,
    Sprint,
    Jump,
}

/// In the order of [`Key`].
const NAMES: [&str; 9] =
    ["forward", "back", "left", "right", "crouch", "walk", "aim", "sprint", "jump"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Keys(u16);

impl Keys {
    pub fn has(self, key: Key) -> bool {
        self.0 & (1 << key as u16) != 0
    }

    /// Forwards and leftwards, each −1, 0 or 1.
    pub fn direction(self) -> [f64; 2] {
        [(Key::Forward, Key::Back), (Key::Left, Key::Right)]
            .map(|(plus, minus)| f64::from(self.has(plus)) - f64::from(self.has(minus)))
    }

    pub fn is_sprinting(self) -> bool {
        self.has(Key::Sprint) && self.direction() != [0.0; 2]
    }
}

impl TryFrom<String> for Keys {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut words = text.split([' ', '\t', ',', '+']).filter(|word| !word.is_empty());
        words.try_fold(Self::default(), |keys, word| {
            match NAMES.iter().position(|name| name.eq_ignore_ascii_case(word)) {
                Some(index) => Ok(Self(keys.0 | 1 << index)),
                None => Err(format!(
                    "keys has no `{word:.40}` (did you mean `{}`?)",
                    nearest(word, NAMES).unwrap_or_default()
                )),
            }
        })
    }
}
