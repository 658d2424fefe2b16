use crate::InvalidSetting;
use crate::accessors::getters;

/// How a take varies each time it plays. Every choice follows from the engine's seed.
///
/// ```
/// use footpace::bank::Variation;
///
/// let heavy = Variation::default().with_pitch_semitones(-3.0, -1.0)?;
/// assert_eq!(heavy.pitch_semitones(), [-3.0, -1.0]);
/// assert!(heavy.with_gain_db(-2.0, 2.0).is_err());
/// # Ok::<(), footpace::InvalidSetting>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variation {
    pitch_semitones: [f32; 2],
    gain_db: [f32; 2],
    shuffle: bool,
    effort: Option<bool>,
}

const MAX_PITCH_SEMITONES: f32 = 12.0;
const MAX_GAIN_DB: f32 = 12.0;
/// The closest two of the four step volumes are 3.7 dB apart.
const MAX_GAIN_SPREAD_DB: f32 = 3.0;

impl Variation {
    /// Takes go round in order, at their own pitch and at exactly the event's volume.
    pub const NONE: Self =
        Self { pitch_semitones: [0.0; 2], gain_db: [0.0; 2], shuffle: false, effort: None };

    /// Sets the range of pitch, within ±12 semitones. The default is ±0.8.
    pub fn with_pitch_semitones(self, low: f32, high: f32) -> Result<Self, InvalidSetting> {
        check_range("pitch_semitones", low, high, MAX_PITCH_SEMITONES)?;
        Ok(Self { pitch_semitones: [low, high], ..self })
    }

    /// Sets the range of gain, within ±12 dB. The default is ±0.75.
    ///
    /// It can span 3 dB at most, so that a quiet step is never as loud as a louder one.
    pub fn with_gain_db(self, low: f32, high: f32) -> Result<Self, InvalidSetting> {
        check_range("gain_db", low, high, MAX_GAIN_DB)?;
        // The slack lets through ends such as -4.3 and -1.3, which round apart.
        if high - low > MAX_GAIN_SPREAD_DB + 1e-5 {
            let problem = format!(
                "is [{low}, {high}]; more than {MAX_GAIN_SPREAD_DB} dB from end to end \
                 would blur the step volumes into each other"
            );
            return Err(InvalidSetting::new("gain_db", problem));
        }
        Ok(Self { gain_db: [low, high], ..self })
    }

    /// Draws takes from a shuffle bag (the default), or lets them go round in order.
    #[must_use]
    pub const fn with_shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Lets effort shape a take: duller and softer in attack at a walk or a crouch, and heavier
    /// for a loud landing. By default it is on, unless both pitch and gain are fixed.
    #[must_use]
    pub const fn with_effort(self, effort: bool) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// Whether effort shapes the takes.
    pub fn effort(&self) -> bool {
        self.effort.unwrap_or(self.varies())
    }

    pub(crate) fn varies(&self) -> bool {
        [self.pitch_semitones, self.gain_db].iter().any(|[low, high]| low != high)
    }

    getters! {
        /// The lowest and highest change of pitch.
        pitch_semitones -> [f32; 2] = pitch_semitones;
        /// The lowest and highest change of gain.
        gain_db -> [f32; 2] = gain_db;
        /// Whether takes are shuffled.
        shuffle -> bool = shuffle;
    }
}

impl Default for Variation {
    fn default() -> Self {
        Self { pitch_semitones: [-0.8, 0.8], gain_db: [-0.75, 0.75], shuffle: true, effort: None }
    }
}

fn check_range(setting: &str, low: f32, high: f32, limit: f32) -> Result<(), InvalidSetting> {
    InvalidSetting::unless_in(setting, low, -limit..=limit)?;
    InvalidSetting::unless_in(setting, high, -limit..=limit)?;
    if low > high {
        let problem = format!("is [{low}, {high}]; the lower end comes first");
        return Err(InvalidSetting::new(setting, problem));
    }
    Ok(())
}
