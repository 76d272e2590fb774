//! The children of a batch before they are built: only what differs from their parents, in words that suit lanes.

use std::ops::Range;

use crate::{
    base::lanes::MOST_LANES,
    search::patterns::{
        database::lookup::Placing,
        ida::{
            node::{Form, MOST_PARTITIONS, Node, Step},
            problem::Problem,
        },
    },
};

/// Each node of a batch has up to three children, or the root four.
pub const ROOM: usize = 512;

/// A word for each child, and room for a vector after the last.
pub type Column<T = u32> = [T; ROOM + MOST_LANES];

/// A child's words. The first has its step and then each partition's spare rises, a byte each.
pub const HEAD: usize = 0;
pub const PHASES: usize = 1;
/// Its parent's place, and above that the tile that moves.
pub const ORIGIN: usize = 2;
pub const TILE_SHIFT: u32 = 16;
/// For each partition, the cells that the tile's pattern takes, and then its order with its slot above.
pub const TAKEN: [usize; MOST_PARTITIONS] = [3, 5, 7];
pub const ORDER: [usize; MOST_PARTITIONS] = [4, 6, 8];
pub const SLOT_SHIFT: u32 = 16;
const WORDS: usize = 9;

/// Where the head has a partition's spare rises.
pub const fn spare_shift(partition: usize) -> u32 {
    8 + 8 * partition as u32
}

#[repr(align(64))]
pub struct Children {
    pub columns: [Column; WORDS],
    pub len: usize,
}

#[derive(Clone, Copy)]
pub struct Child<'a> {
    children: &'a Children,
    at: usize,
}

impl Children {
    pub fn new() -> Children {
        Children { columns: [[0; _]; _], len: 0 }
    }

    /// Lists the children in the order, with their parents' spare rises and phases. Returns their number.
    #[inline(always)]
    pub fn list<F: Form>(&mut self, problem: &Problem<F>, parents: &[Node<F>]) -> usize {
        const { assert!(3 * F::BATCH < ROOM) };
        let mut len = 0;
        for (place, parent) in parents.iter().enumerate().rev() {
            let onward = &problem.onward[parent.last.index()];
            let head = u32::from_le_bytes([0, parent.spare[0], parent.spare[1], parent.spare[2]]);
            for (word, step) in self.columns[HEAD][len % ROOM..][..4].iter_mut().zip(onward.steps) {
                *word = head | step;
            }
            self.columns[PHASES][len % ROOM..][..4].fill(parent.phases);
            self.columns[ORIGIN][len % ROOM..][..4].fill(place as u32);
            len += onward.count;
        }
        self.len = len;
        len
    }

    #[inline(always)]
    pub fn places(&self) -> Range<usize> {
        0..self.len.min(ROOM)
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Child<'_> {
        Child { children: self, at }
    }
}

impl Child<'_> {
    #[inline(always)]
    pub fn word(self, column: usize) -> u32 {
        self.children.columns[column][self.at]
    }

    #[inline(always)]
    pub fn step(self) -> Step {
        Step(self.word(HEAD) as u8)
    }

    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from(self.word(ORIGIN) as u16)
    }

    #[inline(always)]
    pub fn spare(self) -> [u8; MOST_PARTITIONS] {
        let [_, spare @ ..] = self.word(HEAD).to_le_bytes();
        spare
    }

    #[inline(always)]
    pub fn tile(self) -> u8 {
        (self.word(ORIGIN) >> TILE_SHIFT) as u8
    }

    #[inline(always)]
    pub fn slot(self, partition: usize) -> usize {
        (self.word(ORDER[partition]) >> SLOT_SHIFT) as usize
    }

    #[inline(always)]
    pub fn placing(self, partition: usize) -> Placing {
        Placing { taken: self.word(TAKEN[partition]), order: self.word(ORDER[partition]) as u16 }
    }
}
