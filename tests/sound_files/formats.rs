use std::f32::consts::PI;

use footpace::bank::LoadOptions;

use super::support::*;

fn raw_take(file: &[u8]) -> Vec<f32> {
    take(file, &LoadOptions::raw())
}

/// The fixtures are ffmpeg's `aevalsrc=0.5*sin(2*PI*1000*t)*sin(PI*t/0.05):s=44100:d=0.05`.
#[test]
fn compressed_files_decode_in_time_with_their_source_whatever_their_extension() {
    let tone = sine(1_000.0, 0.5, 0.05, 44_100).into_iter().zip(0..);
    let source: Vec<_> = tone.map(|(sample, n)| sample * (PI * n as f32 / 2_205.0).sin()).collect();
    // Being one sample late would make a difference of 0.07.
    for (file, tolerance) in [(FLAC, 1e-4), (OGG, 0.04), (MP3, 0.04)] {
        let decoded = take(file, &LoadOptions::raw().sample_rate_hz(44_100));
        assert!(largest_difference(&decoded, &source) < tolerance);
    }
}

/// The same tone through libvorbis, at 1, 0.2, 0.4, 0, 0.6 and 0.8 of its level: a mean of 0.5.
#[test]
fn surround_vorbis_decodes_to_its_source() {
    let options = LoadOptions::raw().sample_rate_hz(44_100);
    let source: Vec<_> = take(FLAC, &options).iter().map(|sample| sample * 0.5).collect();
    let difference =
        largest_difference(&take(include_bytes!("fixtures/tone-5.1.ogg"), &options), &source);
    assert!(difference < 0.03, "{difference}");
}

#[test]
fn id3_tags_around_any_format_change_nothing() {
    let opening = [b"ID3\x03\0\0\0\0\x01\0".as_slice(), &[0; 128]].concat();
    let closing = [b"TAG".as_slice(), &[0; 125]].concat();
    for file in [FLAC, OGG, MP3, &click(1)] {
        assert_eq!(raw_take(&[&opening, file, &closing].concat()), raw_take(file));
    }
    assert_eq!(raw_take(&[&[0; 400], MP3].concat()), raw_take(MP3));
}

#[test]
fn every_depth_of_wav_decodes_exactly() {
    let cases: [(u16, u16, &[u8]); 7] = [
        (PCM, 8, &[0xC0, 0x00]),
        (PCM, 12, &[0, 0x40, 0, 0x80]),
        (PCM, 16, &[0, 0x40, 0, 0x80]),
        (PCM, 20, &[0, 0, 0x40, 0, 0, 0x80]),
        (PCM, 24, &[0, 0, 0x40, 0, 0, 0x80]),
        (PCM, 32, &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        (FLOAT, 64, &[0.5_f64, -1.0].map(f64::to_le_bytes).concat()),
    ];
    for (encoding, bits, data) in cases {
        let file = riff(&[&format_chunk(encoding, 1, 48_000, bits), &chunk(b"data", data)]);
        assert_eq!(raw_take(&file), [0.5, -1.0], "{bits} bits");
    }
}

#[test]
fn wav_files_with_untidy_chunks_and_sizes_decode() {
    let format = format_chunk(PCM, 1, 48_000, 16);
    let samples = [0, 0x40, 0, 0x80];
    let data = chunk(b"data", &samples);
    let sized = |size: u32| [b"data".as_slice(), &size.to_le_bytes(), &samples].concat();
    let files = [
        riff(&[&format, &chunk(b"LIST", b"INFOx"), &[0], &data]),
        riff(&[&format, &chunk(b"JUNK", b"odd"), &data]),
        riff(&[&data, &format]),
        riff(&[&format, &data, &chunk(b"id3 ", b"tags")]),
        riff(&[&format, &sized(u32::MAX)]),
        riff(&[&format, &sized(0)]),
        [b"RIFF\0\0\0\0WAVE".as_slice(), &format, &data].concat(),
        [b"RF64\xFF\xFF\xFF\xFFWAVE".as_slice(), &format, &sized(u32::MAX)].concat(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(raw_take(file), [0.5, -1.0], "file {index}");
    }
}

#[test]
fn channels_are_averaged() {
    assert_eq!(raw_take(&float_wav(&[0.5, 0.25, 0.1, 0.1], 2, 48_000)), [0.375, 0.1]);
    let surround = float_wav(&[0.75, 0.0, 0.0, 0.0, 0.0, 0.0], 6, 48_000);
    assert_eq!(take(&surround, &LoadOptions::raw().fix_phase(true)), [0.125]);
}

#[test]
fn a_wav_can_have_any_number_of_channels() {
    for channels in [3, 27, 64, 2_000] {
        let frames = [0.5, -0.25].map(|sample| vec![sample; channels.into()]).concat();
        assert_eq!(raw_take(&float_wav(&frames, channels, 48_000)), [0.5, -0.25], "{channels}");
    }
}

#[test]
fn a_last_frame_that_lacks_a_channel_is_left_out() {
    let file = float_wav(&[-0.5, 0.25, 0.125], 2, 48_000);
    assert_eq!(take(&file, &LoadOptions::raw().fix_phase(true)), [-0.5]);
}

#[test]
fn of_channels_that_cancel_the_loudest_is_kept() {
    let file = float_wav(&[0.25, -0.5, -0.125, 0.25], 2, 48_000);
    assert_eq!(take(&file, &LoadOptions::raw().fix_phase(true)), [-0.5, 0.25]);
    assert_eq!(raw_take(&file), [-0.125, 0.0625]);
}

#[test]
fn rf64_has_the_size_that_ds64_gives() {
    let samples = [0.5, -0.25, 0.125_f32];
    let sizes = [100_u64, 12, 3].map(u64::to_le_bytes).concat();
    let body = [
        chunk(b"ds64", &[&sizes[..], &[0; 4]].concat()),
        format_chunk(FLOAT, 1, 48_000, 32),
        [*b"data", [0xFF; 4]].concat(),
        samples.map(f32::to_le_bytes).concat(),
        chunk(b"iXML", b"<BWFXML>no sound</BWFXML>..."),
    ];
    for magic in [b"RF64", b"BW64"] {
        let file = [magic, &[0xFF; 4], b"WAVE", &body.concat()[..]].concat();
        assert_eq!(take(&file, &LoadOptions::raw()), samples);
    }
}
