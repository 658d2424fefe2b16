//! An audition as a WAV file and a cue list.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use footpace::{Engine, Event, EventKind, OfflineEngine};

use super::programme::Passage;
use crate::output::{self, OutputFile};

const NAMES_IN_BRIEF: usize = 3;
const RATE_HZ: u32 = 48_000;
const BLOCK_FRAMES: usize = 480;
/// After a sound has rung out, and again between passages.
const PAUSE_S: f64 = 0.25;
/// An ordinary step's, at which a landing too plays as recorded. A gain makes up for it.
const VOLUME: f32 = 0.25;
const IMPACT_VOLUME: f32 = 0.5;
const LONGEST_HOURS: u32 = 2;

pub struct Audition {
    cues_path: PathBuf,
    /// Each passage's title and cues.
    passages: Vec<(String, Vec<Cue>)>,
}

struct Cue {
    start_s: f64,
    end_s: f64,
    take: String,
}

type Wav<'a> = hound::WavWriter<BufWriter<&'a mut OutputFile>>;

impl Audition {
    pub fn save(path: &Path, inputs: &[PathBuf], programme: Vec<Passage>) -> anyhow::Result<Self> {
        let cues_path = path.with_extension("cues.txt");
        // An earlier audition in the pack's folder is none of its sounds.
        let is_earlier = cues_path.exists() && path.extension().is_some_and(|end| end == "wav");
        let inputs = inputs.iter().map(PathBuf::as_path).filter(|_| !is_earlier);
        let mut wav_file = OutputFile::create(path, inputs)?;
        ensure!(!wav_file.is_stream(), "--audition needs a file, beside which to put the cue list");
        let mut cues_file = OutputFile::create(&cues_path, [])?;
        output::warn_unless_named_wav(path);

        let passages = render(programme, &mut wav_file)
            .with_context(|| format!("cannot write {}", path.display()))?;
        let audition = Self { cues_path, passages };
        audition
            .write_labels(BufWriter::new(&mut cues_file))
            .with_context(|| format!("cannot write {}", audition.cues_path.display()))?;
        wav_file.commit()?;
        cues_file.commit()?;
        Ok(audition)
    }

    /// A line for each passage.
    pub fn write_cues(&self, out: &mut impl Write, all: bool) -> io::Result<()> {
        writeln!(out, "\nAudition (a cue for each sound is in {}):", self.cues_path.display())?;
        for (title, cues) in &self.passages {
            let tenths = cues.first().map_or(0, |cue| (cue.start_s * 10.0) as u32);
            let mut seen = BTreeSet::new();
            let takes = cues.iter().map(|cue| &*cue.take).filter(|take| seen.insert(*take));
            let mut takes: Vec<_> = takes.collect();
            if !all && takes.len() > NAMES_IN_BRIEF {
                takes.splice(NAMES_IN_BRIEF.., ["..."]);
            }
            let (minutes, seconds) = (tenths / 600, f64::from(tenths % 600) / 10.0);
            writeln!(out, "{minutes:4}:{seconds:04.1}  {title}: {}", takes.join(", "))?;
        }
        Ok(())
    }

    /// Audacity's label track.
    fn write_labels(&self, mut out: impl Write) -> io::Result<()> {
        for (title, cues) in &self.passages {
            for Cue { start_s, end_s, take } in cues {
                writeln!(out, "{start_s:.6}\t{end_s:.6}\t{title}: {take}")?;
            }
        }
        out.flush()
    }
}

fn render(
    programme: Vec<Passage>,
    file: &mut OutputFile,
) -> anyhow::Result<Vec<(String, Vec<Cue>)>> {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: RATE_HZ, bits_per_sample: 16, sample_format };
    let mut wav = hound::WavWriter::new(BufWriter::new(&mut *file), spec)?;
    let passages = programme.into_iter().zip(0..).map(|(passage, seed)| {
        Ok((output::one_line(&passage.title), play(passage, seed, &mut wav)?))
    });
    let passages = passages.collect::<anyhow::Result<_>>()?;
    wav.finalize()?;
    output::tag_as_ours(file)?;
    Ok(passages)
}

/// On an engine of its own, so that each set of takes starts from its first.
fn play(passage: Passage, seed: u64, wav: &mut Wav) -> anyhow::Result<Vec<Cue>> {
    let mut offline = OfflineEngine::new(Engine::builder().bank(passage.bank).seed(seed), RATE_HZ)?;
    let who = offline.character(0);
    offline.engine().set_gain(who, VOLUME.recip())?;
    offline.fill(&mut vec![[0.0; 2]; -offline.next_frame() as usize]);
    let origin_s = length_s(wav);
    let (mut cues, last) = (Vec::new(), passage.events.len() - 1);
    for (index, (event, take)) in passage.events.into_iter().enumerate() {
        let start_s = length_s(wav);
        let timed = Event::new(start_s - origin_s, event.kind()).with_surface(event.surface());
        let volume = if event.kind() == EventKind::Impact { IMPACT_VOLUME } else { VOLUME };
        let timed = timed.with_gait(event.gait()).with_foot(event.foot()).with_volume(volume);
        offline.engine().play(who, timed)?;
        let interval_s = passage.interval_s.filter(|_| index < last);
        record(&mut offline, interval_s.unwrap_or(0.0), wav)?;
        while interval_s.is_none() && !offline.is_idle() {
            record(&mut offline, 0.0, wav)?;
        }
        cues.push(Cue { start_s, end_s: length_s(wav), take });
        if interval_s.is_none() {
            record(&mut offline, PAUSE_S, wav)?;
        }
    }
    record(&mut offline, PAUSE_S, wav)?;
    Ok(cues)
}

/// In whole blocks, and at least one.
fn record(offline: &mut OfflineEngine, seconds: f64, wav: &mut Wav) -> anyhow::Result<()> {
    ensure!(
        wav.duration() < LONGEST_HOURS * 3_600 * RATE_HZ,
        "the audition is over the limit of {LONGEST_HOURS} hours; give it a part of the folder"
    );
    let mut block = [[0.0; 2]; BLOCK_FRAMES];
    for _ in 0..((seconds * f64::from(RATE_HZ)) as usize).div_ceil(BLOCK_FRAMES).max(1) {
        offline.fill(&mut block);
        // With no position, both channels are the same.
        block
            .iter()
            .try_for_each(|[left, _]| wav.write_sample((left * 32_768.0).round() as i16))?;
    }
    Ok(())
}

fn length_s(wav: &Wav) -> f64 {
    f64::from(wav.duration()) / f64::from(RATE_HZ)
}
