//! A cache of the boards that a search has reached, which cuts off other ways to them.
//!
//! A board that was reached before in fewer moves is on no optimal path now. One reached before in as many has the same
//! ways onward, and the earlier path comes first in the order, so it can go too unless every path is wanted.
//!
//! Most nodes have no rise to spare and little below them, and would crowd out the few whose repeats are dear. So a
//! long search keeps a level of the cache for each number of spare rises.
//!
//! A slot holds the whole board, never a hash of it. The key's word is mixed by a multiplication, which loses nothing.
//! The product's top bits pick the slot, so the slot need not hold those, and has room for the moves that were left.

use super::node::{Moves, Packed};
use crate::cpu;

/// Odd numbers, so that different words have different products.
const MIXERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xD6E8_FEB8_6659_FD93];

/// The bits for the moves that were left, with one to spare.
const LEFT_BITS: u32 = 10;

const FEWEST_SLOTS: u64 = 1 << LEFT_BITS;

pub struct TranspositionCache<B: Packed> {
    slots: Vec<(u64, B::Rest)>,
    /// The bits that pick a slot within a level.
    bits: u32,
    keeps_ties: bool,
}

/// A board as a slot holds it, and that slot.
#[derive(Clone, Copy, Default)]
pub struct Key<B: Packed> {
    slot: usize,
    word: u64,
    rest: B::Rest,
}

impl<B: Packed> TranspositionCache<B> {
    pub fn new() -> TranspositionCache<B> {
        TranspositionCache { slots: Vec::new(), bits: 0, keeps_ties: false }
    }

    /// Forgets every board, and makes room for about this many.
    pub fn reset(&mut self, boards: u64, keeps_ties: bool) {
        let levels = u64::from(B::LEVELS);
        let len = (boards / levels.pow(2)).clamp(FEWEST_SLOTS, B::MOST_SLOTS).next_power_of_two();
        self.slots.clear();
        self.slots.resize((len * levels) as usize, Default::default());
        (self.bits, self.keeps_ties) = (len.ilog2(), keeps_ties);
    }

    /// The key of a board with so many rises to spare. Its slot is then on its way from memory.
    #[inline(always)]
    pub fn key(&self, board: &B, spare: u8) -> Key<B> {
        let (word, rest) = board.key();
        let product = (word ^ rest.into().wrapping_mul(MIXERS[1]).rotate_left(32)).wrapping_mul(MIXERS[0]);
        let level = usize::from(spare.min(B::LEVELS - 1));
        let slot = level << self.bits | (product >> (u64::BITS - self.bits)) as usize;
        cpu::prefetch(&self.slots[slot]);
        Key { slot, word: product << LEFT_BITS, rest }
    }

    /// A function that notes a board whose parent had so many moves left, and says whether to search it.
    #[inline(always)]
    pub fn gate(&mut self) -> impl FnMut(Key<B>, Moves) -> bool {
        let (slots, tie) = (&mut self.slots[..], u64::from(self.keeps_ties));
        move |Key { slot, word, rest }, left| {
            let (slot, entry) = (&mut slots[slot], word | u64::from(left));
            // Only the same word with as many moves left, or more, gives a small difference.
            let admitted = (slot.0.wrapping_sub(entry).wrapping_sub(tie) >= 1 << (LEFT_BITS - 1)) | (slot.1 != rest);
            *slot = (std::hint::select_unpredictable(admitted, entry, slot.0), rest);
            admitted
        }
    }
}
