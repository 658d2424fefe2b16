//! The keys that a script holds down.

use serde::Deserialize;

use crate::enumeration::enumeration;
use crate::file::nearest;

enumeration! {
    pub(super) enum Key {
        Forward "forward", Back "back", Left "left", Right "right",
        Crouch "crouch", Walk "walk", Aim "aim", Sprint "sprint", Jump "jump",
    }
}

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
        let names = || Key::ALL.iter().map(|key| key.name());
        words.try_fold(Self::default(), |keys, word| {
            match names().position(|name| name.eq_ignore_ascii_case(word)) {
                Some(index) => Ok(Self(keys.0 | 1 << index)),
                None => Err(format!(
                    "keys has no `{word:.40}` (did you mean `{}`?)",
                    nearest(word, names()).unwrap_or_default()
                )),
            }
        })
    }
}
