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

use std::{marker::PhantomData, ops::DerefMut};

use super::node::{Moves, Packed};
use crate::base::{cpu, memory};

/// Odd numbers, so that different words have different products.
const MIXERS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xD6E8_FEB8_6659_FD93];

/// The bits for the moves that were left, with one to spare.
const LEFT_BITS: u32 = 10;

const FEWEST_SLOTS: u64 = 1 << LEFT_BITS;

/// From this many bytes on, the slots are worth a map of their own, in huge pages.
const MAPPED_FROM: usize = 1 << 21;

pub struct TranspositionCache<B: Packed> {
    /// Each slot is a word, and then the rest if there is any.
    slots: Box<dyn DerefMut<Target = [u8]>>,
    boards: PhantomData<B>,
    /// The bits that pick a slot within a level.
    bits: u32,
    keeps_ties: bool,
}

/// A board as a slot holds it, and where that slot begins.
#[derive(Clone, Copy, Default)]
pub struct Key<B: Packed> {
    offset: usize,
    word: u64,
    rest: B::Rest,
}

impl<B: Packed> TranspositionCache<B> {
    const SLOT_LEN: usize = size_of::<(u64, B::Rest)>();

    pub fn new() -> TranspositionCache<B> {
        TranspositionCache { slots: Box::new(Vec::new()), boards: PhantomData, bits: 0, keeps_ties: false }
    }

    /// Forgets every board, and makes room for about this many, or for fewer if the system refuses.
    pub fn reset(&mut self, boards: u64, keeps_ties: bool) {
        let levels = u64::from(B::LEVELS);
        let level_len = (boards / levels.pow(2)).clamp(FEWEST_SLOTS, B::MOST_SLOTS).next_power_of_two();
        let len = (level_len * levels) as usize * Self::SLOT_LEN;
        if let Some(slots) = self.slots.get_mut(..len) {
            slots.fill(0);
        } else if len < MAPPED_FROM {
            self.slots = Box::new(vec![0; len]);
        } else if let Some(map) = memory::zeroed(len) {
            self.slots = Box::new(map);
        } else {
            return self.reset(boards / 2, keeps_ties);
        }
        (self.bits, self.keeps_ties) = (level_len.ilog2(), keeps_ties);
    }

    /// A function that gives the key of a board with so many rises to spare. Its slot is then on its way from memory.
    #[inline(always)]
    pub fn keys(&self) -> impl Fn(&B, u8) -> Key<B> {
        let (slots, bits) = (&self.slots[..], self.bits);
        move |board, spare| {
            let (word, rest) = board.key();
            let product = (word ^ rest.into().wrapping_mul(MIXERS[1]).rotate_left(32)).wrapping_mul(MIXERS[0]);
            let level = usize::from(spare.min(B::LEVELS - 1));
            let offset = (level << bits | (product >> (u64::BITS - bits)) as usize) * Self::SLOT_LEN;
            cpu::prefetch(&slots[offset]);
            Key { offset, word: product << LEFT_BITS, rest }
        }
    }

    /// A function that notes a board whose parent had so many moves left, and says whether to search it.
    #[inline(always)]
    pub fn gate(&mut self) -> impl FnMut(Key<B>, Moves) -> bool {
        let (slots, tie) = (&mut self.slots[..], u64::from(self.keeps_ties));
        move |Key { offset, word, rest }, left| {
            let (held, held_rest) = slots[offset..offset + Self::SLOT_LEN].as_chunks_mut().0.split_at_mut(1);
            let (old, entry, rest) = (u64::from_ne_bytes(held[0]), word | u64::from(left), rest.into().to_ne_bytes());
            // Only the same word with as many moves left, or more, gives a small difference.
            let admitted = (old.wrapping_sub(entry).wrapping_sub(tie) >= 1 << (LEFT_BITS - 1))
                | held_rest.iter().any(|held| *held != rest);
            held[0] = std::hint::select_unpredictable(admitted, entry, old).to_ne_bytes();
            held_rest.fill(rest);
            admitted
        }
    }
}
