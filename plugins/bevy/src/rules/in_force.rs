//! Works out a character's rules, when something that they depend on has changed.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_asset::prelude::*;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use footpace::{Preset, Rules, Trigger};

use super::{AnimatedSteps, BodySize, DefaultFootstepRules, FootstepRules, RulesAsset};
use crate::mistakes::FootstepMistakes;
use crate::skeleton::Limbs;
use crate::space::Space;

/// `None` while a file loads.
#[derive(Clone, Component, Debug, Default)]
pub(crate) struct RulesInForce(Option<Arc<Rules>>);

impl RulesInForce {
    #[inline]
    pub fn get(&self) -> Option<&Arc<Rules>> {
        self.0.as_ref()
    }
}

#[derive(SystemParam)]
pub(crate) struct Library<'w, 's> {
    default: Res<'w, DefaultFootstepRules>,
    server: Option<Res<'w, AssetServer>>,
    files: Option<Res<'w, Assets<RulesAsset>>>,
    news: Option<Res<'w, Messages<AssetEvent<RulesAsset>>>>,
    cursor: Local<'s, MessageCursor<AssetEvent<RulesAsset>>>,
    /// So that a crowd shares one copy of a file.
    shared: Local<'s, HashMap<AssetId<RulesAsset>, Arc<Rules>>>,
}

impl Library<'_, '_> {
    fn has_changed(&mut self) -> bool {
        let has_news = self.news.as_ref().is_some_and(|news| self.cursor.read(news).count() > 0);
        if has_news {
            self.shared.clear();
        }
        has_news || self.default.is_changed()
    }

    /// The first of a character's own and the default that is no failed file.
    fn rules_for(&mut self, own: Option<&FootstepRules>) -> Option<Arc<Rules>> {
        for choice in own.into_iter().chain([&self.default.0]) {
            let id = match choice {
                FootstepRules::Inline(rules) => return Some(rules.0.clone()),
                FootstepRules::Asset(file) => file.id(),
            };
            if let Some(RulesAsset(rules)) = self.files.as_ref().and_then(|files| files.get(id)) {
                return Some(self.shared.entry(id).or_insert_with(|| rules.clone().into()).clone());
            }
            if self.server.as_ref().is_some_and(|server| server.load_state(id).is_loading()) {
                return None;
            }
        }
        Some(Rules::preset(Preset::Natural).into())
    }
}

type Choices = (Option<&'static FootstepRules>, Option<&'static BodySize>, Has<AnimatedSteps>);
type Chosen =
    Or<(Added<RulesInForce>, Changed<FootstepRules>, Changed<BodySize>, Added<AnimatedSteps>)>;

pub(crate) fn resolve(
    mut library: Library,
    mut characters: ParamSet<(Query<(Entity, Choices, &mut RulesInForce)>, Query<Entity, Chosen>)>,
    (mut skeletons, space): (Query<(Entity, &mut Limbs)>, Res<Space>),
    mut removed: (
        RemovedComponents<FootstepRules>,
        RemovedComponents<BodySize>,
        RemovedComponents<AnimatedSteps>,
        RemovedComponents<Limbs>,
    ),
    mut stale: Local<Vec<Entity>>,
    mut mistakes: ResMut<FootstepMistakes>,
) {
    stale.extend(removed.0.read().chain(removed.1.read()).chain(removed.2.read()));
    stale.extend(removed.3.read().chain(characters.p1()));
    for (entity, mut limbs) in &mut skeletons {
        stale.extend(std::mem::take(&mut limbs.is_new).then_some(entity));
    }
    let mut characters = characters.p0();
    if library.has_changed() {
        *stale = characters.iter().map(|(entity, ..)| entity).collect();
    }
    stale.retain(|&entity| {
        let Ok((_, (own, size, is_animated), mut in_force)) = characters.get_mut(entity) else {
            return false;
        };
        let mut rules = library.rules_for(own);
        if let Some(rules) = &mut rules {
            for warning in rules.warnings() {
                mistakes.name(warning.setting(), || format!("{entity}'s rules: {warning}"));
            }
            let sized =
                size.map(|size| rules.edit().leg_length_m(size.leg_length_m).legs(size.legs));
            match sized.map(|edit| edit.build()) {
                Some(Ok(sized)) => *rules = sized.into(),
                Some(Err(cause)) => {
                    mistakes.name("bad size", || format!("{entity}'s BodySize is ignored: {cause}"))
                }
                None => {
                    let limbs = skeletons.get(entity).ok();
                    let measured = limbs.and_then(|it| measured(rules, it.1, &space));
                    measured.into_iter().for_each(|it| *rules = it.into());
                }
            }
            if is_animated && let Ok(planted) = rules.edit().trigger(Trigger::Plant).build() {
                *rules = planted.into();
            }
        }
        in_force.0 = rules;
        in_force.0.is_none()
    });
}

/// With the skeleton's size, where they have only a person's. `None` if they read no size, or cannot have that one.
fn measured(rules: &Rules, limbs: &Limbs, space: &Space) -> Option<Rules> {
    let mut edit = rules.edit();
    if let Some(length) = limbs.leg_length
        && rules.leg_length_m() == BodySize::HUMAN.leg_length_m
    {
        edit = edit.leg_length_m(length / space.units.units_per_metre());
    }
    if rules.natural_rules() && rules.legs() == BodySize::HUMAN.legs {
        edit = edit.legs(limbs.all.len().next_multiple_of(2).clamp(2, 8) as u8);
    }
    edit.build().ok()
}
