//! Arithmetic on samples that the bank and the mixer share.

mod low_pass;
mod position;
mod simd;

pub(crate) use low_pass::{LOBES, LowPass, windowed_sinc};
pub(crate) use position::Position;
pub(crate) use simd::{InstructionSet, Kernel, load, multiply_add, store};
