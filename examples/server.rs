//! A guard on a dedicated server hears a sprint, and not a crouch walk. There is no audio here:
//!
//!     cargo run --example server --no-default-features

use footpace::{Frame, Rules, Surface, Walker, World};

const TICKS_PER_SECOND: u32 = 60;
const GUARD: [f32; 3] = [0.0, 0.0, 2.0];

fn main() {
    let rules = Rules::default();

    // Each intruder starts 40 m up the corridor, and goes right past the guard.
    for (name, speed, sneaks) in [("crouch walk", 3.75, true), ("sprint", 6.75, false)] {
        let mut intruder = Walker::new(World::METRIC);

        let first_heard = (0..20 * TICKS_PER_SECOND).find_map(|tick| {
            let now = f64::from(tick) / f64::from(TICKS_PER_SECOND);
            let frame = Frame::new(now)
                .position([speed * now as f32 - 40.0, 0.0, 0.0])
                .velocity([speed, 0.0, 0.0])
                .surface(Surface::METAL)
                .crouch(sneaks)
                .sprint(!sneaks);
            intruder.advance(&rules, &frame).events().find(|step| step.is_heard_at(GUARD))
        });

        match first_heard {
            Some(step) => println!(
                "{name}: after {:.1} s the guard hears a step on {}, which carries {} m",
                step.time_s(),
                step.surface(),
                step.hearing_radius(),
            ),
            None => println!("{name}: the guard hears nothing"),
        }
    }
}
