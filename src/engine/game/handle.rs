use std::sync::Arc;

use super::SendError;
use super::recorder::Recorder;
use super::roster::Roster;
use crate::engine::channel::{Priority, Receiver, Refused, Sender};
use crate::engine::config::{Config, GAIN};
use crate::engine::decider::Decider;
use crate::engine::message::{BareFrame, Message};
use crate::engine::queue::Outbox;
use crate::engine::release_pool::ReleasePool;
use crate::engine::stats::Shared;
use crate::engine::timing::{Backlogs, Origin};
use crate::engine::{CharacterId, Stats};
use crate::movement::{Feet, Frame, LARGEST_VALUE, Micros, Surface, length};
use crate::rules::Event;

/// More than one call sends.
const MESSAGES_IN_A_CALL: u64 = 32;

/// The game's handle: frames go in, events come out, and no call waits for the audio thread.
///
/// It is `Send + Sync`, so it can be an ECS resource. Dropping it lets the last steps ring out.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::{Engine, Frame, Thread};
///
/// let (mut steps, _processor) = Engine::builder().decide_on(Thread::Game).build()?;
/// let player = steps.add_character()?;
/// steps.send(player, Frame::new(0.0).velocity([5.0, 0.0, 0.0]))?;
///
/// let (who, step) = steps.events().next().unwrap();
/// assert_eq!((who, step.volume()), (player, 0.2));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pub(super) config: Config,
    /// Unless the audio thread has it.
    pub(super) decider: Option<Decider>,
    pub(super) outbox: Outbox,
    /// Whether it empties a queue that has filled.
    pub(super) compacts: bool,
    pub(super) events: Receiver<(CharacterId, Event)>,
    pub(super) shared: Arc<Shared>,
    pub(super) backlogs: Arc<Backlogs>,
    pub(in crate::engine) roster: Roster,
    pub(super) pool: ReleasePool,
    /// The audio time at which the pool was last swept.
    pub(super) swept_s: f64,
    pub(super) recorder: Option<Recorder>,
    /// What is counted on this side.
    pub(super) stats: Stats,
    /// The minimum gap of the engine's rules.
    pub(super) gap: Micros,
    pub(super) real_s_per_game_s: f64,
    /// The game time of the last frame that was decided on this side.
    pub(super) latest_s: f64,
}

impl Engine {
    /// A fresh character. This works even when the queue is full.
    pub fn add_character(&mut self) -> Result<CharacterId, SendError> {
        if self.roster.members.len() >= self.config.max_characters {
            return Err(SendError::TooManyCharacters);
        }
        let who = self.roster.add(self.roster.added);
        self.outbox.clear_slot_of(who);
        Ok(who)
    }

    /// Removes a character, and says whether it existed. This works even when the queue is full.
    ///
    /// Frames already sent still give their events, and its steps ring out.
    pub fn remove_character(&mut self, who: CharacterId) -> bool {
        let Some(member) = self.roster.get(who) else { return false };
        if member.has_bank {
            // This fails only if the processor is gone, which has let go of the bank too.
            let _ = self.set_character_bank(who, None);
        }
        self.roster.members.try_remove(who.slot()).is_some()
    }

