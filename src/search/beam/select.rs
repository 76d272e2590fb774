//! Picks the children that make the next level: the cheapest, less those that were seen before.

use std::{num::NonZeroUsize, ops::RangeInclusive};

use super::{
    cost::{HASH_BITS, Key, NO_MOVE},
    crew::Crew,
    room,
};
use crate::{base::cpu, error::Error};

/// A bit for each child of a level, four to a parent.
pub type Kept = Vec<u64>;

/// The limit on keys is estimated from the children of one parent in 64, or about this many.
const SAMPLE: RangeInclusive<usize> = 256..=8192;
/// A thread is worth starting for this many parents.
const SHARE: usize = 8192;
/// Every thread reads all keys, so more than this gain nothing.
const MOST_THREADS: usize = 8;
/// The words of [`Kept`] between two polls.
const STRETCH: usize = 512;
/// Keys are fetched so many words ahead.
const LEAD: usize = 8;
/// About the bytes that a core has to itself.
const NEAR: usize = 1 << 20;

pub struct Selector<'a> {
    width: usize,
    crew: Crew<'a>,
    /// The low bits of recent boards' hashes, each in the slot that its high bits name. A newer board replaces an
    /// older. One in 65,536 is taken for another, which costs a beam next to nothing.
    seen: Vec<u16>,
    sample: Vec<Key>,
}

/// The most boards in a level. The estimate is hardly ever so far out.
pub fn most_kept(width: u64) -> u64 {
    width + (width / 16 + 4096).min(width)
}

fn slots(width: u64) -> usize {
    (4 * width).next_power_of_two().clamp(1 << 12, 1 << (HASH_BITS - u16::BITS)) as usize
}

impl<'a> Selector<'a> {
    pub fn new(width: usize, crew: Crew<'a>) -> Result<Selector<'a>, Error> {
        let (mut seen, slots) = (Vec::new(), slots(width as u64));
        crew.resize(&mut seen, slots, slots)?;
        Ok(Selector { width, crew, seen, sample: Vec::new() })
    }

    pub fn bytes(width: u64, threads: NonZeroUsize) -> u64 {
        let shares = most_kept(width) / 2 * threads.get().min(MOST_THREADS) as u64;
        shares + (2 * slots(width) + 2 * SAMPLE.end() * size_of::<[Key; 4]>()) as u64
    }

    pub fn most_kept(&self) -> usize {
        most_kept(self.width as u64) as usize
    }

    /// About `width` of the children. Each slot of `seen` belongs to one thread, which meets its children in order, so
    /// the number of threads changes nothing.
    pub fn select(&mut self, children: &[[Key; 4]]) -> Result<Kept, Error> {
        let limit = self.limit(children)?;
        let (keys, slots, crew) = (children.as_flattened(), self.seen.len(), self.crew);
        let parts = 1 << crew.threads.get().min(children.len() / SHARE).clamp(1, MOST_THREADS).ilog2();
        let shares = (0..parts).map(|_| room::filled(keys.len().div_ceil(64), 0));
        let mut shares: Vec<Kept> = shares.collect::<Result<_, _>>()?;
        let jobs = self.seen.chunks_mut(slots / parts).zip(&mut shares).enumerate();
        crew.for_each(jobs, |(part, (seen, kept))| {
            warm(seen);
            keys.chunks(64 * STRETCH).zip(kept.chunks_mut(STRETCH)).try_for_each(|(keys, kept)| {
                cpu::widest(
                    #[inline(always)]
                    || sift(keys, limit, slots, part, seen, kept),
                );
                crew.poll()
            })
        })?;
        let (mut kept, mut count) = (shares.swap_remove(0), 0);
        for (place, word) in kept.iter_mut().enumerate() {
            *word = shares.iter().fold(*word, |word, share| word | share[place]);
            count += word.count_ones() as usize;
            *word = if count > self.most_kept() { 0 } else { *word };
        }
        Ok(kept)
    }

    /// The key that about `width` children don't exceed.
    fn limit(&mut self, children: &[[Key; 4]]) -> Result<Key, Error> {
        let stride = (children.len() / (children.len() / 64).clamp(*SAMPLE.start(), *SAMPLE.end())).max(1);
        self.sample.clear();
        room::reserve(&mut self.sample, 4 * children.len().div_ceil(stride))?;
        children.iter().step_by(stride).for_each(|keys| self.sample.extend(keys));
        let rank = (self.width / stride).min(self.sample.len() - 1);
        Ok((*self.sample.select_nth_unstable(rank).1).min(NO_MOVE - 1))
    }
}

/// Reads as many slots as are likely to stay near. In sequence that is quick, and so many prefetches would be dropped.
fn warm(seen: &[u16]) {
    let lines = seen.iter().step_by(cpu::LINE / size_of::<u16>()).take(NEAR / cpu::LINE);
    std::hint::black_box(lines.fold(0, |bits, item| bits ^ item));
}

/// Marks the keys up to `limit` that fall in one part of the slots, and are new there.
#[inline(always)]
fn sift(keys: &[Key], limit: Key, slots: usize, part: usize, seen: &mut [u16], kept: &mut [u64]) {
    let within = seen.len() - 1;
    let (part_bits, own) = (((slots - 1 - within) as Key) << u16::BITS, ((part * seen.len()) as Key) << u16::BITS);
    let slot = |key: Key| (key >> u16::BITS) as usize & within;
    let passes = |keys: &[Key]| {
        let bit = |(index, &key): (usize, &Key)| u64::from((key <= limit) & (key & part_bits == own)) << index;
        keys.iter().enumerate().map(bit).fold(0, |word, bit| word | bit)
    };
    let mut ahead = keys.chunks_exact(64).skip(LEAD);
    for (keys, kept) in keys.chunks(64).zip(kept) {
        if let Some(ahead) = ahead.next() {
            cpu::prefetch_all(ahead);
        }
        // With a length that is known, the keys are compared a vector at a time.
        let mut word = keys.first_chunk::<64>().map_or_else(|| passes(keys), |keys| passes(keys));
        for index in ones(&[word]) {
            let key = keys[index];
            word ^= u64::from(std::mem::replace(&mut seen[slot(key)], key as u16) == key as u16) << index;
        }
        *kept = word;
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
