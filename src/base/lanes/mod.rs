//! Vectors of 32-bit lanes, for the searches: the operations, each instruction set's way to do them, and the choice.
//!
//! A search's inner loop is written twice: plainly, as the reference, and over [`Lanes`], with the same results. Only
//! x86-64 has instruction sets here, since the loops rest on gathers.

#![allow(unsafe_code, reason = "vector instructions")]
#![allow(dead_code, reason = "some targets have no vectors")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod tables;
#[cfg(test)]
mod tests;
mod vector;

pub use tables::{Address, Tables};
pub use vector::{Kernel, Lanes, MOST_LANES};

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Instructions(Set);

#[derive(Clone, Copy, Debug)]
enum Set {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Instructions {
    pub const SCALAR: Instructions = Instructions(Set::Scalar);

    /// Every one that this processor has, the fastest last.
    pub fn all() -> impl Iterator<Item = Instructions> {
        let sets = [
            Some(Set::Scalar),
            #[cfg(target_arch = "x86_64")]
            super::cpu::has_avx2().then_some(Set::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::is_available().then_some(Set::Avx512),
        ];
        sets.into_iter().flatten().map(Instructions)
    }

    pub fn best() -> Instructions {
        Instructions::all().last().unwrap_or(Instructions::SCALAR)
    }

    #[inline]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Set::Scalar => kernel.scalar(),
            // SAFETY: only `all` makes this, after it finds the features.
            #[cfg(target_arch = "x86_64")]
            Set::Avx2 => unsafe { avx2::run(kernel) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Set::Avx512 => unsafe { avx512::run(kernel) },
        }
    }
}
