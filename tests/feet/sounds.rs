//! Where a step is, what it is on, and how loud.

use footpace::{InvalidFrame, Surface, Trigger, Water};

use super::*;

fn astride(frame: Frame) -> Frame {
    frame.surface(Surface::WOOD).foot_surface(Foot::Left, Surface::METAL)
}

#[test]
fn a_step_is_at_its_foot_and_on_the_surface_under_that() {
    let by_plant =
        Rules::default().edit().trigger(Trigger::Plant).surface_volumes(Surface::METAL, 0.3, 0.6);
    for rules in [natural(), by_plant.build().unwrap()] {
        let (mut walker, mut volumes) = (Walker::default(), [0.0; 2]);
        for frame in Stride::RUN.frames(60.0, 4.0).map(astride) {
            for step in walker.advance(&rules, &frame).events() {
                let side = usize::from(step.foot() == Foot::Left);
                assert_eq!(step.position(), frame.get_foot(step.foot()));
                assert_eq!(step.surface(), [Surface::WOOD, Surface::METAL][side]);
                volumes[side] = step.volume();
            }
        }
        assert!(volumes[0] > 0.0 && volumes[1] > 1.2 * volumes[0], "{volumes:?}");
    }
}

#[test]
fn water_covers_a_foots_own_surface() {
    let heard =
        events(&natural(), Stride::WALK.frames(60.0, 4.0).map(|it| astride(it).water(Water::Feet)));
    assert!(heard.len() > 5 && heard.iter().all(|it| it.surface() == Surface::WATER));
}

#[test]
fn a_frame_has_room_for_two_surfaces_besides_its_own() {
    let feet = stride::FOUR.iter().map(|it| it.0);
    let named = feet.clone().zip([Surface::MUD, Surface::SAND, Surface::SNOW, Surface::MUD]);
    let frame =
        named.fold(Frame::new(0.0), |frame, (foot, surface)| frame.foot_surface(foot, surface));
    let kept = [Some(Surface::MUD), Some(Surface::SAND), None, Some(Surface::MUD)];
    assert!(feet.map(|foot| frame.get_foot_surface(foot)).eq(kept));
}

#[test]
fn a_stamp_is_a_little_louder_than_a_soft_step() {
    let volume =
        |lift| events(&natural(), Stride { lift, ..Stride::WALK }.frames(60.0, 4.0))[4].volume();
    let louder = volume(0.3) / volume(0.04);
    assert!((1.1..1.4).contains(&louder), "{louder}");
}

#[test]
fn bad_feet_are_refused_by_name() {
    let walking = Frame::new(0.0).velocity([1.0, 0.0, 0.0]).foot(Foot::Left, [0.0; 3]);
    assert_eq!(walking.validate(), Err(InvalidFrame::FeetWithoutPosition));
    let lost = walking.position([0.0; 3]).foot(Foot::RightThird, [0.0, f32::NAN, 0.0]);
    assert_eq!(lost.validate(), Err(InvalidFrame::NotFinite("a foot's place")));
}

#[cfg(feature = "builtin-sounds")]
#[test]
fn an_audio_thread_decides_the_same_steps() {
    let fox = Stride { feet: stride::FOUR, ..Stride::WALK };
    let rows = times(60.0, 6.0).flat_map(|t| {
        let muddy = fox
            .frame(t)
            .foot_surface(Foot::LeftHind, Surface::MUD)
            .foot_surface(Foot::RightFore, Surface::SAND);
        [(0, astride(Stride::RUN.frame(t))), (1, posed(t, fox.body(t), [])), (2, muddy)]
    });
    let lanes = crate::support::lanes::alone_and_threaded(World::METRIC, rows, &natural());
    assert!(lanes.values().all(|lane| lane.len() > 10));
}

#[cfg(feature = "builtin-sounds")]
#[test]
fn nothing_is_allocated() {
    let (mut engine, mut processor) = footpace::Engine::builder().rules(natural()).build().unwrap();
    let (who, mut heard) = (engine.add_character().unwrap(), 0);
    let counts = allocation_counter::measure(|| {
        for frame in (Stride { feet: stride::FOUR, ..Stride::RUN }).frames(60.0, 4.0) {
            engine.send(who, frame.foot_surface(Foot::LeftHind, Surface::MUD)).unwrap();
            processor.fill(&mut [[0.0; 2]; 800], 48_000);
            heard += engine.events().count();
        }
    });
    assert_eq!((counts.count_total, heard > 15), (0, true));
}

#[cfg(feature = "builtin-sounds")]
#[test]
fn a_recording_has_the_feet_and_replays_to_the_same_steps() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let builder = footpace::Engine::builder().rules(natural()).record_to(file.reopen().unwrap());
    let (mut engine, mut processor) = builder.build().unwrap();
    let (who, mut heard) = (engine.add_character().unwrap(), Vec::new());
    let frame = |t| match (2.0..4.0).contains(&t) {
        true => posed(t, Stride::RUN.body(t), []),
        false => astride(Stride::RUN.frame(t)),
    };
    for t in times(60.0, 6.0) {
        engine.send(who, frame(t)).unwrap();
        processor.fill(&mut [[0.0; 2]; 800], 48_000);
        heard.extend(engine.events().map(|it| it.1));
    }
    engine.finish_recording().unwrap();
    let rows = footpace::trace::TraceReader::open(file.path(), None).unwrap();
    let recorded: Vec<_> = rows.map(|row| row.unwrap().1).collect();
    assert!(recorded.iter().copied().eq(times(60.0, 6.0).map(frame)));
    assert!(heard.len() > 15 && heard == events(&natural(), recorded));
}
