//! What a level answers, bit for bit, and what an engine plays in it.

use footpace::level::Block;
use footpace::{Engine, Frame, Listener, OfflineEngine};

use crate::support::house::{House, built};

pub fn all() -> impl Iterator<Item = (String, Vec<u8>)> {
    let mut random = fastrand::Rng::with_seed(26);
    let house = House::new(&mut random);
    let mut level = built(&house.geometry());
    level.set_door(0, Block::new(house.placed([1.0, 1.0, 1.0]), [3.0, 2.0, 0.1])).unwrap();
    let ends: Vec<_> =
        (0..200).map(|_| house.ends(house.spot(&mut random), house.spot(&mut random))).collect();
    let ways = ends.iter().map(|&(foot, ear)| format!("{:?}", level.way(foot, ear)));
    let rooms = ends[..10].iter().map(|&(_, ear)| format!("{:?}", level.room_at(ear)));
    let answers = ways.chain(rooms).collect::<String>().into_bytes();

    let engine = Engine::builder().level(level).portable_mixing(true);
    let mut offline = OfflineEngine::new(engine, 48_000).unwrap();
    offline.engine().set_listener(Listener::at(ends[0].1)).unwrap();
    for (number, &(foot, _)) in (0..30).zip(&ends) {
        let frame =
            Frame::new(-3.9 + 0.02 * number as f64).position(foot).velocity([5.0, 0.0, 0.0]);
        offline.send(number, frame, 0.0).unwrap();
    }
    let mut audio = vec![[0.0; 2]; 144_000];
    offline.fill(&mut audio);
    assert!(offline.engine().stats().played_steps() > 0);
    let audio = audio.as_flattened().iter().flat_map(|sample| sample.to_le_bytes()).collect();
    [("level/answers".into(), answers), ("level/render".into(), audio)].into_iter()
}
