//! The random numbers of every draw. `docs/samples.md` specifies them, and they must never change.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

#[derive(Clone)]
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Random(ChaCha8Rng::from_seed(key))
    }

    /// A uniform number below `bound`, from one word at a time.
    pub fn short_below(&mut self, bound: u32) -> u32 {
        below(bound.into(), 1 << 32, || self.0.next_u32().into()) as u32
    }

    /// The same from two words at a time.
    pub fn long_below(&mut self, bound: u64) -> u64 {
        below(bound, u64::MAX, || self.0.next_u64())
    }
}

/// Numbers past the last whole multiple of `bound` would favour small results.
fn below(bound: u64, end: u64, mut next: impl FnMut() -> u64) -> u64 {
    let limit = end / bound * bound;
    loop {
        let number = next();
        if number < limit {
            return number % bound;
        }
    }
}
