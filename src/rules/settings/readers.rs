//! Which rules read each setting, so that one that is changed in vain can be named.

use super::table::settings_table;
use super::values::Settings;
use super::{InvalidSetting, QuietRule, Trigger};

/// Why nothing reads a setting.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unread {
    /// It is the shooter rules', and the natural ones are on, or the other way round.
    OtherRules,
    /// Its rule needs this.
    Without(&'static str),
}

/// Each rule, the one that it is a part of, and what else it needs.
macro_rules! readers {
    ($it:ident: $($reader:ident in $whole:ident if $is_on:expr, $unread:expr;)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Reader { Any, $($reader,)* }

        impl Reader {
            pub fn unread(self, $it: &Settings) -> Option<Unread> {
                use Unread::*;
                match self {
                    Self::Any => None,
                    $(Self::$reader => Self::$whole.unread($it).or((!$is_on).then_some($unread)),)*
                }
            }
        }
    };
}

readers! { it:
    Check in Any if it.check_velocity, Without("check_velocity = true");
    Impacts in Any if it.impacts, Without("impacts = true");
    Jumps in Any if it.jumps, Without("jumps = true");
    Stride in Any if it.trigger == Trigger::Stride, Without("trigger = \"stride\"");
    Feet in Any if it.natural_rules || it.trigger.is_by_plant(), OtherRules;
    TorsoSpeed in Any if it.torso_follows_speed, Without("torso_follows_speed = true");
    TorsoSwitch in Any if !it.torso_follows_speed, Without("torso_follows_speed = false");

    Shooter in Any if !it.natural_rules, OtherRules;
    Threshold in Shooter if it.quiet_rule == QuietRule::Threshold, Without(THRESHOLD);
    BaseThreshold in Shooter
        if it.quiet_rule == QuietRule::Threshold || it.pace_limit || it.held_steps, Without(THRESHOLD);
    Headroom in Threshold if it.turn_headroom, Without("turn_headroom = true");
    Travel in Headroom if it.travel_limits_headroom, Without("travel_limits_headroom = true");
    WalkOrAim in Shooter
        if it.quiet_rule == QuietRule::WalkOrAim, Without("quiet_rule = \"walk_or_aim\"");
    Pace in Shooter if it.pace_limit, Without("pace_limit = true");
    Forgiveness in Shooter if it.forgiveness, Without("forgiveness = true");
    ShooterLandings in Shooter if it.landings, Without("landings = true");
    ShooterImpacts in Shooter if it.impacts, Without("impacts = true");
    ShooterPlants in Shooter if it.trigger.is_by_plant(), Without("trigger = \"plant\"");
    HeldSteps in Shooter if it.held_steps, Without("held_steps = true");
    Trials in HeldSteps if it.trials, Without("trials = true");
    FloorShare in Shooter if it.floor_follows_run_speed, Without("floor_follows_run_speed = true");

    Natural in Any if it.natural_rules, OtherRules;
    Scuffs in Natural if it.scuffs, Without("scuffs = true");
    Strokes in Natural if it.strokes, Without("strokes = true");
}

const THRESHOLD: &str = "quiet_rule = \"threshold\"";

impl Unread {
    fn of(self, name: &str, in_its_place: Option<&str>, settings: &Settings) -> InvalidSetting {
        let (with, preset) =
            if settings.natural_rules { ("with", "consistent") } else { ("without", "natural") };
        let problem = match (self, in_its_place) {
            (Self::Without(needed), _) => format!("has no effect without {needed}"),
            (Self::OtherRules, Some(other)) => {
                format!("has no effect {with} natural_rules; use {other}")
            }
            (Self::OtherRules, None) => {
                format!("has no effect {with} natural_rules; start from the `{preset}` preset")
            }
        };
        InvalidSetting::new(name, problem)
    }
}

macro_rules! declare_unread {
    ($($section:literal {
        $($(#[doc = $doc:literal])+ $name:ident: $type:ty $(= $base:expr)? $(, in $range:expr)?;
            read_by $reader:ident $(or $other:ident)?,)*
    })*) => {
        impl Settings {
            /// The settings that nothing reads, and that have a value which none of `usual` has.
            pub fn changed_in_vain(&self, usual: &[&Self]) -> Vec<InvalidSetting> {
                let mut found = Vec::new();
                $($(if let Some(unread) = Reader::$reader.unread(self)
                    && usual.iter().all(|usual| usual.$name != self.$name)
                {
                    let other = None$(.or({ _ = self.$other; Some(stringify!($other)) }))?;
                    found.push(unread.of(stringify!($name), other, self));
                })*)*
                found
            }
        }
    };
}

settings_table!(declare_unread);
