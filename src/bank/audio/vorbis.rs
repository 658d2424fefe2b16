//! Vorbis packets of several channels, through lewton.
//!
//! symphonia 0.6.1 gives wrong samples and no error for 5.1, and for some files whose channels are
//! not coupled. It still reads the container and refuses oversized codebooks, which lewton does not.

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use lewton::samples::InterleavedSamples;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::packet::Packet;

const IDENT_HEADER_BYTES: usize = 30;

pub(super) struct MultichannelVorbis {
    ident: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
}

impl MultichannelVorbis {
    /// `None` for any other track. Call it only once symphonia has accepted the parameters.
    pub fn for_track(parameters: &AudioCodecParameters) -> Result<Option<Self>, String> {
        let headers =
            parameters.extra_data.as_ref().filter(|_| parameters.codec == CODEC_ID_VORBIS);
        let Some((ident, setup)) = headers.and_then(|all| all.split_at_checked(IDENT_HEADER_BYTES))
        else {
            return Ok(None);
        };
        let ident = read_header_ident(ident).map_err(corrupt)?;
        if ident.audio_channels == 1 {
            return Ok(None);
        }
        let block_sizes = (ident.blocksize_0, ident.blocksize_1);
        let setup = read_header_setup(setup, ident.audio_channels, block_sizes).map_err(corrupt)?;
        Ok(Some(Self { ident, setup, overlap: PreviousWindowRight::new() }))
    }

    /// Replaces `interleaved` with the packet's samples, and gives their number of channels.
    pub fn decode(&mut self, packet: &Packet, interleaved: &mut Vec<f32>) -> Result<usize, String> {
        let InterleavedSamples { samples, channel_count } =
            read_audio_packet_generic(&self.ident, &self.setup, &packet.data, &mut self.overlap)
                .map_err(corrupt)?;
        let [start, end] = [packet.trim_start, packet.trim_end]
            .map(|frames| (frames.get() as usize).saturating_mul(channel_count));
        *interleaved = samples;
        interleaved.truncate(interleaved.len().saturating_sub(end));
        interleaved.drain(..start.min(interleaved.len()));
        Ok(channel_count)
    }
}

/// Vorbis defines no layout for more, so symphonia gives none, and refuses in words of its own.
pub(super) fn check_channels(parameters: &AudioCodecParameters) -> Result<(), String> {
    if parameters.codec == CODEC_ID_VORBIS && parameters.channels.is_none() {
        return Err("it is Vorbis with over 8 channels; export it as WAV".into());
    }
    Ok(())
}

fn corrupt(error: impl std::fmt::Display) -> String {
    format!("it is corrupt ({error})")
}
