use super::manifest::Switches;
use crate::InvalidSetting;
use crate::accessors::setters;
use crate::bank::audio::Processing;
use crate::bank::limits::RATES_HZ;

/// What is done to sound files as they load.
///
/// Every step is on unless `bank.toml` turns it off. A step set here overrides `bank.toml`.
///
/// ```
/// use footpace::bank::LoadOptions;
///
/// let already_mixed = LoadOptions::default().match_loudness(false).sample_rate_hz(44_100);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct LoadOptions {
    switches: Switches,
    rate_hz: u32,
    pub(super) is_raw: bool,
}

impl Default for LoadOptions {
    fn default() -> Self {
        Self { switches: Switches::default(), rate_hz: 48_000, is_raw: false }
    }
}

impl LoadOptions {
    /// Every step off, no gains and [`Variation::NONE`](super::super::Variation::NONE), whatever
    /// `bank.toml` says. Silent and identical takes are kept.
    ///
    /// A mono file that is already at the bank's rate loads bit for bit.
    pub fn raw() -> Self {
        Self { is_raw: true, ..Self::default() }
    }

    setters! {
        /// The rate to which takes are resampled, from 1,000 to 768,000 Hz; 48,000 by default.
        ///
        /// A bank plays at any output rate, and bit for bit only at its own.
        sample_rate_hz(rate_hz: u32) => rate_hz = rate_hz;
        /// Where channels would cancel each other in the mix to mono, keeps only the loudest.
        fix_phase(on: bool) => switches.fix_phase = Some(on);
        /// Cuts a recording of three or more steps into a take for each, heel and toe together.
        cut_walks(on: bool) => switches.cut_walks = Some(on);
        /// Filters out offset and what lies under 40 Hz.
        remove_rumble(on: bool) => switches.remove_rumble = Some(on);
        /// Cuts the silence before the onset, which a player would hear as lag, and after the tail.
        trim_silence(on: bool) => switches.trim_silence = Some(on);
        /// Fades the first 0.5 ms and the last 10 ms, so that an abrupt end does not click.
        fade_ends(on: bool) => switches.fade_ends = Some(on);
        /// Brings each take to the built-in takes' −30 LUFS, or as near as a peak of −1 dBFS allows.
        match_loudness(on: bool) => switches.match_loudness = Some(on);
    }

    pub(super) fn check(&self) -> Result<(), InvalidSetting> {
        InvalidSetting::unless_in("sample_rate_hz", self.rate_hz, RATES_HZ)
    }

    pub(super) fn processing(&self, manifest: &Switches) -> Processing {
        let is_on = |switch: fn(&Switches) -> Option<bool>| {
            switch(&self.switches).unwrap_or(!self.is_raw && switch(manifest).unwrap_or(true))
        };
        Processing {
            rate_hz: self.rate_hz,
            fix_phase: is_on(|switches| switches.fix_phase),
            cut_walks: is_on(|switches| switches.cut_walks),
            remove_rumble: is_on(|switches| switches.remove_rumble),
            trim_silence: is_on(|switches| switches.trim_silence),
            fade_ends: is_on(|switches| switches.fade_ends),
            match_loudness: is_on(|switches| switches.match_loudness),
        }
    }
}
