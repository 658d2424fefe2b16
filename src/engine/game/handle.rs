use std::sync::Arc;

use super::roster::{Member, Roster};
use super::{Recorder, SendError};
use crate::engine::channel::{Receiver, Refused, Room, Sender};
use crate::engine::config::{Config, GAIN};
use crate::engine::message::{BareFrame, Message};
use crate::engine::release_pool::ReleasePool;
use crate::engine::stats::Shared;
use crate::engine::{CharacterId, Stats};
use crate::movement::{Frame, InvalidFrame, LARGEST_VALUE, length};
use crate::rules::Event;

/// The game's handle: frames go in, events come out, and no call waits for the audio thread.
///
/// It is `Send + Sync`, so it can be an ECS resource. Dropping it lets the last steps ring out.
///
/// ```
/// # #[cfg(feature = "builtin-sounds")] {
/// use footpace::{Engine, Frame};
///
/// let (mut steps, mut processor) = Engine::builder().build()?;
/// let player = steps.add_character()?;
/// steps.send(player, Frame::new(0.0).velocity([5.0, 0.0, 0.0]))?;
///
/// // On the audio thread. A host such as kira does this for you.
/// processor.fill(&mut [[0.0; 2]; 128], 48_000);
///
/// let (who, step) = steps.events().next().unwrap();
/// assert_eq!((who, step.volume()), (player, 0.2));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pub(super) config: Config,
    pub(super) to_audio: Sender<Message>,
    from_audio: Receiver<(CharacterId, Event)>,
    shared: Arc<Shared>,
    pub(in crate::engine) roster: Roster,
    pub(super) pool: ReleasePool,
    recorder: Option<Recorder>,
    pub(super) real_s_per_game_s: f64,
    next_number: u64,
    refused_frames: u64,
}

impl Engine {
    pub(in crate::engine) fn new(
        config: Config,
        to_audio: Sender<Message>,
        from_audio: Receiver<(CharacterId, Event)>,
        shared: Arc<Shared>,
        pool: ReleasePool,
        recorder: Option<Recorder>,
    ) -> Self {
        let roster = Roster::new();
        Self {
            config,
            to_audio,
            from_audio,
            shared,
            roster,
            pool,
            recorder,
            real_s_per_game_s: 1.0,
            next_number: 0,
            refused_frames: 0,
        }
    }

    /// A fresh character. This works even when the queue is full.
    pub fn add_character(&mut self) -> Result<CharacterId, SendError> {
        if self.roster.len() >= self.config.max_characters {
            return Err(SendError::TooManyCharacters);
        }
        self.next_number += 1;
        Ok(self.roster.add(self.next_number - 1))
    }

    /// Removes a character, and says whether it existed. This works even when the queue is full.
    ///
    /// Frames already sent still give their events, and its steps ring out.
    pub fn remove_character(&mut self, who: CharacterId) -> bool {
        if self.roster.member(who).is_ok_and(|member| member.has_bank) {
            // If the queue is full, the bank is let go when the slot is used again.
            let _ = self.set_character_bank(who, None);
        }
        self.roster.remove(who)
    }

    /// Sends a character's next frame, without blocking. A refusal is also counted in [`Stats`].
    ///
    /// It allocates only while play is being recorded.
    #[inline]
    pub fn send(&mut self, who: CharacterId, frame: Frame) -> Result<(), SendError> {
        let sent = self.send_frame(who, &frame);
        match (&sent, &mut self.recorder) {
            (Err(_), _) => self.refused_frames += 1,
            (Ok(()), Some(recorder)) => recorder.record(who.number(), frame),
            (Ok(()), None) => {}
        }
        sent
    }

    #[inline]
    fn send_frame(&mut self, who: CharacterId, frame: &Frame) -> Result<(), SendError> {
        frame.validate()?;
        let member = self.roster.member(who)?;
        let room = Room::for_local(member.is_local);
        let mut sent = Ok(());
        if let Some(surface) = &frame.surface
            && *surface != member.surface
        {
            sent = self.to_audio.send(Message::Surface(who, *surface), room);
            sent.iter().for_each(|()| member.surface = *surface);
        }
        if !(frame.surroundings.is_plain() && member.has_plain_surroundings) && frame.has_motion() {
            sent = sent.and_then(|()| send_surroundings(&mut self.to_audio, (who, member), frame));
        }
        let sent =
            sent.and_then(|()| self.to_audio.send(Message::Frame(who, BareFrame::of(frame)), room));
        member.frames.allow_restart_at(frame.time_s);
        if member.frames.follow(frame.time_s, self.real_s_per_game_s, self.shared.audio_time()) {
            self.shared.set_stalled_until(who, self.to_audio.sent());
        }
        Ok(sent?)
    }

