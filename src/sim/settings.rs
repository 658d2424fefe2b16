//! The `[mover]` table: every constant of the movement. Lengths are in Source units.

use serde::Deserialize;

use super::number::ranges;

macro_rules! mover_settings {
    ($($(#[$doc:meta])* $name:ident $check:literal = $default:literal in $range:expr;)*) => {
        #[derive(Clone, Copy, Debug, Deserialize)]
        #[serde(default, deny_unknown_fields, expecting = "a table of mover settings")]
        pub(super) struct MoverSettings {
            $($(#[$doc])* #[serde(deserialize_with = $check)] pub $name: f64,)*
        }

        impl Default for MoverSettings {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        ranges! { $($name: $range;)* }
    };
}

// serde takes the name of a check only as a string, so each name is here twice.
mover_settings! {
    /// Running speed without a weapon.
    base_speed_u_per_s "base_speed_u_per_s" = 200.0 in 0.1..=100_000.0;
    weapon_factor "weapon_factor" = 0.85 in 0.01..=10.0;
    walk_factor "walk_factor" = 0.75 in 0.0..=2.0;
    crouch_factor "crouch_factor" = 0.75 in 0.0..=2.0;
    aim_factor "aim_factor" = 0.6 in 0.0..=2.0;
    sprint_factor "sprint_factor" = 1.35 in 0.0..=10.0;
    /// From pressing crouch until it takes effect.
    crouch_ms "crouch_ms" = 400.0 in 0.0..=10_000.0;
    /// From releasing crouch until it ends.
    stand_ms "stand_ms" = 200.0 in 0.0..=10_000.0;
    friction_per_s "friction_per_s" = 4.0 in 0.0..=1000.0;
    /// Friction treats a slower character as this fast, so that it comes to rest.
    stop_speed_u_per_s "stop_speed_u_per_s" = 100.0 in 0.0..=100_000.0;
    /// The wished speed is gained this many times a second.
    acceleration_per_s "acceleration_per_s" = 10.0 in 0.0..=1000.0;
    /// In the air, keys add speed in their direction only up to this.
    air_control_u_per_s "air_control_u_per_s" = 30.0 in 0.0..=100_000.0;
    gravity_u_per_s2 "gravity_u_per_s2" = 800.0 in 1.0..=100_000.0;
    jump_height_u "jump_height_u" = 36.0 in 0.0..=100_000.0;
    ladder_speed_u_per_s "ladder_speed_u_per_s" = 200.0 in 0.0..=100_000.0;
    /// How quickly an action's `speed_m_per_s` is reached.
    plain_acceleration_m_per_s2 "plain_acceleration_m_per_s2" = 25.0 in 0.01..=100_000.0;
    /// The animation plants a foot each time this much is covered.
    stride_u "stride_u" = 80.0 in 0.01..=10_000_000.0;
}
