//! Several takes for one event.

use footpace::EventKind::{Jump, Landing, Late, Step};
use footpace::bank::{Bank, BankError, Condition, Layer, TakeLabel, Variation};
use footpace::{
    Engine, Foot, Frame, InvalidFrame, Preset, Rules, SendError, Surface, Timing, Water,
};

use super::live::{DEVICES, Live};
use super::stage::*;

/// Its click comes at this millisecond, so that each layer can be told by its time.
fn layer(name: &str, at_ms: u16) -> Layer {
    let takes = exact(clicks_for(&[(TakeLabel::any_surface(), 0.5)]));
    Layer::new(name, takes).with_delay_ms(at_ms.into()).unwrap()
}

fn floor() -> Bank {
    let [concrete, wood] = [Surface::CONCRETE, Surface::WOOD].map(TakeLabel::new);
    exact(clicks_for(&[(concrete, 1.0)]).samples(wood, &[0.0, 1.0], RATE))
}

fn with(layers: impl IntoIterator<Item = Layer>) -> Bank {
    layers.into_iter().try_fold(floor(), Bank::with_layer).unwrap()
}

fn times_ms(clicks: Vec<(usize, f32)>) -> Vec<usize> {
    clicks.iter().map(|click| click.0 / 48).collect()
}

#[test]
fn each_has_its_gain_and_delay_and_none_is_a_step() {
    let mut solo =
        Solo::new(with([layer("toe", 80), layer("gear", 5).with_gain_db(-20.0).unwrap()]));
    let heard = solo.clicks(Step, Surface::CONCRETE);
    assert_eq!([heard[0], heard[2]], [(0, 1.0), (3840, 0.5)]);
    assert_eq!((heard.len(), heard[1].0), (3, 240));
    assert_near(heard[1].1, 0.05, 1e-6);
    let stats = solo.engine.stats();
    assert_eq!((stats.played_steps(), stats.skipped_steps(), stats.lost_layers()), (1, 0, 0));
}

#[test]
fn a_delay_holds_to_the_sample_on_every_device() {
    for (rate, block) in DEVICES {
        let click = || bank_at(rate, [[1.0]]);
        let mut live = Live::on(Engine::builder(), (rate, block));
        let toe = Layer::new("toe", click()).with_delay_ms(70.0).unwrap();
        live.engine.set_bank(&click().with_layer(toe).unwrap()).unwrap();
        live.run(0.0..4.0, running);
        assert_eq!((live.sounds.len(), live.event_times_s.len()), (20, 10));
        for pair in live.sounds.chunks(2) {
            assert_near(pair[1].0 - pair[0].0, 0.07, 1.01 / f64::from(rate));
        }
    }
}

#[test]
fn a_layer_keeps_to_its_surfaces_and_kinds() {
    let toe = Layer::new("toe", exact(clicks_for(&[(TakeLabel::new(Surface::WOOD), 0.5)])));
    let toe = toe.with_delay_ms(10.0).unwrap().with_kinds(&[Step]);
    let mut solo = Solo::new(with([toe, layer("thud", 20).with_kinds(&[Landing])]));
    assert_eq!(times_ms(solo.clicks(Step, Surface::WOOD)), [0, 10]);
    assert_eq!(times_ms(solo.clicks(Late, Surface::WOOD)), [0, 10]);
    assert_eq!(times_ms(solo.clicks(Step, Surface::CONCRETE)), [0]);
    assert_eq!(times_ms(solo.clicks(Landing, Surface::WOOD)), [0, 20]);
    assert_eq!(times_ms(solo.clicks(Jump, Surface::WOOD)), [0]);
}

fn weather() -> Bank {
    with([
        layer("wet", 10).with_condition(Condition::Wet).with_steps_after_water(4),
        layer("foliage", 20).with_condition(Condition::Foliage),
    ])
}

#[test]
fn rain_and_foliage_are_as_loud_as_the_frame_says() {
    let mut solo = Solo::new(weather());
    let mut hear = |frame| onsets(&solo.hear(frame, |step| step));
    assert_eq!(
        hear(Frame::new(0.0).wetness(0.5).foliage(1.0)),
        [(0, 1.0), (480, 0.25), (960, 0.5)]
    );
    assert_eq!(hear(Frame::new(0.0).foliage(0.25)), [(0, 1.0), (960, 0.125)]);
    assert_eq!(hear(Frame::new(0.0)), [(0, 1.0)]);
}

