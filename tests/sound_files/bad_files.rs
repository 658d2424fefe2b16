use footpace::bank::{Bank, BankError, LoadOptions};

use super::support::*;

/// Loads the file beside a good one, which must survive it.
fn fault(name: &str, bytes: &[u8]) -> Option<String> {
    let files = [(name, bytes), ("mud1.wav", &click(0))];
    let (bank, report) = Bank::load_files(files, &LoadOptions::default()).unwrap();
    assert_eq!(outcome(&report, "mud1.wav"), "mud step");
    assert!(bank.takes().all(|(_, samples, _)| samples.iter().all(|sample| sample.is_finite())));
    report.skipped().iter().find(|file| file.is_fault()).map(ToString::to_string)
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_the_rest_load() {
    let pcm = |channels, rate_hz, bits, data: &[u8]| {
        riff(&[&format_chunk(PCM, channels, rate_hz, bits), &chunk(b"data", data)])
    };
    let mut claims_a_gigabyte = pcm(1, 48_000, 16, &[1; 8]);
    claims_a_gigabyte[43] = 0x40;
    let mut loose_24_bits = pcm(1, 48_000, 24, &[1; 12]);
    loose_24_bits[32] = 4;
    let mut too_many_channels = pcm(1, 48_000, 32, &[1; 8]);
    too_many_channels[22..24].fill(0xFF);
    let mp3_in_a_wav = riff(&[&format_chunk(0x55, 1, 48_000, 0), &chunk(b"data", MP3)]);
    let cases: [(&[u8], &str); 24] = [
        (b"", "empty"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", "Git LFS pointer"),
        (b"\n<!DOCTYPE html>", "web page"),
        (b"just some words", "corrupt"),
        (&[b"OggS".as_slice(), &[0; 24], b"OpusHead"].concat(), "Opus"),
        (&click(0)[..30], "corrupt"),
        (&wav(&[0.5; 100])[..200], "truncated"),
        (&claims_a_gigabyte, "truncated"),
        (&FLAC[..FLAC.len() * 2 / 3], "truncated"),
        (&MP3[..MP3.len() - 300], "truncated"),
        (&OGG[..OGG.len() - 100], "corrupt"),
        (include_bytes!("fixtures/nine-channels.ogg"), "over 8 channels"),
        (&loose_24_bits, "24 bits in 4 bytes"),
        (&wav(&[]), "no samples"),
        (&wav(&[0.0; 100]), "silent"),
        (&wav(&[0.5, f32::NAN]), "NaN"),
        (&pcm(0, 48_000, 16, &[1; 8]), "no channels"),
        (&too_many_channels, "no samples"),
        (&mp3_in_a_wav, "encoding (0x0055) is unsupported"),
        (&pcm(1, 48_000, u16::MAX, &[1; 8]), "65535 bits"),
        (&pcm(1, 0, 16, &[1; 8]), "sample rate is 0"),
        (&pcm(1, u32::MAX, 16, &[1; 8]), "4294967295 Hz"),
        (&pcm(1, 1_000, 8, &[1; 10_001]), "limit of 10 s"),
        (&vec![0; (64 << 20) + 1], "limit of 64 MiB"),
    ];
    for (bytes, cause) in cases {
        let fault = fault("wood1.wav", bytes).unwrap_or_default();
        assert!(fault.starts_with("wood1.wav: ") && fault.contains(cause), "{cause}: {fault}");
    }
    assert!(fault("wood1.m4a", b"anything").unwrap().contains("convert it"));
}

#[test]
fn damage_anywhere_in_a_file_costs_at_most_that_file() {
    let mut random = fastrand::Rng::with_seed(4);
    for original in [FLAC, OGG, MP3, &wav(&[0.25; 8])] {
        let damaged = (0..150).map(|_| {
            let mut bytes = original.to_vec();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..original.len())] = random.u8(..);
            }
            bytes.truncate(random.usize(..4 * original.len()));
            bytes
        });
        assert!(damaged.filter_map(|bytes| fault("wood1.wav", &bytes)).count() > 0);
    }
}

/// Each code in this ADPCM block triples the step size, until the decoder's arithmetic overflows.
#[test]
#[cfg(debug_assertions)]
fn a_panic_in_the_decoder_costs_only_that_file() {
    const MS_ADPCM: u16 = 2;
    let block = [[0, 0xFF, 0x7F, 0, 0, 0, 0].as_slice(), &[0x88; 57]].concat();
    let mut format = format_chunk(MS_ADPCM, 1, 8_000, 4).split_off(8);
    format[12] = block.len() as u8;
    format.extend([32, 0].iter().chain(&[0; 32]));
    let file = riff(&[&chunk(b"fmt ", &format), &chunk(b"data", &block)]);
    assert!(fault("wood1.wav", &file).unwrap().contains("corrupt"));
}

#[test]
fn another_format_stands_in_for_a_broken_one() {
    let files = [("wood1.wav", b"".as_slice()), ("wood1.mp3", MP3), ("wood1.flac", FLAC)];
    let (_, report) = Bank::load_files(files, &LoadOptions::default()).unwrap();
    assert_eq!(loaded_names(&report), ["wood1.flac"]);
}

#[test]
fn a_copy_of_a_take_is_skipped_unless_it_is_for_something_else() {
    let files = ["wood1.wav", "wood2.wav", "mud1.wav"].map(|name| (name, click(0)));
    let (_, report) = Bank::load_files(files, &LoadOptions::default()).unwrap();
    assert_eq!(loaded_names(&report), ["mud1.wav", "wood1.wav"]);
    assert_eq!(report.skipped()[0].to_string(), "wood2.wav: a duplicate of wood1.wav");
}

#[test]
fn nothing_usable_is_an_error_that_leads_with_the_faults() {
    let files = [("a.txt", ""), ("b.txt", ""), ("c.txt", ""), ("wood1.wav", "")];
    let error = Bank::load_files(files, &LoadOptions::default()).unwrap_err();
    assert!(
        error.to_string().starts_with("no usable footstep sounds (wood1.wav: the file is empty;")
    );
    assert!(matches!(error, BankError::NothingUsable(report) if report.skipped().len() == 4));
}

#[test]
fn too_many_takes_are_cut_and_far_too_many_refused() {
    let files = |count| (0..count).map(|number| (format!("wood{number}.wav"), click(number)));
    let (bank, report) = Bank::load_files(files(257), &LoadOptions::raw()).unwrap();
    assert_eq!((bank.takes().len(), report.skipped()[0].name()), (256, "wood256.wav"));
    let error = Bank::load_files(files(10_001), &LoadOptions::raw()).unwrap_err();
    assert!(error.to_string().contains("limit of 10000"), "{error}");
}
