//! Decoding, with memory that grows only with the samples that really arrive.

use std::io::{Cursor, ErrorKind};
use std::panic::catch_unwind;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use super::sniff::{self, Container};
use super::vorbis::{self, MultichannelVorbis};
use super::wav;
use crate::bank::limits::check_rate;

/// Over all channels, with room for the longest walk in stereo at 96 kHz. Compressed silence can be
/// tiny on disk and vast in memory.
const MAX_DECODED_SAMPLES: usize = 1 << 25;
/// Encoders differ over whether the packet that holds the count is itself counted.
const MP3_COUNT_SLACK_FRAMES: u64 = 1_152;
const TRUNCATED: &str = "it is truncated or corrupt: it ends too soon";

pub(super) struct Decoded {
    pub interleaved: Vec<f32>,
    pub channels: usize,
    pub rate_hz: u32,
}

/// Refuses so many frames at this rate.
type LengthCheck = fn(usize, u32) -> Result<(), String>;

pub(super) fn decode(file: &[u8], check_length: LengthCheck) -> Result<Decoded, String> {
    let bytes = sniff::untagged(file);
    let container = match sniff::container(bytes) {
        // A tag that is longer than it says leaves the decoder to search for the first frame.
        Err(_) if file.starts_with(b"ID3") => Container::Mp3,
        container => container?,
    };
    let decode = || match container {
        Container::Wav => {
            let wav = wav::normalised(bytes)?;
            decode_packets(&wav.file, container, Some(wav.channels), check_length)
        }
        _ => decode_packets(bytes, container, None, check_length),
    };
    catch_unwind(decode).unwrap_or_else(|_| Err("it is corrupt: the decoder gave up".into()))
}

fn decode_packets(
    bytes: &[u8],
    container: Container,
    known_channels: Option<usize>,
    check_length: LengthCheck,
) -> Result<Decoded, String> {
    let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(cause)?;
    let (track, parameters) = reader
        .default_track(TrackType::Audio)
        .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?)))
        .ok_or("it holds no audio track")?;
    let (track_id, declared_frames) = (track.id, track.num_frames);
    let rate_hz = parameters.sample_rate.unwrap_or(0);
    check_rate(rate_hz)?;
    vorbis::check_channels(parameters)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &Default::default())
        .map_err(cause)?;
    let mut vorbis = MultichannelVorbis::for_track(parameters)?;

    let mut decoded = Decoded { interleaved: Vec::new(), channels: 1, rate_hz };
    let mut block = Vec::<f32>::new();
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != track_id => continue,
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            // An MP3 has no end mark, and often has tags or part of a frame after its last.
            Err(Error::IoError(_)) if container == Container::Mp3 => break,
            Err(error) => return Err(cause(error)),
        };
        let channels = match &mut vorbis {
            Some(vorbis) => vorbis.decode(&packet, &mut block)?,
            None => {
                let buffer = decoder.decode(&packet).map_err(cause)?;
                buffer.copy_to_vec_interleaved(&mut block);
                buffer.spec().channels().count()
            }
        };
        decoded.append(&block, known_channels.unwrap_or(channels))?;
        check_length(decoded.frames(), rate_hz)?;
    }
    // A streamed WAV can end in the middle of a frame.
    decoded.interleaved.truncate(decoded.frames() * decoded.channels);
    // The readers pass over damaged and missing frames in silence.
    let slack = if container == Container::Mp3 { MP3_COUNT_SLACK_FRAMES } else { 0 };
    let is_short = declared_frames > Some(decoded.frames() as u64 + slack);
    if is_short && sniff::states_its_length(container, bytes) {
        return Err(TRUNCATED.into());
    }
    Ok(decoded)
}

impl Decoded {
    fn frames(&self) -> usize {
        self.interleaved.len() / self.channels
    }

    fn append(&mut self, block: &[f32], channels: usize) -> Result<(), String> {
        if channels == 0 || (channels != self.channels && !self.interleaved.is_empty()) {
            return Err("it is corrupt: its number of channels changes".into());
        }
        if self.interleaved.len() + block.len() > MAX_DECODED_SAMPLES {
            return Err(format!(
                "its channels hold over the limit of {MAX_DECODED_SAMPLES} samples"
            ));
        }
        self.channels = channels;
        self.interleaved.extend_from_slice(block);
        Ok(())
    }
}

fn cause(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => TRUNCATED.into(),
        Error::Unsupported(what) => {
            format!("it is corrupt, or its encoding is unsupported ({what})")
        }
        Error::DecodeError(what) => format!("it is corrupt ({what})"),
        Error::ResetRequired => "it holds several streams, one after another".into(),
        error => format!("it is corrupt ({error})"),
    }
}
