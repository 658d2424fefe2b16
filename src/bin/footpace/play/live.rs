//! Plays the part of the game thread.

use std::collections::HashSet;
use std::collections::hash_map::{Entry, HashMap};
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Context;
use footpace::host::device::{Device, DeviceError, Output};
use footpace::offline::Timeline;
use footpace::{CharacterId, Engine, Frame, Listener, Processor, SendError, Timing};

use super::args::{Args, TimingName};
use crate::cast::Cast;
use crate::hearing::Hearing;
use crate::input::Input;
use crate::output;

/// A device's first callbacks come unevenly, as it fills its buffers.
const SETTLING: Duration = Duration::from_millis(300);
const POLL: Duration = Duration::from_millis(20);
/// Frame times are rounded to whole microseconds.
const HALF_A_MICROSECOND_S: f64 = 0.6e-6;
/// A pipe cannot be counted in advance.
const CHARACTERS_IN_A_PIPE: usize = 4096;

pub fn run(args: Args) -> anyhow::Result<()> {
    let (input, rules) = (args.scene.level.open(&args.scene.input)?, args.scene.rules.load()?);
    let characters = count_characters(&input)?;
    let mut sound = args.scene.sound;
    let mut device = Device::open(args.device.as_deref())?;
    device = sound.rate.into_iter().fold(device, Device::sample_rate_hz);
    device = sound.block.into_iter().fold(device, Device::buffer_frames);
    sound.rate = Some(device.get_sample_rate_hz()?);

    // With no --from there is no reason to sit through the silence before the first frame.
    let mut frames = input.frames()?.peekable();
    let first_s = frames.peek().and_then(|row| Some(row.as_ref().ok()?.1.get_time_s()));
    let from_s = args.scene.from.or(first_s).unwrap_or(0.0);
    let renderer = sound.prepare()?.starting_at(from_s);
    if input.is_rereadable() {
        renderer.length_s(&input, &rules)?;
    }
    let cast = renderer.cast(&input)?;
    let timing = match args.timing {
        TimingName::Steady => Timing::Steady,
        TimingName::Immediate => Timing::Immediate,
    };
    let (engine, processor) =
        renderer.engine(&input, &rules).timing(timing).max_characters(characters).build()?;
    let (output, finished) = start(&device, processor)?;
    let mut game = Game {
        engine,
        output,
        hearing: renderer.hearing(&input),
        cast,
        ids: HashMap::new(),
        events: 0,
    };

    let mut timeline = Timeline::new(from_s);
    let mut started = None;
    game.set_gain(0.0)?;
    for row in frames {
        let (character, frame) = row?;
        let clip_s = timeline.place(character, &frame, &rules);
        if started.is_none() && clip_s > -HALF_A_MICROSECOND_S {
            game.wait_until(Instant::now() + SETTLING)?;
            game.set_gain(1.0)?;
            started = Some(Instant::now());
        }
        if let Some(started) = started {
            let due = Duration::try_from_secs_f64(clip_s.max(0.0))
                .ok()
                .and_then(|offset| started.checked_add(offset));
            game.wait_until(due.context("a frame lies too far ahead to wait for")?)?;
        }
        game.send(character, frame)?;
    }
    game.cast.warn(&input.label());
    game.finish(&finished)
}

fn count_characters(input: &Input) -> anyhow::Result<usize> {
    if !input.is_rereadable() {
        return Ok(CHARACTERS_IN_A_PIPE);
    }
    let numbers: anyhow::Result<HashSet<u64>> = input.frames()?.map(|row| Ok(row?.0)).collect();
    Ok(numbers?.len().max(1))
}

/// The flag rises when the last step has left the device.
fn start(
    device: &Device,
    mut processor: Processor,
) -> anyhow::Result<(WatchedOutput, Arc<AtomicBool>)> {
    let finished = Arc::new(AtomicBool::new(false));
    let (flag, mut silent_s) = (finished.clone(), 0.0);
    let output = device.play_with(move |out, callback| {
        if callback.follows_a_loss() {
            processor.skip_backlog();
        }
        if processor.is_finished() {
            flag.store(silent_s > callback.device_delay().as_secs_f64(), Ordering::Relaxed);
            silent_s += out.len() as f64 / f64::from(callback.sample_rate_hz());
        }
        processor.fill(out, callback.sample_rate_hz());
    })?;
    Ok((WatchedOutput::new(output), finished))
}

