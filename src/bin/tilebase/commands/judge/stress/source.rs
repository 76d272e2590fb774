//! Where a stress test's boards and their answers come from.

use anyhow::{Result, bail};
use tilebase::{Board, Order, Path, Searcher, Size, Solver};

pub enum Source {
    Table(Solver<'static>),
    Search(Searcher<'static>),
}

impl Source {
    pub fn new(goal: &Board) -> Result<Source> {
        Ok(match goal.size() {
            Size::FIFTEEN_PUZZLE => Source::Search(Searcher::new(goal)?),
            _ => Source::Table(Solver::new(goal)?),
        })
    }

    pub fn largest_distance(&self) -> Result<u8> {
        match self {
            Source::Table(solver) => Ok(solver.stats()?.histogram.len() as u8 - 1),
            Source::Search(_) => bail!("a 4x4 problem must limit its distances"),
        }
    }

    /// Different boards at this distance: `count` of them, or all that there are.
    pub fn solvable(&self, distance: u8, count: usize, seed: u64) -> Result<Vec<Board>> {
        let distances = distance..=distance;
        Ok(match self {
            Source::Table(solver) => solver.sample(distances, seed)?.unique().take(count).collect(),
            Source::Search(searcher) => {
                searcher.sample(distances, seed)?.unique().take(count).collect::<Result<_, _>>()?
            }
        })
    }

    pub fn unsolvable(&self, count: usize, seed: u64) -> Result<Vec<Board>> {
        Ok(match self {
            Source::Table(solver) => solver.sample_unsolvable(seed)?.take(count).collect(),
            Source::Search(searcher) => searcher.sample_unsolvable(seed)?.take(count).collect::<Result<_, _>>()?,
        })
    }

    /// The first optimal path in this order.
    pub fn solve(&self, board: &Board, order: Order) -> Result<Option<Path>> {
        Ok(match self {
            Source::Table(solver) => solver.solutions(board, order)?.next().transpose()?,
            Source::Search(searcher) => searcher.solutions(board, order)?.next().transpose()?,
        })
    }
}
