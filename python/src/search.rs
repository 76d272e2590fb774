//! The questions about 4x4 boards, which take a search.

use numpy::PyArray1;
use pyo3::prelude::*;
use tilebase::{Answer, Board, Detail, Error, Move, Order, Searcher, Size};

use crate::{
    arrays::{Array, boards},
    errors::{bad_goal, check_population, lookup_error},
    signals::{Signals, interruptible},
};

const SIZE: Size = Size::FIFTEEN_PUZZLE;

/// A searcher whose calls release the GIL, and end at Ctrl-C.
pub struct Search<'a, 'py> {
    pub py: Python<'py>,
    pub searcher: Searcher<'a>,
}

impl<'py> Search<'_, 'py> {
    pub fn ask<T: Send>(self, question: impl FnOnce(&Searcher<'_>) -> Result<T, Error> + Send) -> PyResult<T> {
        self.run(|searcher, _| question(searcher).map_err(lookup_error))
    }

    pub fn distances(self, cells: &[u8]) -> PyResult<Array<'py, i8>> {
        let pairs = self.with_own_goal(cells);
        Ok(PyArray1::from_vec(self.py, self.answers(pairs, Detail::Distance, distance)?))
    }

    /// The cells of each start are followed by those of its goal.
    pub fn pair_distances(self, cells: &[u8]) -> PyResult<Array<'py, i8>> {
        let pairs = cells.chunks_exact(2 * SIZE.cells()).enumerate().map(|(index, pair)| {
            let (start, goal) = pair.split_at(SIZE.cells());
            let start = Board::new(SIZE, start).map_err(|cause| lookup_error(Error::BadBoard { index, cause }))?;
            let goal = Board::new(SIZE, goal).map_err(|cause| bad_goal(index, cause))?;
            Ok((start, goal))
        });
        Ok(PyArray1::from_vec(self.py, self.answers(pairs, Detail::Distance, distance)?))
    }

    /// Four flags for each board.
    pub fn optimal_moves(self, cells: &[u8]) -> PyResult<Array<'py, bool>> {
        let pairs = self.with_own_goal(cells);
        let flags = |answer: Answer| Move::ALL.map(|direction| answer.next_moves.contains(&direction));
        Ok(PyArray1::from_vec(self.py, self.answers(pairs, Detail::Count, flags)?.into_flattened()))
    }

    /// Without `distances`, the boards are unsolvable.
    pub fn sample(self, count: usize, distances: Option<(u8, u8)>, seed: u64, unique: bool) -> PyResult<Vec<Vec<u8>>> {
        self.run(|searcher, signals| {
            let boards = match distances {
                Some((first, last)) => searcher.sample(first..=last, seed),
                None => searcher.sample_unsolvable(seed),
            };
            let mut boards = boards.map_err(lookup_error)?;
            if unique {
                check_population(count, boards.population_up_to(count as u64).map_err(lookup_error)?)?;
                boards = boards.unique();
            }
            // Boards that need no search never reach the watcher.
            let boards = boards.take(count).take_while(|_| signals.poll().is_continue());
            boards.map(|board| Ok(board.map_err(lookup_error)?.cells().to_vec())).collect()
        })
    }

    fn with_own_goal<'c>(&self, cells: &'c [u8]) -> impl Iterator<Item = PyResult<(Board, Board)>> + use<'c> {
        let goal = self.searcher.goal();
        boards(cells, SIZE).map(move |start| Ok((start?, goal)))
    }

    /// A bad row is reported before any time is spent on the others.
    fn answers<T: Send>(
        self,
        pairs: impl Iterator<Item = PyResult<(Board, Board)>> + Send,
        detail: Detail,
        value: impl Fn(Answer) -> T + Send,
    ) -> PyResult<Vec<T>> {
        self.run(move |searcher, signals| {
            let pairs = pairs.collect::<PyResult<Vec<_>>>()?;
            let mut values = Vec::with_capacity(pairs.len());
            let receiver = |_, answer| {
                values.push(value(answer));
                signals.poll()
            };
            searcher.batch(&pairs, Order::default(), detail, receiver).map_err(lookup_error)?;
            Ok(values)
        })
    }

    fn run<T: Send>(self, work: impl FnOnce(&Searcher<'_>, &Signals) -> PyResult<T> + Send) -> PyResult<T> {
        let Search { py, searcher } = self;
        interruptible(py, |signals| work(&searcher.with_watcher(|_| signals.poll()), signals))
    }
}

fn distance(answer: Answer) -> i8 {
    answer.distance.map_or(-1, u8::cast_signed)
}
