//! Takes are mono, because the mixer places them.

/// The mean of the channels or, with `fix_phase` and where they cancel, the loudest alone.
pub(super) fn to_mono(interleaved: Vec<f32>, channels: usize, fix_phase: bool) -> Vec<f32> {
    if channels == 1 {
        return interleaved;
    }
    let mean = |frame: &[f32]| frame.iter().copied().map(f64::from).sum::<f64>() / channels as f64;
    let mix: Vec<f32> = interleaved.chunks_exact(channels).map(|f| mean(f) as f32).collect();
    let channel = |index: usize| interleaved.iter().skip(index).step_by(channels);
    // What the mix would hold if the channels had nothing to do with each other.
    let unrelated_energy = energy(&interleaved) / (channels * channels) as f64;
    if !(fix_phase && energy(&mix) < unrelated_energy / 2.0) {
        return mix;
    }
    let loudest = (0..channels).min_by(|&a, &b| energy(channel(b)).total_cmp(&energy(channel(a))));
    channel(loudest.unwrap_or(0)).copied().collect()
}

fn energy<'a>(samples: impl IntoIterator<Item = &'a f32>) -> f64 {
    samples.into_iter().map(|&sample| f64::from(sample) * f64::from(sample)).sum()
}
