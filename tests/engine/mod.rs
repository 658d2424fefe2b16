//! The engine, on virtual time.
#![cfg(feature = "engine")]

mod bank;
mod binaural;
mod carried;
mod channel;
mod effort;
mod either_thread;
mod game_loops;
#[cfg(feature = "kira-0_12")]
mod kira_host;
mod layers;
mod live;
#[cfg(feature = "offline")]
mod offline;
mod overload;
mod own_host;
mod random_loops;
mod rates;
mod real_time;
mod recording;
mod remote_events;
mod restarts;
mod reverb;
#[cfg(any(feature = "rodio-0_22", feature = "rodio-0_23"))]
mod rodio_host;
mod rustle;
mod screen;
mod sets;
mod spatial;
mod split_screen;
mod stage;
mod stalls;
mod threads;
mod time_scale;
mod timing;
mod variation;
mod walls;
