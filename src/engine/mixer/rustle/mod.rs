//! Cloth and gear: one synthesised loop, played for the few characters who are loudest at the listener.

mod synthesis;

use arrayvec::ArrayVec;

use super::gains::Gains;
use super::playhead::{Chunk, Playhead};
use super::resample::Address;
use super::scene::{Scene, Source};
use super::sends::Buses;
use crate::bank::Take;
use crate::dsp::Position;

const MOST_RUSTLES: usize = 16;
/// With no news for this long, the game has paused or the character is gone.
const EXPIRES_AFTER_S: f64 = 0.25;
/// How much louder a newcomer must be to take a place, so that two do not keep trading it.
const DISPLACES_AT: f32 = 2.0;

pub(super) struct Rustle {
    cloth: Take,
    /// With room for those that are fading out.
    voices: ArrayVec<Voice, { 2 * MOST_RUSTLES }>,
}

struct Voice {
    source: Source,
    playhead: Playhead,
    /// `None` once displaced.
    expires_s: Option<f64>,
}

impl Rustle {
    pub fn new() -> Self {
        Self { cloth: synthesis::cloth_loop(), voices: ArrayVec::new() }
    }

    pub fn rate_hz(&self) -> u32 {
        self.cloth.rate_hz()
    }

    pub fn clear(&mut self) {
        self.voices.clear();
    }

    pub fn sources(&mut self) -> impl Iterator<Item = &mut Source> {
        self.voices.iter_mut().map(|voice| &mut voice.source)
    }

    pub fn follow(&mut self, source: Source, now_s: f64, scene: &Scene) {
        let expires_s = now_s + EXPIRES_AFTER_S;
        if let Some(voice) = self.voices.iter_mut().find(|voice| voice.source.who == source.who) {
            voice.source = source;
            voice.expires_s = voice.expires_s.and(Some(expires_s));
            return;
        }
        if scene.place(&source).stereo() == Gains::SILENT
            || self.voices.is_full()
            || !self.make_room_for(&source, scene)
        {
            return;
        }
        // Each character has its own pitch and place in the loop, or a pair would comb-filter.
        let mut random = fastrand::Rng::with_seed(source.who.number());
        let mut playhead = Playhead::new(&self.cloth, 0.9 + 0.2 * random.f32());
        playhead.position = Position::from_samples(random.f64() * synthesis::LOOP_SAMPLES as f64);
        self.voices.push(Voice { source, playhead, expires_s: Some(expires_s) });
    }

    fn make_room_for(&mut self, newcomer: &Source, scene: &Scene) -> bool {
        if self.voices.iter().filter(|voice| voice.expires_s.is_some()).count() < MOST_RUSTLES {
            return true;
        }
        let priority = |source: &Source| scene.priority(source);
        let staying = self.voices.iter_mut().filter(|voice| voice.expires_s.is_some());
        let weakest = staying
            .map(|voice| (priority(&voice.source), voice))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        weakest
            .filter(|(weakest, _)| weakest * DISPLACES_AT < priority(newcomer))
            .map(|(_, voice)| voice.expires_s = None)
            .is_some()
    }

    pub fn mix(&mut self, scene: &Scene, now_s: f64, chunk: &Chunk, buses: &mut Buses) {
        self.voices.retain(|voice| {
            let is_live = voice.expires_s.is_some_and(|expires_s| now_s < expires_s);
            match is_live {
                true => _ = voice.playhead.aim(&scene.refresh(&mut voice.source)),
                false => voice.playhead.aim_at_silence(),
            }
            voice.playhead.position = voice
                .playhead
                .position
                .wrapped(synthesis::LOOP_SAMPLES, synthesis::OVERLAP_SAMPLES / 2);
            voice.playhead.mix(0, Some(chunk.smoothing), Address::default(), chunk, buses);
            !voice.playhead.is_silent()
        });
    }
}
