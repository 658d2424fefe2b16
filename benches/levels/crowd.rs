//! A whole game's footsteps in a level: the rules, the guards and the sound, on one thread.

use footpace::{Engine, Frame, Listener, Preset, Thread};
use parry3d::math::Vector;

use crate::seconds;
use crate::site::{EAR_M, Site};

const WALKERS: usize = 200;
const GUARDS: usize = 50;
const TICKS_PER_S: usize = 60;
const RATE_HZ: u32 = 48_000;

/// Round a circle of this radius, whose floor is clear.
const CIRCLE_M: f32 = 1.5;

fn circle(site: &mut Site) -> Vector {
    loop {
        let centre = site.foot();
        let is_clear =
            |turn: u8| site.is_clear(centre + Vector::Y * 0.1, around(f32::from(turn) * 0.4) * 1.1);
        if (0..16).all(is_clear) {
            return centre;
        }
    }
}

fn around(radians: f32) -> Vector {
    Vector::new(radians.cos(), 0.0, radians.sin()) * CIRCLE_M
}

/// They walk under `natural`. Under the shooter rules they run, since a walk is silent.
pub fn report(site: &mut Site, preset: Preset, length_s: usize) {
    let speed = if preset == Preset::Natural { 1.4 } else { 5.0 };
    let builder = Engine::builder().rules(preset).decide_on(Thread::Game).level(site.level.clone());
    let (mut engine, mut processor) = builder.build().unwrap();
    let walkers: Vec<_> =
        (0..WALKERS).map(|_| (engine.add_character().unwrap(), circle(site))).collect();
    let guards: Vec<_> = (0..GUARDS).map(|_| site.foot() + Vector::Y * EAR_M).collect();
    engine.set_local(walkers[0].0, true).unwrap();
    let (mut steps, mut heard, mut game_s, mut audio_s) = (0, 0, 0.0, 0.0);
    let mut out = [[0.0; 2]; RATE_HZ as usize / TICKS_PER_S];
    for tick in 0..length_s * TICKS_PER_S {
        let time_s = tick as f64 / TICKS_PER_S as f64;
        let offset = around(speed * time_s as f32 / CIRCLE_M);
        let velocity = offset.cross(Vector::Y) * (speed / CIRCLE_M);
        game_s += seconds(|| {
            engine.set_listener(Listener::at(walkers[0].1 + offset + Vector::Y * EAR_M)).unwrap();
            // They set off one after another, within half a second.
            for &(who, centre) in walkers.iter().take(7 * (tick + 1)) {
                engine
                    .send(who, Frame::new(time_s).position(centre + offset).velocity(velocity))
                    .unwrap();
            }
            for (_, step) in engine.events() {
                steps += 1;
                heard += guards
                    .iter()
                    .filter(|&&ear| site.level.hear(&step, ear).unwrap().is_some())
                    .count();
            }
        });
        audio_s += seconds(|| processor.fill(&mut out, RATE_HZ));
    }
    let (stats, share) = (engine.stats(), |seconds: f64| 100.0 * seconds / length_s as f64);
    assert!(heard > 0 && stats.played_steps() > 0, "nobody heard a step");
    println!(
        "  {WALKERS} walkers and {GUARDS} guards, {preset}: {:.1}% of a core, {:.1}% of it on the audio thread",
        share(game_s + audio_s),
        share(audio_s),
    );
    println!(
        "    {steps} steps, heard {heard} times; {} played, {} late, {} skipped; worst callback {:.1?}",
        stats.played_steps(),
        stats.late_steps(),
        stats.skipped_steps(),
        stats.worst_callback()
    );
}