    /// Plays an event that was decided elsewhere: by a server, or by the game's own [`Walker`](crate::Walker).
    ///
    /// An event that is delivered twice, or decided again after a rollback, sounds once. It does not
    /// come back through [`Engine::events`]. Its time need not agree with that of any frames.
    pub fn play(&mut self, who: CharacterId, event: Event) -> Result<(), SendError> {
        // It may have come over the network.
        let sound = GAIN.contains(&event.volume)
            && (0.0..f32::INFINITY).contains(&event.hearing_radius)
            && length(event.position.unwrap_or_default()).is_finite();
        if !sound {
            return Err(SendError::OutOfRange("the event's volume, radius or position"));
        }
        let member = self.roster.member(who)?;
        let sent = self.to_audio.send(Message::Play(who, event), Room::for_local(member.is_local));
        if member.events.follow(event.time_s(), self.real_s_per_game_s, self.shared.audio_time()) {
            self.shared.set_stalled_until(who, self.to_audio.sent());
        }
        Ok(sent?)
    }

    /// [`Engine::play`], with the second surface, wetness and foliage that this frame gives.
    ///
    /// Events do not carry those. Plain `play` keeps the last that were given, here or to [`Engine::send`].
    pub fn play_layered(
        &mut self,
        who: CharacterId,
        event: Event,
        frame: &Frame,
    ) -> Result<(), SendError> {
        if let Some(name) = frame.surroundings.out_of_range() {
            return Err(InvalidFrame::NotAShare(name).into());
        }
        send_surroundings(&mut self.to_audio, (who, self.roster.member(who)?), frame)?;
        self.play(who, event)
    }

    /// Says that the game has reached `time_s`, in a tick whose events lie up to `length_s` before that.
    ///
    /// For a game that runs its own [`Walker`](crate::Walker)s: call it in every tick, before
    /// [`Engine::play`]. Events within the tick then keep their rhythm from a character's first step
    /// on. Without it each character learns the timing from its own events, which are few.
    pub fn begin_tick(&mut self, time_s: f64, length_s: f64) -> Result<(), SendError> {
        if !(time_s.abs() <= LARGEST_VALUE && (0.0..=LARGEST_VALUE).contains(&length_s)) {
            return Err(SendError::OutOfRange("the tick's time or length"));
        }
        Ok(self.to_audio.send(Message::Tick { time_s, length_s }, Room::WithReserve)?)
    }

    /// The events that the audio thread has decided since the last call, in order.
    ///
    /// Call it every tick: it also frees the banks and rules that were swapped out.
    pub fn events(&mut self) -> impl Iterator<Item = (CharacterId, Event)> + '_ {
        self.pool.free_unused();
        self.from_audio.waiting()
    }

    /// [`Walker::is_making_noise`](crate::Walker::is_making_noise), as of the last frame that the audio thread took.
    pub fn is_making_noise(&self, who: CharacterId) -> bool {
        self.roster.contains(who) && self.shared.is_noisy(who)
    }

    /// How the engine is coping.
    pub fn stats(&self) -> Stats {
        Stats { refused_frames: self.refused_frames, ..self.shared.stats() }
    }

    /// Ends the recording begun by [`record_to`](crate::EngineBuilder::record_to), and waits until it is written.
    ///
    /// Dropping the engine does the same, but cannot report an error.
    pub fn finish_recording(&mut self) -> std::io::Result<()> {
        self.recorder.take().map_or(Ok(()), Recorder::finish)
    }
}

/// Only if they have changed.
#[inline(never)]
fn send_surroundings(
    to_audio: &mut Sender<Message>,
    (who, member): (CharacterId, &mut Member),
    frame: &Frame,
) -> Result<(), Refused> {
    let mut surroundings = frame.surroundings;
    let is_on_the_floor = frame.water.is_dry() && !frame.support.is_climbing();
    surroundings.second_surface.take_if(|&mut (_, weight)| weight == 0.0 || !is_on_the_floor);
    if surroundings != member.surroundings {
        to_audio
            .send(Message::Surroundings(who, surroundings), Room::for_local(member.is_local))?;
        member.surroundings = surroundings;
        member.has_plain_surroundings = surroundings.is_plain();
    }
    Ok(())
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
            .field("characters", &self.roster.len())
            .field("stats", &self.stats())
            .finish_non_exhaustive()
    }
}
