//! Where a stress test's boards and their answers come from.

use anyhow::Result;
use tilebase::{Board, Order, Path, Solver};

pub struct Source(Solver<'static>);

impl Source {
    pub fn new(goal: &Board) -> Result<Source> {
        Ok(Source(Solver::new(goal)?))
    }

    pub fn largest_distance(&self) -> Result<u8> {
        Ok(self.0.stats()?.histogram.len() as u8 - 1)
    }

    /// Different boards at this distance: `count` of them, or all that there are.
    pub fn solvable(&self, distance: u8, count: usize, seed: u64) -> Result<Vec<Board>> {
        Ok(self.0.sample(distance..=distance, seed)?.unique().take(count).collect())
    }

    pub fn unsolvable(&self, count: usize, seed: u64) -> Result<Vec<Board>> {
        Ok(self.0.sample_unsolvable(seed)?.take(count).collect())
    }

    /// The first optimal path in this order.
    pub fn solve(&self, board: &Board, order: Order) -> Result<Option<Path>> {
        Ok(self.0.solutions(board, order)?.next().transpose()?)
    }
}
