//! The questions that a table answers.

use std::path::PathBuf;

use numpy::PyArray1;
use pyo3::prelude::*;
use tilebase::{AnyTable, Board, Error, PatternTable, Size, Solver, Table, Tablebase};

use crate::{
    arrays::{self, Array, Cells, filled},
    errors::{bad_goal, check_population, invalid, lookup_error, table_error, too_many_boards},
    grades::{self, Grade},
    search::Search,
    signals::interruptible,
    written::{Shape, Written, parse_size, shape_of, size_of},
};

/// The built-in tables, or one table of the caller's.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Tables(Tablebase);

/// What answers for a goal.
enum Engine<'a, 'py> {
    Lookup(Solver<'a>),
    Search(Search<'a, 'py>),
}

impl Tables {
    fn of(table: impl Into<AnyTable>) -> Tables {
        let mut tablebase = Tablebase::default();
        tablebase.add(table);
        Tables(tablebase)
    }

    fn full_table(&self) -> PyResult<&Table<'static>> {
        self.0.tables().first().ok_or_else(|| invalid("the built-in tables have no file"))
    }

    /// The size is the first that the caller names, or that the goal, the table or the question shows, and else 3x3.
    fn goal(&self, size: Option<&str>, goal: Option<Written>, question_size: Option<Size>) -> PyResult<Board> {
        let size = match (parse_size(size)?, &goal) {
            (None, Some(goal)) => goal.own_size()?,
            (named, _) => named,
        };
        let size = size.or(self.0.size()).or(question_size).unwrap_or(Size::EIGHT_PUZZLE);
        goal.map_or(Ok(self.0.goal(size)), |goal| goal.goal(size))
    }

