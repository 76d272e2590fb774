//! A set of orders as bits, and what a move does to the whole set.
//!
//! The generator lists orders lexicographically. The first tile picks one of a [`Line`]'s lanes, the last four pick one
//! of 24 bits, and those between pick the line. A move rotates up to five neighbouring places. That takes many bits of
//! a word the same distance, so they go together under one mask. Unless the first place is among them, every lane
//! also does the same, so a whole line goes at once.

use super::orders::{self, MAX_TILES};
use crate::puzzle::rank;

pub type Line = [u32; MAX_TILES];

/// The tiles whose order picks a bit, and the bits in use in each lane.
const LANE_TILES: usize = 4;
pub const LANE_BITS: usize = 24;

pub fn line_count(tiles: usize) -> usize {
    orders::count(tiles - 1).div_ceil(LANE_BITS)
}

/// The line, the lane and the bit of the order with this lexicographic rank.
pub fn locate(tiles: usize, rank: usize) -> (usize, usize, usize) {
    let per_lane = orders::count(tiles - 1);
    (rank % per_lane / LANE_BITS, rank / per_lane, rank % per_lane % LANE_BITS)
}

/// Bits that go together. The mask is of the bits where they arrive.
#[derive(Clone, Copy)]
pub struct Term {
    from: u16,
    to: u16,
    up: u8,
    down: u8,
    mask: u32,
}

impl Term {
    #[inline(always)]
    fn carry(self, word: u32) -> u32 {
        word << self.up >> self.down & self.mask
    }
}

/// What taking the tile at one place to another does to a set of orders.
pub enum Shuffle {
    Unchanged,
    /// The terms count whole lines. Places before the move play no part, so they repeat every `period` lines.
    ByLine {
        terms: Vec<Term>,
        period: usize,
    },
    /// The terms count single lanes.
    ByLane(Vec<Term>),
}

impl Shuffle {
    pub fn new(tiles: usize, from: usize, to: usize) -> Shuffle {
        if from == to {
            Shuffle::Unchanged
        } else if from.min(to) > 0 {
            let skipped = from.min(to).min(tiles.saturating_sub(LANE_TILES)).max(1);
            let terms =
                terms(tiles - skipped, from - skipped, to - skipped, |rank| (rank / LANE_BITS, rank % LANE_BITS));
            Shuffle::ByLine { terms, period: orders::count(tiles - skipped).div_ceil(LANE_BITS) }
        } else {
            Shuffle::ByLane(terms(tiles, from, to, |rank| {
                let (line, lane, bit) = locate(tiles, rank);
                (line * MAX_TILES + lane, bit)
            }))
        }
    }

    /// Adds to `target` what the orders in `source` become.
    #[inline(always)]
    pub fn add(&self, source: &[Line], target: &mut [Line]) {
        match self {
            Shuffle::Unchanged => {
                for (target, source) in target.iter_mut().zip(source) {
                    *target = std::array::from_fn(|lane| target[lane] | source[lane]);
                }
            }
            Shuffle::ByLine { terms, period } => {
                for &term in terms {
                    let (mut from, mut to) = (usize::from(term.from), usize::from(term.to));
                    while let (Some(source), Some(target)) = (source.get(from), target.get_mut(to)) {
                        *target = std::array::from_fn(|lane| target[lane] | term.carry(source[lane]));
                        from += period;
                        to += period;
                    }
                }
            }
            Shuffle::ByLane(terms) => {
                let (source, target) = (source.as_flattened(), target.as_flattened_mut());
                for term in terms {
                    target[usize::from(term.to)] |= term.carry(source[usize::from(term.from)]);
                }
            }
        }
    }
}

/// `word_and_bit` locates a rank.
fn terms(tiles: usize, from: usize, to: usize, word_and_bit: impl Fn(usize) -> (usize, usize)) -> Vec<Term> {
    let order = &mut [0; MAX_TILES][..tiles];
    let mut terms: Vec<Term> = (0..orders::count(tiles))
        .map(|before| {
            rank::unrank(before as u32, order);
            orders::shift(order, from, to);
            let (from, from_bit) = word_and_bit(before);
            let (to, to_bit) = word_and_bit(rank::rank(order.iter().copied()) as usize);
            let (up, down) = (to_bit.saturating_sub(from_bit) as u8, from_bit.saturating_sub(to_bit) as u8);
            Term { from: from as u16, to: to as u16, up, down, mask: 1 << to_bit }
        })
        .collect();
    // Sorting by the shift first keeps the terms of one target apart, so that none waits for the last one's store.
    let route = |term: &Term| (term.up, term.down, term.to, term.from);
    terms.sort_unstable_by_key(route);
    terms.dedup_by(|later, kept| {
        let together = route(later) == route(kept);
        if together {
            kept.mask |= later.mask;
        }
        together
    });
    terms
}
