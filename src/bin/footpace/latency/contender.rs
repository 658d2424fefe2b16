//! The ways in which a game can have its steps played.

use std::time::Duration;

use footpace::bank::{Bank, TakeLabel, Variation};
use footpace::{CharacterId, Engine, Event, Frame, Rules, Surface, Timing};
use kira::clock::{ClockHandle, ClockSpeed, ClockTime};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, StartTime};

use super::kira_backend::{self, Manual};
use super::rig::Player;
use super::setup::{CHARACTERS, CLICK, CONTENDERS, FRAMES_PER_S, MOST_LATE};

const FRAME_S: f64 = 1.0 / FRAMES_PER_S as f64;

pub enum Contender {
    /// footpace runs the rules on the audio thread.
    Sends(Engine, Vec<CharacterId>),
    /// The game runs them, here and under kira.
    Plays(Engine, Vec<CharacterId>),
    Kira(Box<AudioManager<Manual>>, StaticSoundData, Start),
}

/// When kira is told to start a step.
pub enum Start {
    AtOnce,
    /// Each waits until the latest that a frame could have brought it.
    Delayed,
    /// The same on kira's own clock, which is set against game time before the first step.
    OnClock {
        clock: ClockHandle,
        ahead_s: f64,
        buffer_s: f64,
    },
}

/// In the order of [`CONTENDERS`], each with its half for the audio thread.
pub fn all(
    rules: &Rules,
    sample_rate_hz: u32,
    block_frames: u32,
) -> anyhow::Result<[(Contender, Player); CONTENDERS.len()]> {
    let take = [CLICK / rules.quiet_volume()];
    let bank = Bank::builder().samples(TakeLabel::new(Surface::CONCRETE), &take, sample_rate_hz);
    let bank = bank.build()?.with_variation(Variation::NONE);
    let ours = |timing, calls: fn(_, _) -> Contender| {
        let builder = Engine::builder().rules(rules.clone()).bank(bank.clone()).timing(timing);
        let (mut engine, processor) = builder.build()?;
        let ids = (0..CHARACTERS).map(|_| engine.add_character()).collect::<Result<_, _>>()?;
        anyhow::Ok((calls(engine, ids), Player::Footpace(Box::new(processor))))
    };
    let kira = |start: &dyn Fn(&mut AudioManager<Manual>) -> anyhow::Result<Start>| {
        let (mut manager, renderer) = kira_backend::start(sample_rate_hz);
        let click = kira_backend::sound(&[CLICK, 0.0, 0.0, 0.0], sample_rate_hz);
        let start = start(&mut manager)?;
        anyhow::Ok((
            Contender::Kira(Box::new(manager), click, start),
            Player::Kira(Box::new(renderer)),
        ))
    };
    Ok([
        ours(Timing::Steady, Contender::Sends)?,
        ours(Timing::Immediate, Contender::Sends)?,
        kira(&|_| Ok(Start::AtOnce))?,
        ours(Timing::Steady, Contender::Plays)?,
        kira(&|_| Ok(Start::Delayed))?,
        kira(&|manager| {
            let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(1.0))?;
            clock.start();
            let buffer_s = f64::from(block_frames) / f64::from(sample_rate_hz);
            Ok(Start::OnClock { clock, ahead_s: f64::MIN, buffer_s })
        })?,
    ])
}

impl Contender {
    /// Called in frames before the first step, once the device has settled.
    pub fn synchronise(&mut self, time_s: f64) {
        if let Self::Kira(_, _, Start::OnClock { clock, ahead_s, .. }) = self {
            let now = clock.time();
            *ahead_s = ahead_s.max(now.ticks as f64 + now.fraction - time_s);
        }
    }

    /// One character's frame, the step that the game's own timer found in it, and the game time now.
    pub fn tell(
        &mut self,
        character: usize,
        frame: Frame,
        step: Option<Event>,
        now_s: f64,
    ) -> anyhow::Result<()> {
        match (self, step) {
            (Self::Sends(engine, ids), _) => {
                engine.send(ids[character], frame)?;
                engine.events().for_each(drop);
            }
            (Self::Plays(engine, ids), Some(step)) => engine.play(ids[character], step)?,
            (Self::Kira(manager, click, start), Some(step)) => {
                manager.play(click.start_time(start.time_of(step.time_s(), now_s)))?;
            }
            (_, None) => {}
        }
        Ok(())
    }
}

impl Start {
    fn time_of(&self, step_s: f64, now_s: f64) -> StartTime {
        match self {
            Self::AtOnce => StartTime::Immediate,
            Self::Delayed => {
                let wait_s = step_s + FRAME_S + MOST_LATE.as_secs_f64() - now_s;
                StartTime::Delayed(Duration::from_secs_f64(wait_s.max(0.0)))
            }
            Self::OnClock { clock, ahead_s, buffer_s } => {
                // The clock tells the start of the last buffer, and the next is the first with room.
                let at_s = step_s + ahead_s + FRAME_S + buffer_s;
                ClockTime::from_ticks_f64(clock, at_s).into()
            }
        }
    }
}
