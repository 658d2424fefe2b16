use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::fallback::Fit;
use super::lookup::TakeSet;
use super::takes::Takes;
use super::{BankError, Layer, MAX_LAYERS, Take, TakeLabel, Variation};
use crate::{Event, EventKind, Surface};

/// Above these bits a take's index names its layer, counted from 1. No bank can hold as many takes.
const TAKE_BITS: u32 = 27;

/// Takes ready to play. It is never empty, and a clone shares the samples.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::Engine;
/// use footpace::bank::{Bank, Variation};
///
/// let heavy = Bank::builtin().with_variation(Variation::default().with_pitch_semitones(-3.0, -1.0)?);
/// let (steps, processor) = Engine::builder().bank(heavy).build()?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Bank {
    contents: Arc<Takes>,
    layers: Arc<[Layer]>,
    variation: Variation,
}

impl Layer {
    /// A layer that plays with every event, at once, and at the event's volume.
    ///
    /// It varies as the bank that it is added to. Any layers of `takes` itself are left out.
    pub fn new(name: &str, takes: Bank) -> Self {
        Self::of(name, takes.contents)
    }

    /// What it plays.
    pub fn takes(&self) -> Bank {
        Bank::new(self.takes.clone())
    }
}

impl Bank {
    pub(super) fn new(contents: Arc<Takes>) -> Self {
        Self { contents, layers: Arc::new([]), variation: Variation::default() }
    }

    /// How takes vary from step to step.
    pub fn variation(&self) -> Variation {
        self.variation
    }

    /// The same takes with another variation.
    #[must_use]
    pub fn with_variation(self, variation: Variation) -> Self {
        Self { variation, ..self }
    }

    /// The surface that stands in for those with no takes and no parent.
    pub fn default_surface(&self) -> Surface {
        self.contents.default_surface
    }

    /// The same takes with one more layer, which replaces any of the same name. There can be 8.
    pub fn with_layer(self, layer: Layer) -> Result<Self, BankError> {
        if !layer.can_play() {
            return Err(BankError::SilentLayer(layer.name().into()));
        }
        let mut layers = self.layers.to_vec();
        match layers.iter().position(|other| other.name() == layer.name()) {
            Some(index) => layers[index] = layer,
            None if layers.len() == MAX_LAYERS => return Err(BankError::TooManyLayers),
            None => layers.push(layer),
        }
        Ok(Self { layers: layers.into(), ..self })
    }

    /// The same takes with no layers.
    #[must_use]
    pub fn without_layers(self) -> Self {
        Self { layers: Arc::new([]), ..self }
    }

    /// Its layers, in the order they were added.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The surface whose takes play for a step on this one, if neither it nor a parent has any.
    pub fn stand_in_for(&self, surface: Surface) -> Option<Surface> {
        let step = Event::new(0.0, EventKind::Step).with_surface(surface);
        let set = self.contents.lookup.takes_for(&step, false);
        let played = self.label(*set.takes.first()?)?.surface;
        (set.fit.is_stand_in && played != surface).then_some(played)
    }

    /// Whether, as a character's own bank, it has no step for this surface and so looks to the engine's.
    pub fn borrows(&self, surface: Surface) -> bool {
        !self.takes_for(&Event::new(0.0, EventKind::Step).with_surface(surface)).fit.suits()
    }

    /// Every take's label, mono samples and sample rate in Hz, in the order they were added.
    /// Each layer lists its own.
    pub fn takes(&self) -> impl ExactSizeIterator<Item = (TakeLabel, &[f32], u32)> {
        let Takes { labels, takes, .. } = &*self.contents;
        labels.iter().zip(takes).map(|(label, take)| (*label, take.samples(), take.rate_hz()))
    }

    /// The memory that the samples occupy, with those of its layers.
    pub fn size_bytes(&self) -> usize {
        let layers = self.layers.iter().map(|layer| layer.takes.size_bytes());
        self.contents.size_bytes() + layers.sum::<usize>()
    }

    /// Real-time safe: every fallback was resolved when the bank was built.
    pub(crate) fn takes_for(&self, event: &Event) -> TakeSet<'_> {
        let set = self.contents.for_event(event, self.variation.shuffle());
        if self.contents.is_whole { TakeSet { fit: Fit::EXACT, ..set } } else { set }
    }

    /// The index in this bank of a take in the layer at this place.
    pub(crate) fn index_in_layer(layer: usize, take: u32) -> u32 {
        (layer as u32 + 1) << TAKE_BITS | take
    }

    #[inline]
    pub(crate) fn take(&self, index: u32) -> Option<&Take> {
        self.contents.takes.get(index as usize).or_else(|| {
            let layer = self.layers.get(((index >> TAKE_BITS) as usize).checked_sub(1)?)?;
            layer.takes.takes.get(index as usize % (1 << TAKE_BITS))
        })
    }

    pub(crate) fn label(&self, index: u32) -> Option<&TakeLabel> {
        self.contents.labels.get(index as usize)
    }

    /// With a layer's delay.
    pub(crate) fn longest_take_s(&self) -> f32 {
        let length_s = |layer: &Layer| layer.delay_ms() / 1000.0 + layer.takes.longest_s();
        self.layers.iter().map(length_s).fold(self.contents.longest_s(), f32::max)
    }

    /// The lowest rate at which every take can be played with no filter of its own.
    pub(crate) fn rate_hz(&self) -> u32 {
        self.layers.iter().map(|layer| layer.takes.rate_hz).fold(self.contents.rate_hz, u32::max)
    }

    /// Clones hash alike.
    pub(crate) fn hash_into(&self, hasher: &mut impl Hasher) {
        let ranges = [self.variation.pitch_semitones(), self.variation.gain_db()];
        let bits = ranges.map(|range| range.map(f32::to_bits));
        (Arc::as_ptr(&self.contents), Arc::as_ptr(&self.layers), bits).hash(hasher);
    }

    /// Whether one is a clone of the other.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.contents, &other.contents)
            && Arc::ptr_eq(&self.layers, &other.layers)
            && self.variation == other.variation
    }
}

impl fmt::Debug for Bank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bank")
            .field("takes", &self.contents.takes.len())
            .field("default_surface", &self.default_surface())
            .field("layers", &self.layers.iter().map(Layer::name).collect::<Vec<_>>())
            .field("variation", &self.variation)
            .finish_non_exhaustive()
    }
}
