use super::loudness;
use super::table::settings_table;
use super::values::{self, Settings, Volumes};
use super::{AirborneStep, Body, InvalidSetting, LoudWhen, Preset, QuietRule, Trigger};
use crate::movement::{CleanupSettings, Micros, Motion, Surface, TrackerSettings};

/// Every constant and switch of the rules: a [`Preset`] plus overrides, always valid.
///
/// A setting has the same name in TOML, as a getter here, and as a setter on [`RulesBuilder`].
/// Lengths are in metres whatever the game's [`World`](crate::World). Each preset says which
/// switches are on; [`Rules::to_toml`] prints them.
///
/// ```
/// use footpace::{Preset, Rules};
///
/// let from_code = Rules::preset(Preset::Consistent).edit().minimum_gap_ms(200.0).build()?;
/// let from_file = Rules::from_toml("preset = 'consistent'\nminimum_gap_ms = 200")?;
/// assert_eq!(from_code, from_file);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub(super) preset: Preset,
    pub(super) settings: Settings,
    pub(super) volumes: Volumes,
    prepared: Prepared,
}

/// Part of the settings again, in the form that every frame reads.
#[derive(Clone, Debug, PartialEq)]
struct Prepared {
    minimum_gap: Micros,
    restart_after: Micros,
    cleanup: CleanupSettings,
    body: Body,
}

/// [`Rules`] being changed. [`RulesBuilder::build`] checks them.
///
/// ```
/// let refusal = footpace::Rules::default().edit().minimum_gap_ms(-5.0).build().unwrap_err();
/// assert_eq!(refusal.setting(), "minimum_gap_ms");
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder(Rules);

impl Rules {
    /// A preset, unchanged.
    pub fn preset(preset: Preset) -> Self {
        let (settings, volumes) = (preset.settings(), preset.volumes().iter().copied().collect());
        Self { preset, prepared: settings.prepared(), settings, volumes }
    }

    /// Starts a change to these rules.
    pub fn edit(&self) -> RulesBuilder {
        RulesBuilder(self.clone())
    }

    /// These rules for a game whose characters run at another speed.
    ///
    /// Every speed that describes walking is scaled, and the stride with it. Times and fall speeds stay.
    /// Under the natural rules, this speed then has the cadence, volume and gait of a run at 5 m/s.
    ///
    /// ```
    /// let stroll = footpace::Rules::default().fit_to_run_speed(1.4)?;
    /// assert_eq!(stroll.floor_m_per_s(), 0.35);
    /// # Ok::<(), footpace::InvalidSetting>(())
    /// ```
    pub fn fit_to_run_speed(&self, m_per_s: f32) -> Result<Self, InvalidSetting> {
        InvalidSetting::unless_in("fit_to_run_speed_m_per_s", m_per_s, values::RUN_SPEED)?;
        let mut fitted = self.edit();
        fitted.0.settings.fit_to_run_speed(m_per_s);
        fitted.build()
    }

    /// Each setting that differs from the preset's though no rule reads it, with what to use in its place.
    ///
    /// ```
    /// let rules = footpace::Rules::from_toml("preset = 'natural'\ninterval_ms = 900")?;
    /// let warning = "interval_ms has no effect with natural_rules; use walk_steps_per_minute";
    /// assert_eq!(rules.warnings()[0].to_string(), warning);
    /// # Ok::<(), footpace::FileError>(())
    /// ```
    pub fn warnings(&self) -> Vec<InvalidSetting> {
        let (plain, mut fitted) = (self.preset.settings(), self.preset.settings());
        fitted.fit_to_run_speed(self.run_speed_m_per_s());
        self.settings.changed_in_vain(&[&plain, &fitted, &Settings::NO_RULES])
    }

    /// The quiet and the loud volume of a step on this surface.
    pub fn surface_volumes(&self, surface: Surface) -> [f32; 2] {
        let own = |surface| self.volumes.get(&surface).copied();
        let plain = [self.quiet_volume(), self.loud_volume()];
        own(surface).unwrap_or_else(|| match self.material_of(surface) {
            Some(material) => own(material).unwrap_or(plain.map(|it| it * loudness::of(material))),
            None => plain,
        })
    }

    /// What this surface multiplies a sound by, against concrete.
    pub(crate) fn loudness(&self, surface: Surface) -> f32 {
        self.material_of(surface).map_or(1.0, loudness::of)
    }

    fn material_of(&self, surface: Surface) -> Option<Surface> {
        if !(self.natural_rules() && self.surface_loudness()) {
            return None;
        }
        if Surface::BUILT_IN.contains(&surface) { Some(surface) } else { surface.material() }
    }

    /// What a foot meets above this floor. The shooter rules know one ladder.
    pub(crate) fn step_surface(&self, now: &Motion, floor: Surface) -> Surface {
        let is_kept = now.on_ladder() && self.natural_rules() && floor.is_ladder();
        if is_kept { floor } else { now.step_surface(floor) }
    }

