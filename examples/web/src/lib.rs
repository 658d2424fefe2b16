//! footpace for JavaScript, as a module with no imports and three exports.
//!
//! A request is JSON in a buffer that both sides can reach, and the reply takes its place.
//! `page/footpace/instance.js` is the other side.

mod level;
mod speaker;
mod walkers;

use std::cell::RefCell;

use footpace::level::Level;
use serde::Deserialize;
use serde_json::to_vec;

use level::{Block, Hearing};
use speaker::{Sounds, Speaker, Tick};
use walkers::{CharacterFrame, Walkers};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROOM_FOR_A_TICK_BYTES: usize = 16 << 10;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Fresh characters, under the rules in this TOML.
    Start {
        toml: String,
        traced: bool,
    },
    /// Other rules for the same characters.
    Change(String),
    Advance(Vec<CharacterFrame>),
    Trace,
    Level(Vec<Block>),
    Door(u64, Block),
    Hear(Hearing),
    /// The files' bytes follow the JSON.
    Load(Sounds),
    /// These three come on the audio thread, and have no reply, which would allocate.
    Tick(Tick),
    Play(usize, footpace::Event),
    Close,
}

#[derive(Default)]
struct State {
    walkers: Option<Walkers>,
    level: Option<Level>,
    speaker: Option<Speaker>,
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::new(Vec::with_capacity(ROOM_FOR_A_TICK_BYTES));
    static STATE: RefCell<State> = RefCell::default();
}

impl State {
    fn answer(&mut self, bytes: &[u8]) -> Result<Vec<u8>> {
        let mut json = serde_json::Deserializer::from_slice(bytes).into_iter();
        Ok(match json.next().ok_or("the request is empty")?? {
            Request::Start { toml, traced } => {
                let rules = self.walkers.insert(Walkers::new(&toml, traced)?).rules();
                to_vec(&(rules, rules.to_toml()))?
            }
            Request::Change(toml) => {
                let rules = self.walkers()?.change(&toml)?;
                to_vec(&(rules, rules.to_toml()))?
            }
            Request::Advance(frames) => to_vec(&self.walkers()?.advance(&frames))?,
            Request::Trace => to_vec(&self.walkers()?.trace()?)?,
            Request::Level(blocks) => {
                self.level = Some(level::build(&blocks)?);
                to_vec(&())?
            }
            Request::Door(door, leaf) => to_vec(&self.level()?.set_door(door, Some(leaf.into()))?)?,
            Request::Hear(hearing) => to_vec(&hearing.ways(self.level()?)?)?,
            Request::Load(sounds) => {
                let (speaker, report) = Speaker::new(&sounds, &bytes[json.byte_offset()..])?;
                self.speaker = Some(speaker);
                to_vec(&report)?
            }
            Request::Tick(tick) => self.speaker()?.tick(tick).map(|()| Vec::new())?,
            Request::Play(who, event) => self.speaker()?.play(who, event).map(|()| Vec::new())?,
            Request::Close => self.speaker().map(Speaker::close).map(|()| Vec::new())?,
        })
    }

    fn walkers(&mut self) -> Result<&mut Walkers> {
        Ok(self.walkers.as_mut().ok_or("there are no rules: call start first")?)
    }

    fn level(&mut self) -> Result<&mut Level> {
        Ok(self.level.as_mut().ok_or("there is no level: call setLevel first")?)
    }

    fn speaker(&mut self) -> Result<&mut Speaker> {
        Ok(self.speaker.as_mut().ok_or("there are no sounds: call load first")?)
    }
}

#[allow(unsafe_code, reason = "an export needs a fixed name, and no other symbol has these")]
mod exports {
    use super::{BUFFER, STATE};

    /// Gives the buffer this length, and returns its address.
    #[unsafe(no_mangle)]
    extern "C" fn footpace_buffer(length_bytes: usize) -> *mut u8 {
        BUFFER.with_borrow_mut(|buffer| {
            buffer.resize(length_bytes, 0);
            buffer.as_mut_ptr()
        })
    }

    /// Answers the request in the buffer. Returns the reply's length, negated if it is an error's text.
    #[unsafe(no_mangle)]
    extern "C" fn footpace_call() -> isize {
        BUFFER.with_borrow_mut(|buffer| {
            let (reply, sign) = match STATE.with_borrow_mut(|state| state.answer(buffer)) {
                Ok(json) => (json, 1),
                Err(error) => (error.to_string().into_bytes(), -1),
            };
            buffer.clone_from(&reply);
            sign * reply.len().cast_signed()
        })
    }

    /// The address of so many frames, at most 128: the left side's and then the right's. It is null
    /// when there will be no more.
    #[unsafe(no_mangle)]
    extern "C" fn footpace_render(frames: usize) -> *const f32 {
        STATE.with_borrow_mut(|state| {
            let samples = state.speaker.as_mut().and_then(|speaker| speaker.render(frames));
            samples.map_or(std::ptr::null(), <[_]>::as_ptr)
        })
    }
}
