//! States in a lag spike, stuck, and in a jump with no velocity. Never write these files again.

use footpace::{EventKind, Frame, Preset, Rules, Surface};

use super::Character;

/// Each character's rules and its frames, of which it had seen [`SEEN`].
fn plays() -> [(Rules, Vec<Frame>); 3] {
    let play = |dress: fn(Frame, f32) -> Frame| {
        (0..240_u8)
            .map(|tick| dress(Frame::new(f64::from(tick) / 60.0), f32::from(tick) / 60.0))
            .collect()
    };
    let lagging = play(|frame, t| {
        let shown_s = if t < 1.6 { t.min(1.0) } else { (1.0 + 3.0 * (t - 1.6)).min(t) };
        frame.position([3.75 * shown_s, 0.0, 0.0]).crouch(true)
    });
    let shaking = play(|frame, t| frame.velocity([1.5 * libm::cosf(50.0 * t), 0.0, 0.0]));
    let kicking = play(|frame, t| {
        let height_m = (8.0 * (t - 1.0) - 5.0 * (t - 1.0) * (t - 1.0)).max(0.0);
        let frame = frame.position([-4.0 * (t - 1.5).abs(), height_m, 0.0]).jump(t == 1.5);
        frame.grounded(height_m == 0.0).surface(Surface::WOOD)
    });
    [(Rules::default(), lagging), (Rules::default(), shaking), (Preset::Natural.into(), kicking)]
}

const SEEN: usize = 91;

#[test]
fn each_character_carries_on_as_it_did() {
    let text = include_str!("fixtures/characters.v4.json");
    for part in ["torso_4", "left_s", "straight_s", "\"kick\":{", "\"is_surface_named\":true"] {
        assert!(text.contains(part), "{part}");
    }
    let characters: [Character; 3] = serde_json::from_str(text).unwrap();
    let bytes = include_bytes!("fixtures/characters.v4.postcard");
    assert_eq!(postcard::from_bytes(bytes), Ok(characters.clone()));
    let heard = characters.into_iter().zip(plays()).map(|(mut character, (rules, frames))| {
        let decisions = character.play(&rules, &frames[SEEN..]).into_iter().flat_map(|it| it.0);
        decisions.filter_map(|it| Some(it.event()?.kind())).take(2).collect::<Vec<_>>()
    });
    assert!(heard.eq([vec![], vec![], vec![EventKind::Jump, EventKind::Landing]]));
}
