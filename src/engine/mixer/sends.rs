//! The sends: the buses that a voice may feed besides the stereo one.
//!
//! To add one, list it at the end of this file, give `Placement` a method of its name, and read it in `mixdown`.

use super::bus::{Bus, Scratch};
use super::gains::{Gains, Glide, Ramp};
use super::kernel::Add;
use super::scene::Placement;
use crate::dsp::InstructionSet;
use crate::engine::hrtf::CHANNELS;

macro_rules! sends {
    ($($send:ident: $channels:expr),*) => {
        /// One chunk of the mix.
        pub(super) struct Buses {
            pub scratch: Scratch,
            pub stereo: Bus<2>,
            $(pub $send: Bus<$channels>,)*
        }

        impl Buses {
            pub const SILENT: Self = Self { scratch: Scratch([0.0; _]), stereo: Bus::SILENT, $($send: Bus::SILENT),* };

            pub fn clear(&mut self) {
                self.stereo.clear();
                $(self.$send.clear();)*
            }

            pub fn is_silent(&self) -> bool {
                self.stereo.is_silent() $(&& self.$send.is_silent())*
            }
        }

        /// One voice's gains into each.
        pub(super) struct Sends {
            $($send: Glide<$channels>,)*
        }

        impl Sends {
            pub const SILENT: Self = Self { $($send: Glide::SILENT),* };

            /// Aims those that this placement feeds, and says whether there are any.
            #[inline]
            pub fn aim(&mut self, placement: &Placement) -> bool {
                false $(| placement.$send().map(|gains| self.$send.target = gains).is_some())*
            }

            pub fn aim_at_silence(&mut self) {
                $(self.$send.target = Gains::SILENT;)*
            }

            pub fn start_at(&mut self, share: f32) {
                $(self.$send.start_at(share);)*
            }

            pub fn is_silent(&self) -> bool {
                true $(&& self.$send.now.is_silent() && self.$send.target.is_silent())*
            }

            /// Adds the voice in the scratch, as the gains go this share of their way. Says whether any has further to go.
            #[inline]
            pub fn mix(&mut self, share: Option<f32>, set: InstructionSet, buses: &mut Buses) -> bool {
                false $(| send(&mut self.$send, share, set, &buses.scratch, &mut buses.$send))*
            }
        }
    };
}

#[inline]
fn send<const N: usize>(
    glide: &mut Glide<N>,
    share: Option<f32>,
    set: InstructionSet,
    mono: &Scratch,
    bus: &mut Bus<N>,
) -> bool {
    let before = glide.advance(share);
    set.run((&Add { mono, ramp: Ramp { from: &before, to: &glide.now } }, bus));
    share.is_some() && !glide.has_arrived()
}

sends! { ambisonic: CHANNELS, reverb: 2 }