/// The height of the wet layer under each step of a run at volume 0.2.
fn wet_steps(seconds: f64, frame: fn(f64) -> Frame) -> Vec<f32> {
    let mut live = Live::new(Engine::builder().bank(weather()), 256);
    live.run(0.0..seconds, frame);
    let steps = live.audio.iter().enumerate().filter(|(_, frame)| frame[0] > 0.15);
    steps.map(|(at, step)| (live.audio[at + 480][0] / step[0] * 8.0).round() / 4.0).collect()
}

#[test]
fn feet_dry_over_some_steps_after_water() {
    let paddle = |time_s| {
        running(time_s).water(if (0.7..1.3).contains(&time_s) { Water::Feet } else { Water::Dry })
    };
    assert_eq!(wet_steps(3.9, paddle), [0.0, 0.0, 0.0, 0.0, 1.0, 0.75, 0.5, 0.25, 0.0, 0.0]);
}

#[test]
fn standing_in_water_wets_the_feet_and_time_dries_them() {
    let at_once =
        |time_s| if time_s < 1.0 { standing(time_s).water(Water::Feet) } else { running(time_s) };
    assert_eq!(wet_steps(1.3, at_once), [1.0]);
    let much_later = |time_s| match time_s {
        ..1.0 => standing(time_s).water(Water::Feet),
        ..30.0 => standing(time_s),
        _ => running(time_s),
    };
    assert_eq!(wet_steps(30.3, much_later), [0.0]);
}

#[test]
fn a_restart_dries_the_feet_of_a_character_that_only_plants() {
    let wet_sounds_with_a_plant_at = |time_s| {
        let builder = Engine::builder().rules(Rules::preset(Preset::Natural)).bank(weather());
        let mut live = Live::new(builder, 256);
        live.tick(0.0, Frame::new(5.0).plant(Foot::Left).surface(Surface::WATER));
        live.tick(0.5, Frame::new(time_s).plant(Foot::Right).surface(Surface::CONCRETE));
        live.wait_until(1.0);
        onsets(&live.audio).len() - 2
    };
    assert_eq!(wet_sounds_with_a_plant_at(5.5), 1);
    assert_eq!(wet_sounds_with_a_plant_at(0.0), 0);
}

#[test]
fn a_second_surface_shares_the_power() {
    let mut solo = Solo::new(floor());
    for weight in [0.0, 0.25, 0.5, 0.9, 1.0] {
        let audio = solo.hear(Frame::new(0.0).second_surface(Surface::WOOD, weight), |step| step);
        assert_near(audio[0][0].powi(2), (1.0 - weight).into(), 1e-6);
        assert_near(audio[1][0].powi(2), weight.into(), 1e-6);
    }
    assert_eq!(solo.engine.stats().played_steps(), 5);
    let same_takes = Frame::new(0.0).second_surface(Surface::SNOW, 0.5);
    let in_water = Frame::new(0.0).second_surface(Surface::WOOD, 0.5).water(Water::Feet);
    for frame in [same_takes, in_water] {
        assert_eq!(onsets(&solo.hear(frame, |step| step)), [(0, 1.0)]);
    }
}

#[test]
fn a_step_has_the_surroundings_of_its_own_frame() {
    let (mut engine, mut processor) =
        Engine::builder().bank(weather()).timing(Timing::Immediate).build().unwrap();
    let who = engine.add_character().unwrap();
    engine.send(who, running(0.0).foliage(1.0)).unwrap();
    engine.send(who, running(0.01).wetness(1.0)).unwrap();
    assert_eq!(times_ms(onsets(&render(&mut processor, 4800))), [0, 20]);
}

#[test]
fn a_share_out_of_range_is_refused_by_name() {
    let mut solo = Solo::new(floor());
    for bad in [-0.1, 1.1, f32::NAN] {
        let frame = running(0.0);
        for (name, frame) in [
            ("wetness", frame.wetness(bad)),
            ("foliage", frame.foliage(bad)),
            ("second_weight", frame.second_surface(Surface::WOOD, bad)),
        ] {
            let refusal = Err(SendError::InvalidFrame(InvalidFrame::NotAShare(name)));
            assert_eq!(solo.engine.send(solo.who, frame), refusal);
            assert_eq!(
                solo.engine.play_layered(solo.who, footpace::Event::new(0.0, Step), &frame),
                refusal
            );
        }
    }
}

