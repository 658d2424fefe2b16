//! The game thread: 60 frames a second, each sent 0 to 2 ms late.

use std::time::{Duration, Instant};

use footpace::bank::{Bank, TakeLabel, Variation};
use footpace::{CharacterId, Engine, Frame, Rules, Surface, Timing, Walker};
use kira::AudioManager;
use kira::sound::static_sound::StaticSoundData;

use super::kira_backend::{self, Manual};
use super::rig::Players;
use super::setup::{CHARACTERS, CLICK, CONTENDERS};

pub const FRAMES_PER_S: u32 = 60;
pub const MOST_LATE: Duration = Duration::from_millis(2);
/// Not a whole number of frames, so that steps fall in every part of a frame.
const INTERVAL_MS: f32 = 403.0;
const STANDING_FRAMES: u32 = FRAMES_PER_S;

/// A step, as the game knows it.
pub struct Sent {
    pub character: usize,
    pub game_time: Instant,
    /// Just before each contender was told.
    pub at: [Instant; CONTENDERS.len()],
}

pub struct Game {
    rules: Rules,
    engines: Vec<(Engine, Vec<CharacterId>)>,
    kira: AudioManager<Manual>,
    click: StaticSoundData,
}

impl Game {
    pub fn new(sample_rate_hz: u32) -> anyhow::Result<(Self, Players)> {
        let rules = Rules::default().edit().interval_ms(INTERVAL_MS).build()?;
        let take = [CLICK / rules.quiet_volume()];
        let bank = Bank::builder()
            .samples(TakeLabel::new(Surface::CONCRETE), &take, sample_rate_hz)
            .build()?;
        let bank = bank.with_variation(Variation::NONE);
        let (mut engines, mut processors) = (Vec::new(), Vec::new());
        for timing in [Timing::Steady, Timing::Immediate] {
            let builder = Engine::builder().rules(rules.clone()).bank(bank.clone()).timing(timing);
            let (mut engine, processor) = builder.build()?;
            let ids = (0..CHARACTERS).map(|_| engine.add_character()).collect::<Result<_, _>>()?;
            engines.push((engine, ids));
            processors.push(processor);
        }
        let (kira, renderer) = kira_backend::start(sample_rate_hz);
        let click = kira_backend::sound(&[CLICK, 0.0, 0.0, 0.0], sample_rate_hz);
        Ok((Self { rules, engines, kira, click }, Players { processors, renderer }))
    }

    /// Gives the steps in the order in which they should sound.
    pub fn run(
        &mut self,
        seconds: u32,
        check_sink: impl Fn() -> anyhow::Result<()>,
    ) -> anyhow::Result<Vec<Sent>> {
        // The kira contender's timer. Like a careful game's, it carries over what is left of a frame.
        let mut timers = vec![Walker::default(); CHARACTERS];
        let (mut sent, mut random, start) =
            (Vec::new(), fastrand::Rng::with_seed(1), Instant::now());
        for tick in 0..STANDING_FRAMES + seconds * FRAMES_PER_S {
            let time = Duration::from_secs(tick.into()) / FRAMES_PER_S;
            std::thread::sleep(
                (start + time + MOST_LATE.mul_f32(random.f32()))
                    .saturating_duration_since(Instant::now()),
            );
            check_sink()?;
            for (character, timer) in timers.iter_mut().enumerate() {
                let speed = if tick >= STANDING_FRAMES + 3 * character as u32 { 5.0 } else { 0.0 };
                let frame = Frame::new(time.as_secs_f64()).velocity([speed, 0.0, 0.0]);
                let mut at = [start; CONTENDERS.len()];
                for ((engine, ids), at) in self.engines.iter_mut().zip(&mut at) {
                    *at = Instant::now();
                    engine.send(ids[character], frame)?;
                    engine.events().for_each(drop);
                }
                for event in timer.advance(&self.rules, &frame).events() {
                    at[self.engines.len()] = Instant::now();
                    self.kira.play(self.click.clone())?;
                    sent.push(Sent {
                        character,
                        game_time: start + Duration::from_secs_f64(event.time_s()),
                        at,
                    });
                }
            }
        }
        Ok(sent)
    }
}
