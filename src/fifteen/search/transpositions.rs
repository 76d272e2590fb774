//! A small cache of the boards that a search has just reached, which cuts off other ways to them.
//!
//! A board that was reached before in fewer moves is on no optimal path now. One reached before in as many has the same
//! ways onward, and the earlier path comes first in the order, so it can go too unless every path is wanted.

use super::node::Packed;
use crate::cpu;

/// An odd number, so that different boards have different products.
const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

/// The slot's number holds at least the product's top byte, so the slot has room for the moves that were left.
const FEWEST_SLOTS: u64 = 1 << 10;
const MOST_SLOTS: u64 = 1 << 17;

#[derive(Default)]
pub struct TranspositionCache {
    slots: Vec<u64>,
    shift: u32,
    keeps_ties: bool,
}

impl TranspositionCache {
    /// Forgets every board, and makes room for a search of about this many nodes.
    pub fn reset(&mut self, nodes: u64, keeps_ties: bool) {
        let len = nodes.clamp(FEWEST_SLOTS, MOST_SLOTS).next_power_of_two();
        self.slots.clear();
        self.slots.resize(len as usize, 0);
        self.shift = u64::BITS - len.ilog2();
        self.keeps_ties = keeps_ties;
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Packed) {
        cpu::prefetch(&self.slots[(board.0.wrapping_mul(MIXER) >> self.shift) as usize]);
    }

    /// A function that notes a board whose parent had so many moves left, and says whether to search it.
    #[inline(always)]
    pub fn gate(&mut self) -> impl FnMut(Packed, u8) -> bool {
        let (slots, shift, tie) = (&mut self.slots[..], self.shift, u64::from(self.keeps_ties));
        move |board, left| {
            let product = board.0.wrapping_mul(MIXER);
            let slot = &mut slots[(product >> shift) as usize];
            let entry = product << 8 | u64::from(left);
            // Only the same board with as many moves left, or more, gives a small difference.
            let admitted = slot.wrapping_sub(entry).wrapping_sub(tie) >= 128;
            *slot = std::hint::select_unpredictable(admitted, entry, *slot);
            admitted
        }
    }
}
