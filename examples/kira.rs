//! A player runs over gravel, crouches, and is heard no more.

use std::time::{Duration, Instant};

use footpace::host::kira_0_12 as kira; // or the game's own kira 0.12
use footpace::{Engine, Frame, Surface};
use kira::{AudioManager, backend::cpal::CpalBackend, track::TrackBuilder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut audio = AudioManager::<CpalBackend>::new(Default::default())?;
    let mut sfx_track = audio.add_sub_track(TrackBuilder::new())?;

    let (mut steps, sound) = Engine::builder().build()?;
    sfx_track.play(sound)?;
    let player = steps.add_character()?;

    let start = Instant::now();
    while start.elapsed().as_secs() < 5 {
        let now = start.elapsed().as_secs_f64();
        let crouch = now > 3.0;
        let velocity = [if crouch { 3.75 } else { 5.0 }, 0.0, 0.0];
        let frame = Frame::new(now).velocity(velocity).crouch(crouch);
        steps.send(player, frame.surface(Surface::GRAVEL))?;
        for (_who, step) in steps.events() {
            println!("{:.2} s: heard within {} m", step.time_s(), step.hearing_radius());
        }
        std::thread::sleep(Duration::from_millis(16));
    }
    Ok(())
}
