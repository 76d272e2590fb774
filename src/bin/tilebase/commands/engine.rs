//! One goal's answers, from a full table or, for 4x4, by search.

use std::ops::RangeInclusive;

use tilebase::{Board, Error, Grade, Order, Path, Reading, Searcher, Solver};

pub enum Engine<'a> {
    Table(Solver<'a>),
    Search(Searcher<'a>),
}

pub type Stream<'a, T> = Box<dyn Iterator<Item = Result<T, Error>> + 'a>;

/// Which boards to draw.
pub struct Draw {
    /// `None` for the unsolvable ones.
    pub distances: Option<RangeInclusive<u8>>,
    pub seed: u64,
    pub is_unique: bool,
}

impl<'a> Engine<'a> {
    pub fn goal(&self) -> Board {
        match self {
            Engine::Table(solver) => solver.goal(),
            Engine::Search(searcher) => searcher.goal(),
        }
    }

    pub fn distance(&self, board: &Board) -> Result<Option<u8>, Error> {
        match self {
            Engine::Table(solver) => solver.distance(board),
            Engine::Search(searcher) => searcher.distance(board),
        }
    }

    pub fn solutions(&self, board: &Board, order: Order) -> Result<Stream<'a, Path>, Error> {
        Ok(match self {
            Engine::Table(solver) => Box::new(solver.solutions(board, order)?),
            Engine::Search(searcher) => Box::new(searcher.solutions(board, order)?),
        })
    }

    #[inline]
    pub fn check(&self, board: &Board, solution: &str, reading: Reading) -> Result<Grade, Error> {
        match self {
            Engine::Table(solver) => solver.check_as(board, solution, reading),
            Engine::Search(searcher) => searcher.check_as(board, solution, reading),
        }
    }

    /// The boards, and for a unique draw how many there are, unless that is more than `enough`.
    pub fn sample(&self, draw: Draw, enough: u64) -> Result<(Stream<'a, Board>, u64), Error> {
        let Draw { distances, seed, is_unique } = draw;
        match self {
            Engine::Table(solver) => {
                let boards = distances.map_or_else(|| solver.sample_unsolvable(seed), |it| solver.sample(it, seed))?;
                let population = boards.population();
                Ok((Box::new(if is_unique { boards.unique() } else { boards }.map(Ok)), population))
            }
            Engine::Search(searcher) => {
                let boards =
                    distances.map_or_else(|| searcher.sample_unsolvable(seed), |it| searcher.sample(it, seed))?;
                let population = if is_unique { boards.population_up_to(enough)? } else { enough };
                Ok((Box::new(if is_unique { boards.unique() } else { boards }), population))
            }
        }
    }
}
