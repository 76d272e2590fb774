//! What a pass that finds no path leaves for the next.

use super::{leads::Leads, node::Form};

pub struct Notes<F: Form> {
    pub leads: Leads<F>,
    /// Boards from all over the pass, to choose partitions by.
    pub sample: Sample<F::Board>,
    pub nodes: u64,
}

impl<F: Form> Notes<F> {
    pub fn new(leads: Leads<F>) -> Notes<F> {
        Notes { leads, sample: Sample { boards: Vec::new(), stride: 1, offered: 0 }, nodes: 0 }
    }

    /// Adds another thread's part of the pass.
    pub fn merge(&mut self, other: Notes<F>) {
        self.leads.merge(other.leads);
        self.sample.boards.extend(other.sample.boards);
        self.nodes += other.nodes;
    }
}

impl<F: Form> Default for Notes<F> {
    fn default() -> Notes<F> {
        Notes::new(Leads::none())
    }
}

/// Evenly spaced boards of a stream whose length is not known: when it is full, every other one goes.
pub struct Sample<B> {
    pub boards: Vec<B>,
    /// A power of two.
    stride: usize,
    offered: usize,
}

impl<B: Copy> Sample<B> {
    const ROOM: usize = 1 << 11;

    /// Offers one of these boards, by its place below `len`.
    #[inline]
    pub fn offer(&mut self, len: usize, board: impl FnOnce(usize) -> B) {
        self.offered += 1;
        if self.offered & (self.stride - 1) == 0 && len > 0 {
            self.boards.push(board(self.boards.len() % len));
            if self.boards.len() >= Self::ROOM {
                self.boards = self.boards.iter().copied().step_by(2).collect();
                self.stride *= 2;
            }
        }
    }
}
