//! Building a bank from raw samples, its variation, and the built-in one.

use footpace::bank::{Bank, BankBuilder, BankError, TakeLabel, Variation};
use footpace::{EventKind, Surface};

const WOOD: TakeLabel = TakeLabel::new(Surface::WOOD);

fn with(labels: &[TakeLabel]) -> BankBuilder {
    labels.iter().fold(Bank::builder(), |builder, &label| builder.samples(label, &[1.0], 48_000))
}

#[test]
fn raw_samples_are_stored_untouched_and_shared_by_clones() {
    let samples = [0.0, 2.5, -1e-9, 0.0];
    let bank = Bank::builder().samples(WOOD, &samples, 22_050).build().unwrap();
    assert_eq!(bank.takes().collect::<Vec<_>>(), [(WOOD, &samples[..], 22_050)]);
    let address = |bank: &Bank| bank.takes().next().unwrap().1.as_ptr() as usize;
    let clone = bank.clone().with_variation(Variation::NONE);
    assert_eq!(std::thread::spawn(move || address(&clone)).join().unwrap(), address(&bank));
}

#[test]
fn unusable_samples_are_refused_with_their_cause() {
    let cases: [(&[f32], u32, &str); 7] = [
        (&[], 48_000, "no samples"),
        (&[0.0, f32::NAN], 48_000, "NaN"),
        (&[f32::NEG_INFINITY], 48_000, "-inf"),
        (&[1e30], 48_000, "1e30"),
        (&[1.0], 0, "0 Hz"),
        (&[1.0], 768_001, "768001 Hz"),
        (&[1.0; 10_001], 1_000, "10 s"),
    ];
    for (samples, rate_hz, cause) in cases {
        let error = with(&[WOOD]).samples(WOOD, samples, rate_hz).build().unwrap_err().to_string();
        assert!(error.contains("wood step") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_bank_that_could_not_always_sound_is_refused() {
    let error = |builder: BankBuilder| builder.build().unwrap_err();
    assert_eq!(error(with(&[])), BankError::Empty);
    assert_eq!(error(with(&[WOOD; 257])), BankError::TooManyTakes(WOOD));
    let silent = || with(&[WOOD]).default_surface(Surface::MUD);
    assert_eq!(error(silent()), BankError::SilentDefault(Surface::MUD));
    assert!(silent().parent(Surface::MUD, Surface::WOOD).build().is_ok());
    let looped =
        with(&[WOOD]).parent(Surface::MUD, Surface::DIRT).parent(Surface::DIRT, Surface::MUD);
    assert_eq!(error(looped), BankError::ParentLoop(Surface::DIRT));
}

#[test]
fn a_bank_past_its_size_is_refused() {
    let ten_seconds = vec![0.5; 7_680_000];
    let builder = (0..9).fold(Bank::builder(), |b, _| b.samples(WOOD, &ten_seconds, 768_000));
    assert_eq!(builder.build().unwrap_err(), BankError::TooLarge);
}

#[test]
fn the_default_surface_is_default_then_concrete_then_the_one_with_most_steps() {
    let [unnamed, concrete, dirt] =
        [Surface::named("default"), Surface::CONCRETE, Surface::DIRT].map(TakeLabel::new);
    let default = |labels: &[TakeLabel]| with(labels).build().unwrap().default_surface();
    assert_eq!(default(&[WOOD, WOOD, concrete, unnamed]), unnamed.surface());
    assert_eq!(default(&[WOOD, WOOD, concrete]), Surface::CONCRETE);
    assert_eq!(default(&[dirt, WOOD, WOOD, concrete.with_kind(EventKind::Jump)]), Surface::WOOD);
}

#[test]
fn variation_refuses_ranges_that_are_inverted_too_wide_or_not_numbers() {
    let none = Variation::NONE;
    assert_eq!(none.with_gain_db(-4.3, -1.3).unwrap().gain_db(), [-4.3, -1.3]);
    assert_eq!(none.with_pitch_semitones(-12.0, 12.0).unwrap().pitch_semitones(), [-12.0, 12.0]);
    for (low, high) in [(-1.6, 1.5), (1.0, -1.0), (f32::NAN, 0.0), (0.0, f32::NAN), (40.0, 41.0)] {
        assert_eq!(none.with_gain_db(low, high).unwrap_err().setting(), "gain_db");
    }
    for (low, high) in [(-12.1, 0.0), (1.0, -1.0), (0.0, f32::INFINITY)] {
        assert_eq!(none.with_pitch_semitones(low, high).unwrap_err().setting(), "pitch_semitones");
    }
}

#[test]
#[cfg(feature = "builtin-sounds")]
fn the_built_in_bank_covers_every_built_in_surface_within_its_memory() {
    use EventKind::*;
    let bank = Bank::builtin();
    for &surface in Surface::BUILT_IN {
        let count = |label| bank.takes().filter(|take| take.0 == label).count();
        let step = TakeLabel::new(surface);
        let scuffs = if [Surface::LADDER, Surface::WADE].contains(&surface) { 0 } else { 2 };
        let strokes = if surface == Surface::WADE { 4 } else { 0 };
        let counts = [Step, Landing, Impact, Scuff, Stroke].map(|kind| count(step.with_kind(kind)));
        assert_eq!(counts, [6, 2, 1, scuffs, strokes], "{surface}");
    }
    let sample_bytes: usize = bank.takes().map(|(_, samples, _)| size_of_val(samples)).sum();
    assert!((sample_bytes..48_000_000).contains(&bank.size_bytes()));
    assert!(format!("{bank:?}").len() < 300);
}

#[test]
#[cfg(feature = "builtin-sounds")]
fn bare_feet_and_hooves_need_no_stand_in_and_have_takes_of_their_own_on_firm_ground() {
    let [boots, barefoot, hooves] = [Bank::builtin(), Bank::barefoot(), Bank::hooves()];
    for (set, others) in [(&barefoot, [&boots, &hooves]), (&hooves, [&boots, &barefoot])] {
        for &surface in Surface::BUILT_IN {
            assert_eq!(set.stand_in_for(surface), None, "{surface}");
        }
        assert!(!set.borrows(Surface::named("marble")));
        assert!(set.size_bytes() < 48_000_000);

        let is_own = |take: &_| others.iter().all(|bank| bank.takes().all(|other| other != *take));
        let mut own: Vec<_> =
            set.takes().filter(is_own).map(|take| take.0.surface().to_string()).collect();
        own.dedup();
        assert_eq!(own, ["concrete", "wood", "carpet", "metal", "dirt", "gravel", "grass"]);
        assert_eq!(set.takes().filter(|take| take.0.kind() == EventKind::Stroke).count(), 4);
    }
}

#[test]
#[cfg(feature = "builtin-sounds")]
fn every_built_in_set_has_a_wet_and_a_foliage_layer_for_any_surface() {
    use footpace::bank::Condition;
    for bank in [Bank::builtin(), Bank::barefoot(), Bank::hooves()] {
        let layers: Vec<_> = bank.layers().iter().map(|it| (it.name(), it.condition())).collect();
        assert_eq!(layers, [("wet", Condition::Wet), ("foliage", Condition::Foliage)]);
        for layer in bank.layers() {
            let labels: Vec<_> = layer.takes().takes().map(|take| take.0).collect();
            assert_eq!(labels, [TakeLabel::any_surface(); 4]);
            assert!(layer.gain_db() < 0.0);
        }
    }
}