#[test]
fn a_set_has_the_engines_weather_but_its_toe_only_on_its_steps() {
    let engines = weather().with_layer(layer("toe", 30)).unwrap();
    let in_rain = |set: Bank| {
        let mut solo = Solo::new(engines.clone()).wearing(&set);
        times_ms(onsets(&solo.hear(Frame::new(0.0).wetness(1.0), |step| step)))
    };
    assert_eq!(in_rain(floor()), [0, 10]);
    assert_eq!(in_rain(with([layer("wet", 15).with_condition(Condition::Wet)])), [0, 15]);
    assert_eq!(in_rain(exact(Bank::builder().layer(layer("armour", 40)))), [0, 10, 30, 40]);
}

#[test]
fn layers_give_way_before_the_quietest_step_even_a_local_characters() {
    let held = |level| bank_of([vec![level; 48_000]]);
    let bank = held(0.001).with_layer(Layer::new("gear", held(1.0))).unwrap();
    let (mut engine, mut processor) = levels().bank(bank).voices(4).build().unwrap();
    let local = engine.add_character().unwrap();
    engine.set_local(local, true).unwrap();
    engine.send(local, running(0.0)).unwrap();
    // After each: the steps and the layers that ring.
    for (steps, layers) in [(2, 2), (3, 1), (4, 0)] {
        step_at(&mut engine, [0.0; 3]);
        let level = render(&mut processor, 2000)[1999][0];
        assert_near(level, 0.0002 * f64::from(steps) + 0.2 * f64::from(layers), 1e-6);
    }
    let stats = engine.stats();
    assert_eq!(
        (stats.voices(), stats.played_steps(), stats.steals(), stats.lost_layers()),
        (4, 4, 0, 4)
    );
}

#[test]
fn layers_that_displace_each_other_leave_room_for_a_step() {
    let held = || bank_of([vec![1.0; 48_000]]);
    let louder =
        |number: u8| Layer::new(&number.to_string(), held()).with_gain_db(number.into()).unwrap();
    // One after another within a steal's fade, so that each takes the voice of a quieter one.
    let layers =
        (0..8).map(|number| louder(number).with_delay_ms(f32::from(number) / 10.0).unwrap());
    let bank = layers.into_iter().try_fold(held(), Bank::with_layer).unwrap();
    let (mut engine, mut processor) = levels().bank(bank).voices(4).build().unwrap();
    step_at(&mut engine, [0.0; 3]);
    render(&mut processor, 64);
    step_at(&mut engine, [0.0; 3]);
    render(&mut processor, 64);
    assert_eq!((engine.stats().played_steps(), engine.stats().steals()), (2, 0));
}

#[test]
fn a_layer_changes_no_steps_take_or_gain_and_never_repeats_its_own() {
    let three = || bank_of([[0.25], [0.5], [1.0]]);
    let varied = Variation::NONE.with_shuffle(true).with_gain_db(-0.5, 0.5).unwrap();
    let heard = |bank: Bank| {
        let mut solo = Solo::new(bank.with_variation(varied));
        (0..20).map(|_| solo.clicks(Step, Surface::CONCRETE)).collect::<Vec<_>>()
    };
    let gear = Layer::new("gear", three()).with_delay_ms(10.0).unwrap();
    let (plain, layered) = (heard(three()), heard(three().with_layer(gear).unwrap()));
    assert!(plain.iter().zip(&layered).all(|(plain, layered)| plain[0] == layered[0]));
    assert!(layered.windows(2).all(|pair| (pair[0][1].1 / pair[1][1].1).log2().abs() > 0.5));
}

#[test]
fn a_layer_that_could_never_play_or_is_one_too_many_is_refused() {
    let landings = exact(clicks_for(&[(TakeLabel::any_surface().with_kind(Landing), 1.0)]));
    for silent in [layer("a", 0).with_kinds(&[]), Layer::new("a", landings).with_kinds(&[Step])] {
        assert_eq!(floor().with_layer(silent).unwrap_err(), BankError::SilentLayer("a".into()));
    }
    let full = with((0..8).map(|number| layer(&number.to_string(), number)));
    assert_eq!(full.clone().with_layer(layer("9", 0)).unwrap_err(), BankError::TooManyLayers);
    assert_eq!(full.with_layer(layer("3", 99)).unwrap().layers()[3].delay_ms(), 99.0);
    assert!(
        layer("a", 0).with_gain_db(f32::NAN).is_err() && layer("a", 0).with_delay_ms(-1.0).is_err()
    );
}
