//! Rewrites a WAV file as a plain header and its samples.
//!
//! Real files have wrong or missing sizes, broken tags and odd format chunks. The decoder refuses
//! some of those and misreads others, so it is only ever given the two chunks that matter.

const PCM: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xFFFE;
/// Programs that write to a pipe cannot know the size, and put this or more.
const STREAMED_SIZE: usize = 0x7FFF_0000;

pub(super) struct Normalised {
    pub file: Vec<u8>,
    /// How many are interleaved, whatever the new header says.
    pub channels: usize,
}

pub(super) fn normalised(file: &[u8]) -> Result<Normalised, String> {
    let mut rest = match file.split_at_checked(12) {
        Some((header, rest)) if header.ends_with(b"WAVE") => rest,
        _ => return Err("it is corrupt: its WAV header is incomplete".into()),
    };
    let (mut format, mut data, mut long_size) = (None, None, None);
    while let Some((&[a, b, c, d, size @ ..], body)) = rest.split_first_chunk::<8>() {
        let size = match u32::from_le_bytes(size) {
            u32::MAX if [a, b, c, d] == *b"data" => long_size.unwrap_or(usize::MAX),
            size => size as usize,
        };
        match &[a, b, c, d] {
            b"fmt " => format = body.get(..size),
            // RF64 keeps the data's size here, after the file's.
            b"ds64" => {
                let field = body.get(8..).and_then(<[u8]>::first_chunk);
                long_size = field.and_then(|&size| usize::try_from(u64::from_le_bytes(size)).ok());
            }
            b"data" => data = Some(samples(body, size)?),
            _ => {}
        }
        if format.is_some() && data.is_some() {
            break;
        }
        rest = body.get(size..).unwrap_or_default();
        // A chunk of odd size should be padded, but not every program does it.
        if size % 2 == 1 && !rest.starts_with(b"data") && !rest.starts_with(b"fmt ") {
            rest = rest.get(1..).unwrap_or_default();
        }
    }
    let (format, channels) =
        plain_format(format.ok_or("it is corrupt: it has no whole format chunk")?)?;
    let data = data.ok_or("it is corrupt: it has no data chunk")?;
    let file = chunk(b"RIFF", &[b"WAVE", &chunk(b"fmt ", &[&format]), &chunk(b"data", &[data])]);
    Ok(Normalised { file, channels: channels.into() })
}

fn samples(body: &[u8], declared_size: usize) -> Result<&[u8], String> {
    let is_chunk_name = |name: &[u8]| name.iter().all(|&b| b.is_ascii_alphanumeric() || b == b' ');
    match declared_size {
        // A recorder that was stopped before it could fill in the size.
        0 if !body.get(..4).is_none_or(is_chunk_name) => Ok(body),
        size if size <= body.len() => Ok(&body[..size]),
        // Some programs count the header in by mistake.
        size if size >= STREAMED_SIZE || size - body.len() <= size / 100 => Ok(body),
        size => {
            Err(format!("it is truncated: {} of its {size} bytes of sound are there", body.len()))
        }
    }
}

/// The format chunk for the decoder, and the file's true number of channels.
fn plain_format(format: &[u8]) -> Result<(Vec<u8>, u16), String> {
    let field = |offset: usize| match format.get(offset..offset + 2) {
        Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
        _ => Err("it is corrupt: its format chunk is too short"),
    };
    let (channels, frame_bytes, bits) = (field(2)?, field(12)?, field(14)?);
    let is_extensible = field(0)? == EXTENSIBLE;
    let encoding = field(if is_extensible { 24 } else { 0 })?;
    if channels == 0 {
        return Err("it is corrupt: it has no channels".into());
    }
    if format[4..8] == [0; 4] {
        return Err("it is corrupt: its sample rate is 0".into());
    }
    let extension: &[u8] = match encoding {
        PCM if bits == 24 && frame_bytes / channels == 4 => {
            return Err(
                "it puts 24 bits in 4 bytes without saying which 24; export it again".into()
            );
        }
        PCM | FLOAT => &[],
        A_LAW | MU_LAW => &[0, 0],
        MS_ADPCM | IMA_ADPCM if !is_extensible => return Ok((format.to_vec(), channels)),
        _ => {
            return Err(format!("its encoding ({encoding:#06x}) is unsupported; export it as PCM"));
        }
    };
    if !(1..=64).contains(&bits) {
        return Err(format!("it is corrupt: its samples have {bits} bits"));
    }
    // 12 and 20 bits fill the top of whole bytes.
    let sample_bytes = bits.div_ceil(8);
    let pair = |first: u16, second: u16| [first.to_le_bytes(), second.to_le_bytes()].concat();
    // The decoder knows only 26 speakers, so it is told of one. The samples stay interleaved.
    let (mono, sizes) = (pair(encoding, 1), pair(sample_bytes, 8 * sample_bytes));
    Ok(([&mono, &format[4..12], &sizes, extension].concat(), channels))
}

fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let size: usize = parts.iter().map(|part| part.len()).sum();
    let mut chunk = [*name, (size as u32).to_le_bytes()].concat();
    parts.iter().for_each(|part| chunk.extend_from_slice(part));
    chunk.resize(chunk.len().next_multiple_of(2), 0);
    chunk
}
