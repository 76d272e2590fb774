//! Picks the children that make the next level: the cheapest, less those that were seen before.

use std::num::NonZeroUsize;

use super::cost::{HASH_BITS, Key, NO_MOVE};
use crate::base::{cpu, parallel};

/// A bit for each child of a level, four to a parent.
pub type Kept = Vec<u64>;

/// The limit on keys is estimated from the children of about this many parents.
const SAMPLE: usize = 256;
/// A thread is worth starting for this many parents.
const SHARE: usize = 8192;
/// Every thread reads all keys, so more than this gain nothing.
const MOST_THREADS: usize = 8;
/// The words of [`Kept`] whose lookups are under way at once.
const BLOCK: usize = 8;

pub struct Selector {
    width: usize,
    /// The low bits of recent boards' hashes, each in the slot that its high bits name. A newer board replaces an
    /// older. One in 65,536 is taken for another, which costs a beam next to nothing.
    seen: Vec<u16>,
    sample: Vec<Key>,
}

impl Selector {
    pub fn new(width: usize) -> Selector {
        let slots = (4 * width).next_power_of_two().clamp(1 << 12, 1 << (HASH_BITS - u16::BITS));
        Selector { width, seen: vec![0; slots], sample: Vec::new() }
    }

    /// About `width` of the children. Each slot of `seen` belongs to one thread, which meets its children in order, so
    /// the number of threads changes nothing.
    pub fn select(&mut self, children: &[[Key; 4]], threads: NonZeroUsize) -> Kept {
        let limit = self.limit(children);
        let (keys, slots) = (children.as_flattened(), self.seen.len());
        let parts = 1 << threads.get().min(children.len() / SHARE).clamp(1, MOST_THREADS).ilog2();
        let mut shares = vec![vec![0; keys.len().div_ceil(64)]; parts];
        let jobs = self.seen.chunks_mut(slots / parts).zip(&mut shares).enumerate();
        parallel::for_each(threads, jobs, |(part, (seen, kept))| {
            cpu::widest(
                #[inline(always)]
                || sift(keys, limit, slots, part, seen, kept),
            );
        });
        let unite = |mut all: Kept, share: Kept| {
            all.iter_mut().zip(share).for_each(|(all, share)| *all |= share);
            all
        };
        shares.into_iter().reduce(unite).unwrap_or_default()
    }

    /// The key that about `width` children don't exceed.
    fn limit(&mut self, children: &[[Key; 4]]) -> Key {
        let stride = (children.len() / SAMPLE.max(children.len() / 64)).max(1);
        self.sample.clear();
        children.iter().step_by(stride).for_each(|keys| self.sample.extend(keys));
        let rank = (self.width / stride).min(self.sample.len() - 1);
        (*self.sample.select_nth_unstable(rank).1).min(NO_MOVE - 1)
    }
}

/// Marks the keys up to `limit` that fall in one part of the slots, and are new there.
#[inline(always)]
fn sift(keys: &[Key], limit: Key, slots: usize, part: usize, seen: &mut [u16], kept: &mut [u64]) {
    let within = seen.len() - 1;
    let (part_bits, own) = (((slots - 1 - within) as Key) << u16::BITS, ((part * seen.len()) as Key) << u16::BITS);
    let slot = |key: Key| (key >> u16::BITS) as usize & within;
    let mut passed = [0_u16; 64 * BLOCK];
    for (keys, kept) in keys.chunks(64 * BLOCK).zip(kept.chunks_mut(BLOCK)) {
        let mut count = 0;
        for (index, &key) in keys.iter().enumerate() {
            passed[count % passed.len()] = index as u16;
            count += usize::from((key <= limit) & (key & part_bits == own));
        }
        let passed = || passed[..count].iter().map(|&index| (usize::from(index), keys[usize::from(index)]));
        passed().for_each(|(_, key)| cpu::prefetch(&seen[slot(key)]));
        for (index, key) in passed() {
            let is_new = std::mem::replace(&mut seen[slot(key)], key as u16) != key as u16;
            kept[index / 64] |= u64::from(is_new) << (index % 64);
        }
    }
}

/// The places of the set bits.
#[inline(always)]
pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let (mut next, mut word) = (0, 0_u64);
    std::iter::from_fn(move || {
        while word == 0 {
            word = *words.get(next)?;
            next += 1;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some((next - 1) * 64 + bit)
    })
}

pub fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

/// The place of the set bit that has `rank` others before it.
pub fn nth_one(words: &[u64], mut rank: usize) -> usize {
    let mut first = 0;
    while let Some(later) = rank.checked_sub(words[first].count_ones() as usize) {
        (first, rank) = (first + 1, later);
    }
    first * 64 + ones(&words[first..]).nth(rank).unwrap_or_default()
}
