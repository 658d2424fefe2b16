use std::fmt;

use crate::accessors::getters;
use crate::{EventKind, Foot, Gait, Surface};

/// Where takes go whose names give no surface.
pub(super) const UNNAMED_SURFACE: Surface = Surface::named("default");

/// What a take is for. It starts as a step for any gait and either foot.
///
/// ```
/// use footpace::bank::TakeLabel;
/// use footpace::{Foot, Gait, Surface};
///
/// let label = TakeLabel::new(Surface::SAND).with_gait(Gait::Run).with_foot(Foot::Left);
/// assert_eq!(label.to_string(), "sand run left");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TakeLabel {
    pub(super) surface: Surface,
    pub(super) kind: EventKind,
    pub(super) gait: Option<Gait>,
    pub(super) foot: Option<Foot>,
}

impl TakeLabel {
    /// A step on this surface.
    pub const fn new(surface: Surface) -> Self {
        Self { surface, kind: EventKind::Step, gait: None, foot: None }
    }

    /// A step on the surface `default`, which stands in for all that have no takes.
    pub const fn any_surface() -> Self {
        Self::new(UNNAMED_SURFACE)
    }

    /// For this kind of event.
    #[must_use]
    pub const fn with_kind(self, kind: EventKind) -> Self {
        Self { kind, ..self }
    }

    /// For this gait.
    #[must_use]
    pub const fn with_gait(self, gait: Gait) -> Self {
        Self { gait: Some(gait), ..self }
    }

    /// For this foot.
    #[must_use]
    pub const fn with_foot(self, foot: Foot) -> Self {
        Self { foot: Some(foot), ..self }
    }

    getters! {
        /// The surface.
        surface -> Surface = surface;
        /// The kind of event.
        kind -> EventKind = kind;
        /// The gait, if the take is for only one.
        gait -> Option<Gait> = gait;
        /// The foot, if the take is for only one.
        foot -> Option<Foot> = foot;
    }
}

/// `gravel step`, `gravel sprint left` or `gravel landing`.
impl fmt::Display for TakeLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gait = self.gait.map(Gait::name);
        let kind = (self.kind != EventKind::Step || gait.is_none()).then(|| self.kind.name());
        let words = [Some(self.surface.name()), kind, gait, self.foot.map(Foot::name)];
        f.pad(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
