//! From a SOFA file to a decoder.

use sofar::reader::{Filter, OpenOptions, Sofar};

use super::ambisonics::Filters;
use super::fit::{self, Response};

/// A file with several distances gives those nearest to this.
const DISTANCE_M: f32 = 2.0;

pub fn decoder(bytes: &[u8]) -> Result<Filters, String> {
    let read = || {
        let rate_hz = stated_rate_hz(bytes);
        // At the file's own rate, since the reader's resampler turns short responses into silence.
        let sofa = OpenOptions::new().sample_rate(rate_hz.unwrap_or(48_000.0)).open_data(bytes);
        let sofa = sofa.map_err(|_| "it is no SOFA file, or is damaged")?;
        check(&sofa)?;
        rate_hz.ok_or("it states no sampling rate from 8 to 768 kHz")?;
        fit::decoder(|direction| nearest(&sofa, direction))
    };
    std::panic::catch_unwind(read)
        .unwrap_or_else(|_| Err("it is damaged: the reader gave up".into()))
}

fn stated_rate_hz(bytes: &[u8]) -> Option<f32> {
    let rates =
        sofar::hdf::parse_with_children(bytes).ok()?.get_child("Data.SamplingRate")?.ok()?;
    let rate_hz = match rates.dt.size {
        4 => f32::from_le_bytes(*rates.data.first_chunk()?),
        _ => f64::from_le_bytes(*rates.data.first_chunk()?) as f32,
    };
    (8000.0..=768_000.0).contains(&rate_hz).then_some(rate_hz)
}

/// The reader lets these pass.
fn check(sofa: &Sofar) -> Result<(), String> {
    let (hrtf, ears) = (sofa.hrtf(), sofa.hrtf().r());
    let samples = &hrtf.data_ir.values;
    if samples.is_empty() {
        let kind = hrtf.get_attribute("SOFAConventions").unwrap_or("unknown");
        Err(format!("it holds no impulse responses that can be read; its convention is {kind}"))
    } else if ears != 2 {
        Err(format!("it has {ears} receivers, and a head has 2 ears"))
    } else if !samples.iter().chain(&hrtf.data_delay.values).all(|value| value.is_finite()) {
        Err("it holds a sample or a delay that is not a finite number".into())
    } else {
        Ok(())
    }
}

fn nearest(sofa: &Sofar, direction: [f32; 3]) -> [Response; 2] {
    let [right, ahead, up] = direction.map(|part| part * DISTANCE_M);
    let mut filter = Filter::new(sofa.filter_len());
    sofa.filter_nointerp(ahead, -right, up, &mut filter);
    let rate_hz = sofa.sample_rate();
    [(filter.left, filter.ldelay), (filter.right, filter.rdelay)]
        .map(|(samples, delay_s)| Response { samples: samples.into(), rate_hz, delay_s })
}