    fn search<'py>(&self, py: Python<'py>, goal: &Board) -> PyResult<Search<'_, 'py>> {
        Ok(Search { py, searcher: self.0.searcher(goal).map_err(lookup_error)? })
    }

    // Inlined, with `question`, since copying a solver from call to call shows in the time of a lookup.
    #[inline(always)]
    fn engine<'py>(&self, py: Python<'py>, goal: &Board) -> PyResult<Engine<'_, 'py>> {
        match goal.size() {
            Size::FIFTEEN_PUZZLE => self.search(py, goal).map(Engine::Search),
            _ => self.0.solver(goal).map(Engine::Lookup).map_err(lookup_error),
        }
    }

    #[inline(always)]
    fn question<'py>(
        &self,
        py: Python<'py>,
        board: &Written,
        goal: Option<Written>,
    ) -> PyResult<(Engine<'_, 'py>, Board)> {
        let goal = self.goal(None, goal, board.own_size()?)?;
        Ok((self.engine(py, &goal)?, board.board(goal.size())?))
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn built_in() -> Tables {
        Tables::default()
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Tables> {
        // SAFETY: the class's docs tell the caller not to change the file in place.
        let table = unsafe { AnyTable::map(path) };
        table.map(Tables::of).map_err(table_error)
    }

    #[staticmethod]
    fn generate(py: Python<'_>, size: Option<&str>, goal: Option<Written>) -> PyResult<Tables> {
        let goal = Tables::default().goal(size, goal, None)?;
        if goal.size() == Size::FIFTEEN_PUZZLE {
            return interruptible(py, |signals| {
                PatternTable::generate_with(&goal, None, |_| signals.poll()).map(Tables::of).map_err(lookup_error)
            });
        }
        py.detach(|| Table::generate(&goal)).map(Tables::of).map_err(table_error)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| match self.0.patterns() {
            Some(patterns) => Ok(patterns.save(path)?),
            None => Ok(self.full_table()?.save(path)?),
        })
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        interruptible(py, |signals| match self.0.patterns() {
            Some(patterns) => patterns.verify_with(None, |_| signals.poll()).map_err(lookup_error),
            None => self.full_table()?.verify().map_err(table_error),
        })
    }

    /// The goal's cells and its shape.
    fn describe(&self, size: Option<&str>, goal: Option<Written>, shown: Option<Shape>) -> PyResult<(Vec<u8>, Shape)> {
        let goal = self.goal(size, goal, shown.map(size_of).transpose()?)?;
        Ok((goal.cells().to_vec(), shape_of(goal.size())))
    }

    fn distance(&self, py: Python<'_>, board: Written, goal: Option<Written>) -> PyResult<i16> {
        let (engine, board) = self.question(py, &board, goal)?;
        let distance = match engine {
            Engine::Lookup(solver) => solver.distance(&board).map_err(lookup_error)?,
            Engine::Search(search) => search.ask(|searcher| searcher.distance(&board))?,
        };
        Ok(distance.map_or(-1, i16::from))
    }

    fn solve(&self, py: Python<'_>, board: Written, goal: Option<Written>) -> PyResult<Option<String>> {
        let (engine, board) = self.question(py, &board, goal)?;
        let path = match engine {
            Engine::Lookup(solver) => solver.solve(&board).map_err(lookup_error)?,
            Engine::Search(search) => search.ask(|searcher| searcher.solve(&board))?,
        };
        Ok(path.map(|path| path.to_string()))
    }

    fn check(
        &self,
        py: Python<'_>,
        board: Written,
        solution: &str,
        goal: Option<Written>,
        moves: &str,
    ) -> PyResult<Grade> {
        let reading = moves.parse().map_err(invalid)?;
        let (engine, board) = self.question(py, &board, goal)?;
        let grade = match engine {
            Engine::Lookup(solver) => solver.check_as(&board, solution, reading).map_err(lookup_error)?,
            Engine::Search(search) => search.ask(|searcher| searcher.check_as(&board, solution, reading))?,
        };
        Ok(grades::grade(&grade))
    }

    fn distances<'py>(&self, py: Python<'py>, cells: Cells<'py>, goal: Written) -> PyResult<Array<'py, i8>> {
        let goal = self.goal(None, Some(goal), None)?;
        let cells = cells.as_slice()?;
        let count = cells.len() / goal.size().cells();
        match self.engine(py, &goal)? {
            Engine::Lookup(solver) => filled(py, count, |slots| solver.distances(cells, slots).map_err(lookup_error)),
            Engine::Search(search) => search.distances(cells),
        }
    }

    /// The cells of each start are followed by those of its goal.
    fn pair_distances<'py>(&self, cells: Cells<'py>, shape: Shape) -> PyResult<Array<'py, i8>> {
        let py = cells.py();
        let size = size_of(shape)?;
        let cells = cells.as_slice()?;
        if size == Size::FIFTEEN_PUZZLE {
            return self.search(py, &self.0.goal(size))?.pair_distances(cells);
        }
        let is_start_valid =
            |index: usize| Board::new(size, &cells[2 * index * size.cells()..][..size.cells()]).is_ok();
        filled(py, cells.len() / (2 * size.cells()), |distances| {
            self.0.pairs(size).distances(cells, distances).map_err(|error| match error {
                Error::BadBoard { index, cause } if is_start_valid(index) => bad_goal(index, cause),
                error => lookup_error(error),
            })
        })
    }

    /// Four flags for each board.
    fn optimal_moves<'py>(&self, py: Python<'py>, cells: Cells<'py>, goal: Written) -> PyResult<Array<'py, bool>> {
        let goal = self.goal(None, Some(goal), None)?;
        let cells = cells.as_slice()?;
        let count = cells.len() / goal.size().cells();
        match self.engine(py, &goal)? {
            Engine::Lookup(solver) => {
                filled(py, 4 * count, |flags| solver.best_moves(cells, flags.as_chunks_mut().0).map_err(lookup_error))
            }
            Engine::Search(search) => search.optimal_moves(cells),
        }
    }

    fn states<'py>(&self, py: Python<'py>, goal: Written) -> PyResult<Array<'py, u8>> {
        let goal = self.goal(None, Some(goal), None)?;
        match self.engine(py, &goal)? {
            Engine::Lookup(_) => Ok(PyArray1::from_vec(py, py.detach(|| arrays::states(&goal))?)),
            Engine::Search(_) => Err(too_many_boards("states")),
        }
    }

    /// Without `distances`, the boards are unsolvable.
    #[expect(clippy::too_many_arguments, reason = "they are those of the Python function")]
    fn sample(
        &self,
        py: Python<'_>,
        count: usize,
        distances: Option<(u8, u8)>,
        seed: u64,
        unique: bool,
        size: Option<&str>,
        goal: Option<Written>,
    ) -> PyResult<Vec<Vec<u8>>> {
        let solver = match self.engine(py, &self.goal(size, goal, None)?)? {
            Engine::Lookup(solver) => solver,
            Engine::Search(search) => return search.sample(count, distances, seed, unique),
        };
        let boards =
            distances.map_or_else(|| solver.sample_unsolvable(seed), |(first, last)| solver.sample(first..=last, seed));
        let mut boards = boards.map_err(lookup_error)?;
        if unique {
            check_population(count, boards.population())?;
            boards = boards.unique();
        }
        Ok(boards.take(count).map(|board| board.cells().to_vec()).collect())
    }
}
