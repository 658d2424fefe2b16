//! Takes that play over a step's own.

use std::sync::Arc;

use super::lookup::TakeSet;
use super::takes::Takes;
use crate::accessors::getters;
use crate::enumeration::enumeration;
use crate::{Event, EventKind, InvalidSetting};

/// A further take for each event, with its own gain and delay: gear, a toe, foliage or a wet sole.
///
/// Its takes are a bank, and are chosen as any bank's are. It is silent on a surface for which it
/// has none, so label them [`TakeLabel::any_surface`](super::TakeLabel::any_surface) to have it everywhere.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::bank::{Bank, Layer, TakeLabel};
///
/// let clink = Bank::builder().samples(TakeLabel::any_surface(), &[0.1, -0.1], 48_000).build()?;
/// let gear = Layer::new("gear", clink).with_gain_db(-6.0)?.with_delay_ms(30.0)?;
/// let armoured = Bank::builtin().with_layer(gear)?;
/// # }
/// # Ok::<(), footpace::bank::BankError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layer {
    name: Arc<str>,
    pub(super) takes: Arc<Takes>,
    gain_db: f32,
    delay_ms: f32,
    condition: Condition,
    kinds: [bool; EventKind::ALL.len()],
    steps_after_water: u8,
}

enumeration! {
    /// When a [`Layer`] plays.
    pub enum Condition {
        /// With every event.
        Always "always",
        /// As loud as [`Frame::wetness`](crate::Frame::wetness) says, and fading over some steps
        /// after water. Not in the water itself.
        Wet "wet",
        /// As loud as [`Frame::foliage`](crate::Frame::foliage) says.
        Foliage "foliage",
    }
}

impl Layer {
    pub(super) fn of(name: &str, takes: Arc<Takes>) -> Self {
        Self {
            name: name.into(),
            takes,
            gain_db: 0.0,
            delay_ms: 0.0,
            condition: Condition::Always,
            kinds: [true; _],
            steps_after_water: 6,
        }
    }

    /// Its gain beside the step's, from −60 to 24 dB.
    pub fn with_gain_db(self, gain_db: f32) -> Result<Self, InvalidSetting> {
        InvalidSetting::unless_in("gain_db", gain_db, super::limits::GAINS_DB)?;
        Ok(Self { gain_db, ..self })
    }

    /// How long after the step it starts, from 0 to 1,000 ms.
    pub fn with_delay_ms(self, delay_ms: f32) -> Result<Self, InvalidSetting> {
        InvalidSetting::unless_in("delay_ms", delay_ms, 0.0..=1000.0)?;
        Ok(Self { delay_ms, ..self })
    }

    /// Plays only under this condition.
    #[must_use]
    pub fn with_condition(self, condition: Condition) -> Self {
        Self { condition, ..self }
    }

    /// Plays only with these kinds of event. A late step counts as a step too.
    #[must_use]
    pub fn with_kinds(self, kinds: &[EventKind]) -> Self {
        let is_named = |kind| {
            kinds.contains(&kind) || (kind == EventKind::Late && kinds.contains(&EventKind::Step))
        };
        Self { kinds: std::array::from_fn(|index| is_named(EventKind::ALL[index])), ..self }
    }

    /// Over how many sounds a [wet](Condition::Wet) layer fades after water; 6 by default.
    #[must_use]
    pub fn with_steps_after_water(self, steps_after_water: u8) -> Self {
        Self { steps_after_water, ..self }
    }

    /// Its name. A bank has one layer of each name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it plays with this kind of event.
    pub fn plays_with(&self, kind: EventKind) -> bool {
        self.kinds[kind as usize]
    }

    /// Unlike a step, a layer may be silent.
    pub(crate) fn takes_for(&self, event: &Event) -> Option<TakeSet<'_>> {
        let set = self.plays_with(event.kind).then(|| self.takes.for_event(event, false));
        set.filter(|set| set.fit.suits())
    }

    pub(super) fn can_play(&self) -> bool {
        self.takes.labels.iter().any(|label| {
            let event = |&kind| Event::new(0.0, kind).with_surface(label.surface);
            EventKind::ALL.iter().any(|kind| self.takes_for(&event(kind)).is_some())
        })
    }

    getters! {
        /// Its gain beside the step's.
        gain_db -> f32 = gain_db;
        /// How long after the step it starts.
        delay_ms -> f32 = delay_ms;
        /// When it plays.
        condition -> Condition = condition;
        /// Over how many sounds it fades after water.
        steps_after_water -> u8 = steps_after_water;
    }
}
