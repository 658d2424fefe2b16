//! Plants: blended animations put each foot down twice, and only the first counts.

use super::Context;
use crate::movement::{Foot, Micros};
use crate::rules::Reason;

/// The last plant of each pair of feet. A biped's are the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Plants {
    pub fore: Option<Plant>,
    pub hind: Option<Plant>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plant {
    pub foot: Foot,
    pub time: Micros,
}

impl Plants {
    /// Remembers a plant, or says why it is dropped.
    pub(super) fn admit(&mut self, foot: Foot, context: &Context) -> Result<(), Reason> {
        let Context { rules, body, frame, .. } = context;
        let (last, time) =
            (if foot.is_hind() { &mut self.hind } else { &mut self.fore }, frame.time());
        let repeats_within = Micros::from_ms(rules.repeated_plant_ms() * body.time_scale);
        match *last {
            Some(last) if time < last.time || (time == last.time && foot == last.foot) => {
                Err(Reason::NotLater)
            }
            Some(last) if foot == last.foot && time - last.time < repeats_within => {
                Err(Reason::RepeatedPlant)
            }
            _ => {
                *last = Some(Plant { foot, time });
                Ok(())
            }
        }
    }
}
