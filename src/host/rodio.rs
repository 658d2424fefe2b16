//! The processor as a rodio source, for each rodio version.

macro_rules! source_for {
    ($feature:literal, $rodio:ident, $doc:literal) => {
        #[doc = $doc]
        #[cfg(feature = $feature)]
        pub mod $rodio {
            use std::num::NonZero;

            use crate::Processor;
            use crate::host::freed_elsewhere::FreedElsewhere;

            /// Short, so that frames are taken promptly whatever the device's buffer.
            const PIECE_FRAMES: usize = 128;

            /// A stereo `Source` of footsteps.
            ///
            /// It never ends. When its player is dropped, rodio drops it on the audio thread, so it
            /// keeps a sleeping thread of its own to free the processor. While its player is paused
            /// rodio does not call it, so the rules wait too.
            #[derive(Debug)]
            pub struct StepSource {
                processor: FreedElsewhere,
                sample_rate_hz: NonZero<u32>,
                piece: [[f32; 2]; PIECE_FRAMES],
                next_sample: usize,
                is_mono: bool,
            }

            impl StepSource {
                /// Give the device's rate if you know it: rodio's own resampler is coarser than footpace's.
                pub fn new(processor: Processor, sample_rate_hz: u32) -> Self {
                    let sample_rate_hz =
                        NonZero::new(sample_rate_hz).unwrap_or(NonZero::<u32>::MIN);
                    Self {
                        processor: FreedElsewhere::new(processor),
                        sample_rate_hz,
                        piece: [[0.0; 2]; PIECE_FRAMES],
                        next_sample: 0,
                        is_mono: false,
                    }
                }

                /// Says how many channels the device has. For one, both sides then get the mean of the two,
                /// since rodio plays only the left there. Default: 2.
                #[must_use]
                pub fn device_channels(self, channels: u16) -> Self {
                    Self { is_mono: channels == 1, ..self }
                }
            }

            impl Iterator for StepSource {
                type Item = ::$rodio::Sample;

                #[inline]
                fn next(&mut self) -> Option<Self::Item> {
                    if self.next_sample == 0 {
                        let processor = self.processor.get()?;
                        processor.fill(&mut self.piece, self.sample_rate_hz.get());
                        if self.is_mono {
                            self.piece = self.piece.map(|[left, right]| [(left + right) / 2.0; 2]);
                        }
                    }
                    let sample = self.piece.as_flattened()[self.next_sample];
                    self.next_sample = (self.next_sample + 1) % (2 * PIECE_FRAMES);
                    Some(sample.into())
                }
            }

            impl ::$rodio::Source for StepSource {
                fn current_span_len(&self) -> Option<usize> {
                    None
                }

                fn channels(&self) -> ::$rodio::ChannelCount {
                    const { NonZero::new(2).unwrap() }
                }

                fn sample_rate(&self) -> ::$rodio::SampleRate {
                    self.sample_rate_hz
                }

                fn total_duration(&self) -> Option<std::time::Duration> {
                    None
                }
            }
        }
    };
}

source_for!("rodio-0_22", rodio_0_22, "For rodio 0.22, which Bevy 0.19 uses.");
source_for!("rodio-0_23", rodio_0_23, "For rodio 0.23.");