    /// Sends a character's next frame, without blocking. A refusal is also counted in [`Stats`].
    ///
    /// It goes on working if the audio device stops. It allocates only then, or while play is being recorded.
    #[inline(always)]
    pub fn send(&mut self, who: CharacterId, frame: Frame) -> Result<(), SendError> {
        let restart =
            self.send_frame(who, &frame).inspect_err(|_| self.stats.refused_frames += 1)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.record(who.number(), &frame, restart);
        }
        Ok(())
    }

    /// Says whether the game has called this frame a restart.
    #[inline(always)]
    fn send_frame(&mut self, who: CharacterId, frame: &Frame) -> Result<bool, SendError> {
        frame.validate()?;
        self.tidy();
        let mut member = self.roster.member(who)?;
        if !(frame.surroundings.is_plain() && member.has_plain_surroundings) && frame.has_motion() {
            self.set_surroundings(who, frame.heard_surroundings())?;
            member = self.roster.member(who)?;
        }
        let (messages, priority) = (&mut self.outbox.messages, member.priority);
        let (restart, stream) = (frame.restart | member.restarts, (who, Origin::Frames));
        let is_stalled =
            member.watch.follow(stream, frame.time_s, self.real_s_per_game_s, &self.backlogs);
        let mut sent = Ok(());
        if let Some(decider) = &mut self.decider {
            self.latest_s = frame.time_s;
            self.stats.skipped_steps +=
                decide_here(decider, (who, frame, restart), messages, priority);
        } else {
            if let Some(surface) = &frame.surface
                && *surface != member.surface
            {
                sent = send_surface(messages, (who, surface), priority);
                sent.iter().for_each(|()| member.surface = *surface);
            }
            if let Some(feet) = &frame.feet {
                sent = sent.and_then(|()| send_feet(messages, feet, priority));
            }
            if sent.is_ok() {
                sent = messages.send(Message::Frame(who, BareFrame::of(frame, restart)), priority);
            }
        }
        if is_stalled {
            self.backlogs.mark_stalled(who, messages.sent());
        }
        sent?;
        (member.restarts, member.has_planted) = (false, !frame.has_motion());
        Ok(restart)
    }

    /// Plays an event that was decided elsewhere: by a server, or by a [`Walker`](crate::Walker) that the game rolls back.
    ///
    /// An event that is delivered twice, or decided again after a rollback, sounds once. It does not
    /// come back through [`Engine::events`]. It may come from any rules, and its time need not agree with any frames.
    pub fn play(&mut self, who: CharacterId, event: Event) -> Result<(), SendError> {
        // It may have come over the network.
        let sound = GAIN.contains(&event.volume)
            && (0.0..f32::INFINITY).contains(&event.hearing_radius)
            && length(event.position.unwrap_or_default()).is_finite();
        if !sound {
            return Err(SendError::OutOfRange("the event's volume, radius or position"));
        }
        self.tidy();
        let member = self.roster.member(who)?;
        let is_stalled = member.watch.follow(
            (who, Origin::Played),
            event.time_s(),
            self.real_s_per_game_s,
            &self.backlogs,
        );
        let sent =
            self.outbox.messages.send(Message::Event(who, event, Origin::Played), member.priority);
        if is_stalled {
            self.backlogs.mark_stalled(who, self.outbox.messages.sent());
        }
        Ok(sent?)
    }

    /// [`Engine::set_surroundings`] with the second surface, wetness and foliage of this frame, and then [`Engine::play`].
    pub fn play_layered(
        &mut self,
        who: CharacterId,
        event: Event,
        frame: &Frame,
    ) -> Result<(), SendError> {
        frame.surroundings.validate()?;
        self.set_surroundings(who, frame.heard_surroundings())?;
        self.play(who, event)
    }

    /// Says that the game has reached `time_s`, in a tick whose events lie up to `length_s` before that.
    ///
    /// [`Engine::play`] works without it, and learns each character's timing from its first few events. With a
    /// call at the start of every tick, the rhythm is even from the first step, and a tick that goes far back is a restart.
    pub fn begin_tick(&mut self, time_s: f64, length_s: f64) -> Result<(), SendError> {
        if !(time_s.abs() <= LARGEST_VALUE && (0.0..=LARGEST_VALUE).contains(&length_s)) {
            return Err(SendError::OutOfRange("the tick's time or length"));
        }
        self.tidy();
        Ok(self.outbox.messages.send(Message::Tick { time_s, length_s }, Priority::High)?)
    }

    /// Frees what was swapped out, once for each callback, and makes room if the audio thread has stopped.
    #[inline]
    fn tidy(&mut self) {
        let audio_s = self.backlogs.audio_s();
        if self.swept_s != audio_s {
            self.swept_s = audio_s;
            self.pool.free_unused();
        }
        let is_full = self.outbox.messages.check_room(MESSAGES_IN_A_CALL, Priority::Normal)
            == Err(Refused::Full);
        // A processor that has never run is a mistake, which `Full` names.
        if is_full && self.compacts && audio_s != 0.0 {
            let Self { roster, backlogs, .. } = self;
            self.stats.skipped_steps += self.outbox.compact(|who, number| {
                roster.get(who).is_some()
                    && number.is_none_or(|number| !backlogs.waited_through_a_stall(who, number))
            });
        }
    }

    /// The events that have been decided since the last call, in order.
    pub fn events(&mut self) -> impl Iterator<Item = (CharacterId, Event)> + '_ {
        self.pool.free_unused();
        self.events.waiting()
    }

    /// [`Walker::is_making_noise`](crate::Walker::is_making_noise), as of the last frame that was decided.
    ///
    /// After a plant by itself, with no frame since, it holds for the minimum gap.
    pub fn is_making_noise(&self, who: CharacterId) -> bool {
        let Some(member) = self.roster.get(who).filter(|member| !member.restarts) else {
            return false;
        };
        let [time_s, audio_s] = member.watch.last_frame_s();
        // With no device, only other characters' frames show that time has passed.
        let by_frames_s = self.latest_s - time_s;
        let since_s = by_frames_s.max((self.backlogs.audio_s() - audio_s) / self.real_s_per_game_s);
        self.shared.is_noisy(who)
            && !(member.has_planted && since_s > member.gap.unwrap_or(self.gap).seconds())
    }

    /// How the engine is coping.
    pub fn stats(&self) -> Stats {
        self.shared.stats(self.stats)
    }

    /// Ends the recording begun by [`record_to`](crate::EngineBuilder::record_to), and waits until it is written.
    ///
    /// Dropping the engine does the same, but cannot report an error.
    pub fn finish_recording(&mut self) -> std::io::Result<()> {
        self.recorder.take().map_or(Ok(()), Recorder::finish)
    }
}

#[cold]
fn send_surface(
    messages: &mut Sender<Message>,
    (who, surface): (CharacterId, &Surface),
    priority: Priority,
) -> Result<(), Refused> {
    messages.send(Message::Surface(who, *surface), priority)
}

/// Only if their frame will fit too, or they would go to the next.
#[inline(never)]
fn send_feet(
    messages: &mut Sender<Message>,
    feet: &Feet,
    priority: Priority,
) -> Result<(), Refused> {
    let floors = || feet.floors.iter().flatten();
    messages.check_room(2 + floors().count() as u64, priority)?;
    for (index, &(surface, on_it)) in floors().enumerate() {
        messages.send(Message::FootSurface(index, surface, on_it), priority)?;
    }
    messages.send(Message::Pose(feet.pose), priority)
}

/// Says how many events found no room. The game has them, so only their sound is lost, as in a stall.
#[inline(never)]
fn decide_here(
    decider: &mut Decider,
    (who, frame, restart): (CharacterId, &Frame, bool),
    messages: &mut Sender<Message>,
    priority: Priority,
) -> u64 {
    let (mut lost, restarted) = (0, restart.then(|| frame.restart(true)));
    decider.decide(who, restarted.as_ref().unwrap_or(frame), |message| {
        let is_event = matches!(message, Message::Event(..));
        lost += u64::from(messages.send(message, priority).is_err() && is_event);
    });
    lost
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.finish_recording();
        if let Ok(mut pool) = self.shared.orphaned_pool.lock() {
            *pool = std::mem::take(&mut self.pool);
        }
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine")
            .field("characters", &self.roster.members.len())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
