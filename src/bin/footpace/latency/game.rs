//! The game thread: 60 frames a second, each sent 0 to 2 ms late.

use std::time::{Duration, Instant};

use footpace::{Frame, Rules, Walker};

use super::contender::{self, Contender};
use super::rig::Player;
use super::setup::{CHARACTERS, CONTENDERS, FRAMES_PER_S, MOST_LATE};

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
    contenders: Vec<Contender>,
}

impl Game {
    pub fn new(sample_rate_hz: u32, block_frames: u32) -> anyhow::Result<(Self, Vec<Player>)> {
        let rules = Rules::default().edit().interval_ms(INTERVAL_MS).build()?;
        let (contenders, players) =
            contender::all(&rules, sample_rate_hz, block_frames)?.into_iter().unzip();
        Ok((Self { rules, contenders }, players))
    }

    /// Gives the steps in the order in which they should sound.
    pub fn run(
        &mut self,
        seconds: u32,
        check_sink: impl Fn() -> anyhow::Result<()>,
    ) -> anyhow::Result<Vec<Sent>> {
        // The game's own timers. Like a careful game's, they carry over what is left of a frame.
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
            if (STANDING_FRAMES * 3 / 4..=STANDING_FRAMES).contains(&tick) {
                self.contenders.iter_mut().for_each(|it| it.synchronise(time.as_secs_f64()));
            }
            for (character, timer) in timers.iter_mut().enumerate() {
                let speed = if tick >= STANDING_FRAMES + 3 * character as u32 { 5.0 } else { 0.0 };
                let frame = Frame::new(time.as_secs_f64()).velocity([speed, 0.0, 0.0]);
                let mut at = [start; CONTENDERS.len()];
                let step = timer.advance(&self.rules, &frame).events().next();
                for (contender, at) in self.contenders.iter_mut().zip(&mut at) {
                    *at = Instant::now();
                    contender.tell(character, frame, step, (*at - start).as_secs_f64())?;
                }
                let game_time = step.map(|step| start + Duration::from_secs_f64(step.time_s()));
                sent.extend(game_time.map(|game_time| Sent { character, game_time, at }));
            }
        }
        Ok(sent)
    }
}