    pub(crate) fn cleanup(&self) -> &CleanupSettings {
        &self.prepared.cleanup
    }

    /// Equal rules hash alike, unless a zero differs in its sign.
    #[cfg(feature = "engine")]
    pub(crate) fn hash_into(&self, hasher: &mut impl std::hash::Hasher) {
        self.settings.hash_into(hasher);
        for (surface, volumes) in &self.volumes {
            std::hash::Hash::hash(&(surface, volumes.map(f32::to_bits)), hasher);
        }
    }

    pub(crate) fn body(&self) -> &Body {
        &self.prepared.body
    }

    pub(crate) fn minimum_gap(&self) -> Micros {
        self.prepared.minimum_gap
    }

    pub(crate) fn restart_after(&self) -> Micros {
        self.prepared.restart_after
    }

    #[inline]
    pub(crate) fn tracker_settings(&self) -> TrackerSettings<'_> {
        TrackerSettings {
            restart_after: self.prepared.restart_after,
            run_speed_m_per_s: self.run_speed_m_per_s() * self.body().time_scale,
            cleanup: &self.prepared.cleanup,
        }
    }
}

impl Settings {
    fn fit_to_run_speed(&mut self, m_per_s: f32) {
        let old_run_speed = std::mem::replace(&mut self.run_speed_m_per_s, m_per_s);
        let shooters = [
            &mut self.floor_when_low_m_per_s,
            &mut self.fast_m_per_s,
            &mut self.fast_when_low_m_per_s,
        ];
        let anyones = [
            &mut self.floor_m_per_s,
            &mut self.stride_m,
            &mut self.teleport_m_per_s,
            &mut self.torso_top_m_per_s,
            &mut self.torso_top_crouched_m_per_s,
            &mut self.torso_top_sprinting_m_per_s,
            &mut self.torso_still_m_per_s,
        ];
        for value in shooters.into_iter().filter(|_| !self.natural_rules).chain(anyones) {
            *value = *value / old_run_speed * m_per_s;
        }
    }

    fn prepared(&self) -> Prepared {
        let body = Body::of(self);
        // A network is no quicker for a small character.
        let gap_scale = body.time_scale.max(1.0);
        let window_s = self.velocity_window_ms * 1e-3;
        // Slowly enough that a body at the floor speed gets clear of the noise.
        let settling_s = (1.5 * self.position_noise_m / self.floor_m_per_s).min(4.0 * window_s);
        let cleanup = CleanupSettings {
            check_velocity: self.check_velocity,
            follow_share: self.velocity_follow_share,
            trust_first_velocity: self.trust_first_velocity,
            smooth_positions: self.smooth_positions,
            window_s: window_s * body.time_scale,
            noise_m: self.position_noise_m * body.size,
            settling_s: settling_s.max(2.0 * window_s) * body.time_scale,
            jitter_s: self.position_jitter_ms * 1e-3,
            longest_gap_s: self.longest_position_gap_ms * 1e-3 * gap_scale,
            detect_teleports: self.detect_teleports,
            teleport_m_per_s: self.teleport_m_per_s * body.time_scale,
            gravity_m_per_s2: self.strongest_gravity_m_per_s2,
        };
        let [minimum_gap, restart_after] =
            [self.minimum_gap_ms, self.restart_after_ms].map(Micros::from_ms);
        Prepared { minimum_gap, restart_after, cleanup, body }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::preset(Preset::default())
    }
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        Self::preset(preset)
    }
}

impl RulesBuilder {
    /// Gives a surface its own quiet and loud volume.
    pub fn surface_volumes(mut self, surface: Surface, quiet: f32, loud: f32) -> Self {
        self.0.volumes.insert(surface, [quiet, loud]);
        self
    }

    /// The rules, or the first setting that is out of range.
    pub fn build(self) -> Result<Rules, InvalidSetting> {
        values::check(&self.0.settings, &self.0.volumes)?;
        Ok(Rules { prepared: self.0.settings.prepared(), ..self.0 })
    }
}

macro_rules! declare_accessors {
    ($($section:literal {
        $($(#[doc = $doc:literal])+ $name:ident: $type:ty $(= $base:expr)? $(, in $range:expr)?;
            read_by $reader:ident $(or $other:ident)?,)*
    })*) => {$(
        #[doc = $section]
        impl Rules {$(
            $(#[doc = $doc])+
            $(#[doc = concat!("\n\nDefault: `", stringify!($base), "`.")])?
            #[inline]
            pub fn $name(&self) -> $type {
                self.settings.$name
            }
        )*}

        #[doc = $section]
        impl RulesBuilder {$(
            $(#[doc = $doc])+
            pub fn $name(mut self, value: $type) -> Self {
                self.0.settings.$name = value;
                self
            }
        )*}
    )*};
}

settings_table!(declare_accessors);
