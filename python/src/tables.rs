//! The questions that a table answers.

use std::path::PathBuf;

use numpy::PyArray1;
use pyo3::prelude::*;
use tilebase::{Board, Error, Size, Solver, Table, Tablebase};

use crate::{
    arrays::{self, Array, Cells, filled},
    errors::{invalid, lookup_error, table_error},
    grades::{self, Grade},
    written::{Shape, Written, parse_size, shape_of, size_of},
};

/// The built-in tables, or one table of the caller's.
#[pyclass(frozen)]
#[derive(Default)]
pub struct Tables(Tablebase);

impl Tables {
    fn of(table: Table<'static>) -> Tables {
        let mut tablebase = Tablebase::default();
        tablebase.add(table);
        Tables(tablebase)
    }

    fn table(&self) -> PyResult<&Table<'static>> {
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

    fn solver(&self, size: Option<&str>, goal: Option<Written>) -> PyResult<Solver<'_>> {
        self.0.solver(&self.goal(size, goal, None)?).map_err(lookup_error)
    }

    /// Every question about one board starts here, so this is where its size picks what answers it.
    fn question(&self, board: &Written, goal: Option<Written>) -> PyResult<(Solver<'_>, Board)> {
        let goal = self.goal(None, goal, board.own_size()?)?;
        let solver = self.0.solver(&goal).map_err(lookup_error)?;
        Ok((solver, board.board(goal.size())?))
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
        let table = unsafe { Table::map(path) };
        table.map(Tables::of).map_err(table_error)
    }

    #[staticmethod]
    fn generate(py: Python<'_>, size: Option<&str>, goal: Option<Written>) -> PyResult<Tables> {
        let goal = Tables::default().goal(size, goal, None)?;
        py.detach(|| Table::generate(&goal)).map(Tables::of).map_err(table_error)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| Ok(self.table()?.save(path)?))
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.table()?.verify().map_err(table_error))
    }

    /// The goal's cells and its shape.
    fn describe(&self, size: Option<&str>, goal: Option<Written>, shown: Option<Shape>) -> PyResult<(Vec<u8>, Shape)> {
        let goal = self.goal(size, goal, shown.map(size_of).transpose()?)?;
        Ok((goal.cells().to_vec(), shape_of(goal.size())))
    }

    fn distance(&self, board: Written, goal: Option<Written>) -> PyResult<i16> {
        let (solver, board) = self.question(&board, goal)?;
        Ok(solver.distance(&board).map_err(lookup_error)?.map_or(-1, i16::from))
    }

    fn solve(&self, board: Written, goal: Option<Written>) -> PyResult<Option<String>> {
        let (solver, board) = self.question(&board, goal)?;
        Ok(solver.solve(&board).map_err(lookup_error)?.map(|path| path.to_string()))
    }

    fn check(&self, board: Written, solution: &str, goal: Option<Written>, moves: &str) -> PyResult<Grade> {
        let reading = moves.parse().map_err(invalid)?;
        let (solver, board) = self.question(&board, goal)?;
        Ok(grades::grade(&solver.check_as(&board, solution, reading).map_err(lookup_error)?))
    }

    fn distances<'py>(&self, cells: Cells<'py>, goal: Written) -> PyResult<Array<'py, i8>> {
        let py = cells.py();
        let solver = self.solver(None, Some(goal))?;
        let cells = cells.as_slice()?;
        let count = cells.len() / solver.goal().size().cells();
        filled(py, count, |distances| solver.distances(cells, distances).map_err(lookup_error))
    }

    /// The cells of each start are followed by those of its goal.
    fn pair_distances<'py>(&self, cells: Cells<'py>, shape: Shape) -> PyResult<Array<'py, i8>> {
        let py = cells.py();
        let size = size_of(shape)?;
        let cells = cells.as_slice()?;
        let is_start_valid =
            |index: usize| Board::new(size, &cells[2 * index * size.cells()..][..size.cells()]).is_ok();
        filled(py, cells.len() / (2 * size.cells()), |distances| {
            self.0.pairs(size).distances(cells, distances).map_err(|error| match error {
                Error::BadBoard { index, cause } if is_start_valid(index) => {
                    invalid(format!("row {index}: goal: {cause}"))
                }
                error => lookup_error(error),
            })
        })
    }

    /// Four flags for each board.
    fn optimal_moves<'py>(&self, cells: Cells<'py>, goal: Written) -> PyResult<Array<'py, bool>> {
        let py = cells.py();
        let solver = self.solver(None, Some(goal))?;
        let cells = cells.as_slice()?;
        let count = cells.len() / solver.goal().size().cells();
        filled(py, 4 * count, |flags| solver.best_moves(cells, flags.as_chunks_mut().0).map_err(lookup_error))
    }

    fn states<'py>(&self, py: Python<'py>, goal: Written) -> PyResult<Array<'py, u8>> {
        let goal = self.solver(None, Some(goal))?.goal();
        Ok(PyArray1::from_vec(py, py.detach(|| arrays::states(&goal))?))
    }

    /// Without `distances`, the boards are unsolvable.
    fn sample(
        &self,
        count: usize,
        distances: Option<(u8, u8)>,
        seed: u64,
        unique: bool,
        size: Option<&str>,
        goal: Option<Written>,
    ) -> PyResult<Vec<Vec<u8>>> {
        let solver = self.solver(size, goal)?;
        let boards =
            distances.map_or_else(|| solver.sample_unsolvable(seed), |(first, last)| solver.sample(first..=last, seed));
        let boards = boards.map_err(lookup_error)?;
        if unique && count as u64 > boards.population() {
            return Err(invalid(format!("can't give {count} unique boards: only {} qualify", boards.population())));
        }
        Ok(if unique { boards.unique() } else { boards }.take(count).map(|board| board.cells().to_vec()).collect())
    }
}