struct Game {
    engine: Engine,
    output: WatchedOutput,
    hearing: Option<Hearing>,
    cast: Cast,
    ids: HashMap<u64, CharacterId>,
    events: usize,
}

impl Game {
    /// Frames before `--from` still go through the rules, unheard.
    fn set_gain(&mut self, gain: f32) -> anyhow::Result<()> {
        self.patiently(|engine| engine.set_local_gain(gain))?;
        self.patiently(|engine| engine.set_others_gain(gain))?;
        match self.hearing {
            Some(Hearing::From(listener)) => self.patiently(|engine| engine.set_listener(listener)),
            _ => Ok(()),
        }
    }

    fn send(&mut self, character: u64, frame: Frame) -> anyhow::Result<()> {
        let is_listening =
            matches!(self.hearing, Some(Hearing::As(listener)) if listener == character);
        let (who, is_new) = match self.ids.entry(character) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(new) => (*new.insert(self.engine.add_character()?), true),
        };
        self.cast.follow(character, &frame);
        if is_new {
            let own = self.cast.own_banks().find(|&(owner, _)| owner == character);
            if let Some(bank) = own.map(|(_, bank)| bank.clone()) {
                self.patiently(|engine| engine.set_character_bank(who, Some(&bank)))?;
            }
        }
        if is_listening && is_new {
            self.patiently(|engine| engine.set_local(who, true))?;
        }
        if let Some(position) = frame.get_position().filter(|_| is_listening) {
            self.patiently(|engine| {
                engine.set_listener(Listener::at(position).yaw_degrees(frame.get_yaw_degrees()))
            })?;
        }
        self.patiently(|engine| engine.send(who, frame))
    }

    /// Unlike a game, a replay can wait for room in the queue.
    fn patiently(
        &mut self,
        call: impl Fn(&mut Engine) -> Result<(), SendError>,
    ) -> anyhow::Result<()> {
        loop {
            self.events += self.engine.events().count();
            match call(&mut self.engine) {
                Err(SendError::Full) => {
                    self.wait_until(Instant::now() + Duration::from_millis(1))?
                }
                result => {
                    self.output.check()?;
                    return Ok(result?);
                }
            }
        }
    }

    fn wait_until(&mut self, deadline: Instant) -> anyhow::Result<()> {
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            self.output.check()?;
            std::thread::sleep(left.min(POLL));
        }
        Ok(())
    }

    fn finish(mut self, finished: &AtomicBool) -> anyhow::Result<()> {
        // The callback after the next is sure to have taken the last frame.
        let (last_callback, earliest) =
            (self.engine.stats().callbacks() + 2, Instant::now() + SETTLING);
        while self.engine.stats().callbacks() < last_callback || Instant::now() < earliest {
            self.wait_until(Instant::now() + POLL)?;
        }
        let (events, stats) = (self.events + self.engine.events().count(), self.engine.stats());
        drop(self.engine);
        while !finished.load(Ordering::Relaxed) {
            self.output.check()?;
            std::thread::sleep(POLL);
        }
        let mut out = output::stdout();
        let (late, skipped, stolen) = (stats.late_steps(), stats.skipped_steps(), stats.steals());
        let worst = stats.worst_callback();
        writeln!(
            out,
            "{events} events: {late} late, {skipped} skipped, {stolen} stolen; worst callback {worst:.0?}"
        )?;
        Ok(out.flush()?)
    }
}

const GIVE_UP_AFTER: Duration = Duration::from_secs(8);

/// Sits out the loss of the device, if that is short.
struct WatchedOutput {
    output: Output,
    lost_at: Option<Instant>,
}

impl WatchedOutput {
    fn new(output: Output) -> Self {
        Self { output, lost_at: None }
    }

    /// Tells of each loss and return, and fails once the device has been gone for too long.
    fn check(&mut self) -> Result<(), DeviceError> {
        match (self.output.check(), self.lost_at) {
            (Err(lost), Some(at)) if at.elapsed() > GIVE_UP_AFTER => return Err(lost),
            (Err(lost), None) => {
                self.lost_at = Some(Instant::now());
                crate::output::warn(format_args!("{lost}; waiting {GIVE_UP_AFTER:?} for it"));
            }
            (Ok(()), Some(_)) => {
                self.lost_at = None;
                crate::output::warn(format_args!(
                    "playing again on `{}`",
                    self.output.device_name()
                ));
            }
            _ => {}
        }
        Ok(())
    }
}
