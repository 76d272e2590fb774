//! The reverse breadth-first search. Shared with `build.rs`, so it depends only on `puzzle` and `parallel`.
//!
//! A board is the blank's cell and the order of the tiles. The search keeps a [`Plane`] of bits for each cell of the
//! blank, one bit per order. A sideways move keeps the order, so it advances 64 boards with one OR. A vertical move
//! rotates a few neighbouring tiles, which shifts the bit by an amount that a small table holds.

mod bitmap;
mod plane;

use std::{
    collections::TryReserveError,
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering},
};

use bitmap::Shape;
use plane::Plane;

use crate::{
    base::parallel,
    puzzle::{Board, UNSOLVABLE, rank::FACTORIAL},
};

/// The part of the table that a thread writes at a time. It fits the level-2 cache and splits no bitmap row.
const STRETCH: usize = FACTORIAL[9] as usize;

pub struct Sweep {
    shape: Shape,
    /// The planes that hold the latest depth: those whose blank has one chequerboard colour.
    latest: Vec<Plane>,
    /// The planes of the other colour, which hold the next depth.
    next: Vec<Plane>,
}

impl Sweep {
    pub fn new(goal: &Board) -> Result<Sweep, TryReserveError> {
        let size = goal.size();
        let mut sweep = Sweep { shape: Shape::new(size.cells() - 1), latest: Vec::new(), next: Vec::new() };
        let colour = |cell: usize| (cell / size.columns() + cell % size.columns()) % 2;
        for blank in 0..size.cells() {
            let plane = Plane::new(&sweep.shape, goal, blank)?;
            let like_goal = colour(blank) == colour(goal.blank());
            if like_goal { &mut sweep.latest } else { &mut sweep.next }.push(plane);
        }
        Ok(sweep)
    }

    /// Writes every rank's distance, reports each depth with its number of boards, and returns the largest depth. It
    /// ends at the first error of `progress`.
    pub fn fill<E>(
        mut self,
        table: &mut [u8],
        threads: NonZeroUsize,
        mut progress: impl FnMut(u8, u64) -> Result<(), E>,
    ) -> Result<u8, E> {
        parallel::for_each(threads, table.chunks_mut(STRETCH), |stretch| stretch.fill(UNSOLVABLE));
        let mut depth = 0;
        loop {
            let boards = AtomicU64::new(0);
            parallel::for_each(threads, table.chunks_mut(STRETCH).enumerate(), |(index, stretch)| {
                let written = self.latest.iter().map(|plane| plane.write(&self.shape, depth, index * STRETCH, stretch));
                boards.fetch_add(written.sum(), Ordering::Relaxed);
            });
            match boards.into_inner() {
                0 => return Ok(depth - 1),
                boards => progress(depth, boards)?,
            }
            parallel::for_each(threads, self.next.iter_mut(), |plane| plane.advance(&self.shape, &self.latest));
            std::mem::swap(&mut self.latest, &mut self.next);
            depth += 1;
        }
    }
}
