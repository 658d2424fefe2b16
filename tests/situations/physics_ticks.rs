//! A game that sends only a transform, which its physics moves at a rate of its own.

use super::*;

#[derive(Clone, Copy, Debug)]
struct Clocks {
    frame_hz: f64,
    /// `None` if it ticks with the frames.
    physics_hz: Option<f64>,
    /// Each frame's time is off by up to this much.
    jitter_s: f64,
    seed: u64,
}

impl Clocks {
    fn all() -> impl Iterator<Item = Self> {
        let physics =
            [None, Some(30.0), Some(50.0), Some(60.0), Some(64.0), Some(100.0), Some(128.0)];
        let cases =
            with(with(with([30.0, 60.0, 75.0, 144.0, 240.0], physics), [0.0, 0.001]), [1, 2, 3]);
        cases.map(|(((frame_hz, physics_hz), jitter_s), seed)| Self {
            frame_hz,
            physics_hz,
            jitter_s,
            seed,
        })
    }

    fn play(&self, seconds: f64, path: impl Fn(f64) -> [f64; 3]) -> Vec<Event> {
        let mut random = fastrand::Rng::with_seed(self.seed);
        let start_s = random.f64() / 10.0;
        let frames = (0..(seconds * self.frame_hz) as u32).map(|frame| {
            let even_s = f64::from(frame) / self.frame_hz + start_s;
            let time_s = even_s + self.jitter_s * (2.0 * random.f64() - 1.0);
            let shown_s = self.physics_hz.map_or(even_s, |hz| (time_s * hz).floor() / hz);
            Frame::new(time_s).position(path(shown_s).map(|metres| metres as f32))
        });
        events(&natural(), frames)
    }
}

#[test]
fn a_fall_has_no_step_in_it_and_ends_in_one_sound() {
    let falls = [(10.0, 9.8), (10.0, 25.0), (2.0, 9.8), (60.0, 9.8)];
    for_all(with(with(Clocks::all(), falls), [0.0, 2.0, 5.0]), |&((clocks, fall), speed)| {
        let (drop_m, gravity): (f64, f64) = fall;
        let lands_s = 1.0 + (2.0 * drop_m / gravity).sqrt();
        let path =
            |t: f64| [speed * t, -gravity / 2.0 * (t.clamp(1.0, lands_s) - 1.0).powi(2), 0.0];
        let heard = clocks.play(lands_s + 1.0, path);
        let kind = if drop_m > 3.5 { EventKind::Impact } else { EventKind::Landing };
        let in_air = within(&heard, 1.25..lands_s - 0.002);
        let end = of_kind(&within(&heard, lands_s - 0.002..lands_s + 0.17), kind);
        let is_right = in_air.is_empty() && end.len() == 1 && besides_steps(&heard) == [kind];
        require(is_right, (lands_s, story(&heard)))
    });
}

#[test]
fn slopes_and_stairs_make_only_steps_and_lose_few() {
    let grounds: [fn(f64) -> f64; 4] = [
        |_| 0.0,
        |x| libm::sin(x / 3.2),
        |x| -0.55 * (x - 2.0).clamp(0.0, 12.0),
        |x| -0.18 * (x / 0.3).floor().min(40.0),
    ];
    let walks = with(with(Clocks::all(), [0, 1, 2, 3]), [(1.4, 15), (5.0, 25)]);
    for_all(walks, |&((clocks, ground), (speed, steps))| {
        let heard = clocks.play(8.0, |t| [speed * t, grounds[ground](speed * t), 0.0]);
        let is_right = (steps - 2..=steps + 1).contains(&heard.len());
        require(is_right && besides_steps(&heard).is_empty(), story(&heard))
    });
}
