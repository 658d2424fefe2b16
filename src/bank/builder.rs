use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::fallback::{Groups, Parents, lineage};
use super::label::UNNAMED_SURFACE;
use super::limits::{MAX_BANK_SAMPLES, MAX_TAKES_IN_SET, check_take};
use super::lookup::Lookup;
use super::takes::Takes;
use super::{Bank, BankError, Layer, Take, TakeLabel};
use crate::{EventKind, Surface};

/// Makes a [`Bank`] from raw samples.
///
/// ```
/// use footpace::Surface;
/// use footpace::bank::{Bank, TakeLabel};
///
/// let bank = Bank::builder()
///     .samples(TakeLabel::new(Surface::METAL), &[0.5, -0.25, 0.125], 48_000)
///     .parent(Surface::GRATE, Surface::METAL)
///     .build()?;
/// assert_eq!(bank.default_surface(), Surface::METAL);
/// # Ok::<(), footpace::bank::BankError>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct BankBuilder {
    takes: Vec<Take>,
    labels: Vec<TakeLabel>,
    sample_count: usize,
    parents: Parents,
    default_surface: Option<Surface>,
    layers: Vec<Layer>,
    /// Its one surface is only a guess from the files' names.
    pub(super) is_for_any_surface: bool,
    /// For a pack, the surfaces whose files are named as footsteps.
    pub(super) marked: Option<BTreeSet<Surface>>,
    first_error: Option<BankError>,
}

impl Bank {
    /// Starts a bank of raw samples.
    pub fn builder() -> BankBuilder {
        BankBuilder::default()
    }
}

impl BankBuilder {
    /// Adds a take of mono samples, which are stored untouched.
    ///
    /// [`build`](Self::build) fails unless they are finite, within ±65,536, from one sample to
    /// 10 s long, and at 1,000 to 768,000 Hz.
    pub fn samples(mut self, label: TakeLabel, samples: &[f32], rate_hz: u32) -> Self {
        if let Err(cause) = check_take(samples, rate_hz) {
            self.first_error.get_or_insert(BankError::InvalidTake { label, cause });
        } else if self.sample_count + samples.len() > MAX_BANK_SAMPLES {
            self.first_error.get_or_insert(BankError::TooLarge);
        } else {
            self.push(label, Take::new(samples.iter().copied(), rate_hz));
        }
        self
    }

    /// Lets `surface` sound like `parent` where it has no takes of its own.
    pub fn parent(mut self, surface: Surface, parent: Surface) -> Self {
        self.parents.insert(surface, parent);
        self
    }

    /// Sets the surface that stands in for all others.
    ///
    /// Without this it is the first of these to have step takes: a surface named `default`,
    /// concrete, the surface with the most. With it, a character's own bank borrows no step from the engine's.
    pub fn default_surface(mut self, surface: Surface) -> Self {
        self.default_surface = Some(surface);
        self
    }

    /// Adds a layer, as [`Bank::with_layer`] does.
    ///
    /// A bank may hold layers alone: as a character's own, it adds them to the engine's steps.
    pub fn layer(mut self, layer: Layer) -> Self {
        self.layers.push(layer);
        self
    }

    /// Finishes the bank, with the default [`Variation`](super::Variation).
    pub fn build(mut self) -> Result<Bank, BankError> {
        let default_surface = self.checked_default_surface()?;
        let layers = std::mem::take(&mut self.layers);
        layers.into_iter().try_fold(self.finish(default_surface), Bank::with_layer)
    }

    fn checked_default_surface(&self) -> Result<Surface, BankError> {
        if let Some(error) = &self.first_error {
            return Err(error.clone());
        }
        let groups = self.groups();
        if let Some((label, _)) = groups.iter().find(|(_, takes)| takes.len() > MAX_TAKES_IN_SET) {
            return Err(BankError::TooManyTakes(*label));
        }
        let is_own_ancestor =
            |surface: &&Surface| lineage(&self.parents, **surface).skip(1).any(|s| s == **surface);
        if let Some(surface) = self.parents.keys().find(is_own_ancestor) {
            return Err(BankError::ParentLoop(*surface));
        }
        if groups.is_empty() && !self.layers.is_empty() && self.default_surface.is_none() {
            return Ok(UNNAMED_SURFACE);
        }
        let natural_default =
            natural_default(&groups, self.marked.as_ref()).ok_or(BankError::Empty)?;
        let default_surface = self.default_surface.unwrap_or(natural_default);
        let has_takes = |surface| groups.keys().any(|label| label.surface == surface);
        if !lineage(&self.parents, default_surface).any(has_takes) {
            return Err(BankError::SilentDefault(default_surface));
        }
        Ok(default_surface)
    }

    pub(super) fn push(&mut self, label: TakeLabel, take: Take) {
        self.sample_count += take.len();
        self.labels.push(label);
        self.takes.push(take);
    }

    /// [`Self::build`] without its checks and its layers.
    pub(super) fn finish(self, default_surface: Surface) -> Bank {
        let lookup = Lookup::new(&self.groups(), &self.parents, default_surface);
        let is_whole = self.default_surface.is_some();
        Bank::new(Arc::new(Takes {
            rate_hz: self.takes.iter().map(Take::audible_rate_hz).max().unwrap_or(0),
            takes: self.takes,
            labels: self.labels,
            lookup,
            default_surface,
            is_whole,
            is_for_any_surface: self.is_for_any_surface || default_surface == UNNAMED_SURFACE,
        }))
    }

    fn groups(&self) -> Groups {
        let mut groups = Groups::new();
        for (label, index) in self.labels.iter().zip(0..) {
            groups.entry(*label).or_default().push(index);
        }
        groups
    }
}

fn natural_default(groups: &Groups, marked: Option<&BTreeSet<Surface>>) -> Option<Surface> {
    // A pack's guessed surfaces may be no floors at all, and the default plays on any.
    let doubts = |surface: Surface| {
        let is_no_dry_floor =
            surface.is_water() || [Surface::MUD, Surface::LADDER].contains(&surface);
        let is_unknown = !Surface::BUILT_IN.contains(&surface);
        marked.map(|marked| (is_no_dry_floor, !marked.contains(&surface), is_unknown))
    };
    let groups: Vec<_> = groups.iter().collect();
    let surfaces = groups.chunk_by(|a, b| a.0.surface == b.0.surface).map(|own| {
        let steps = own.iter().filter(|(label, _)| label.kind == EventKind::Step);
        (own[0].0.surface, steps.map(|(_, takes)| takes.len()).sum::<usize>())
    });
    let best = surfaces.min_by_key(|&(surface, steps)| {
        let is_other = [UNNAMED_SURFACE, Surface::CONCRETE].map(|usual| surface != usual);
        (steps == 0, is_other, doubts(surface), Reverse(steps))
    });
    best.map(|(surface, _)| surface)
}

impl fmt::Debug for BankBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BankBuilder").field("takes", &self.takes.len()).finish_non_exhaustive()
    }
}
