//! An order lists a pattern's tiles as they stand in reading order, each by its place in the goal.
//!
//! Its number gives tile `t` the weight `t!` for each smaller tile that stands after it. A sideways move changes no
//! order. A vertical one takes a tile past up to four cells, and each tile that it passes changes the number by an amount
//! that depends on those two tiles alone. So the search never ranks an order: it adds a few small lookups.

use crate::puzzle::rank::FACTORIAL;

pub const MAX_TILES: usize = 8;

/// Each tile's weight.
pub const WEIGHTS: [u32; MAX_TILES] = *FACTORIAL.first_chunk().unwrap();

pub fn count(tiles: usize) -> usize {
    FACTORIAL[tiles] as usize
}

pub fn number(order: &[u8]) -> u16 {
    let smaller_after = |at: usize| order[at..].iter().filter(|&&later| later < order[at]).count();
    (0..order.len()).map(|at| smaller_after(at) * count(order[at].into())).sum::<usize>() as u16
}

/// What the number gains, modulo 2^16, when `tile` goes from just before `other` to just after it.
pub fn passing(tile: usize, other: usize) -> u16 {
    std::hint::select_unpredictable(other < tile, (count(tile) as u16).wrapping_neg(), count(other) as u16)
}

/// Takes the tile at one place to another.
pub fn shift(order: &mut [u8], from: usize, to: usize) {
    if from < to { order[from..=to].rotate_left(1) } else { order[to..=from].rotate_right(1) }
}
