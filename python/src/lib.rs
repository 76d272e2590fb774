//! The native half of the Python package. The Python half gives it flat cells and has the docs.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use tilebase::{Board, BoardError, Error, Notation, Size, Solver, TableError};

const NOTATIONS: [(&str, Notation); 3] =
    [("blank", Notation::Blank), ("tile", Notation::Tile), ("numbers", Notation::Numbers)];

/// Rows and columns.
type Shape = (usize, usize);
/// The verdict, length, distance, mistake, hint and summary.
type Grade = (String, Option<usize>, i16, Option<usize>, Option<&'static str>, String);

fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn table_error(error: TableError) -> PyErr {
    match error {
        TableError::Io(error) => error.into(),
        TableError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        error => invalid(error),
    }
}

fn lookup_error(error: Error) -> PyErr {
    match error {
        Error::Table(error) => table_error(error),
        Error::BadBoard { index, cause } => invalid(format!("row {index}: {cause}")),
        Error::NoTable { .. } => invalid(format!("{error}; use tilebase.Table")),
        error => invalid(error),
    }
}

fn size_of((rows, columns): Shape) -> PyResult<Size> {
    Size::new(rows, columns).map_err(invalid)
}

/// A board or goal as the caller gave it.
#[derive(FromPyObject)]
enum Written {
    Text(String),
    Cells(Vec<u8>, Option<Shape>),
}

impl Written {
    fn own_size(&self) -> PyResult<Option<Size>> {
        match self {
            Written::Text(text) => Ok(text.parse().ok().map(|board: Board| board.size())),
            Written::Cells(_, shape) => shape.map(size_of).transpose(),
        }
    }

    fn board(&self, size: Size) -> PyResult<Board> {
        match (self, self.own_size()?) {
            (Written::Text(text), _) => Board::parse(text, size),
            (_, Some(found)) if found != size => Err(BoardError::Shape { size, found }),
            (Written::Cells(cells, _), _) => Board::new(size, cells),
        }
        .map_err(invalid)
    }

    fn goal(&self, size: Size) -> PyResult<Board> {
        let named = if let Written::Text(name) = self { Board::named(name, size) } else { None };
        named
            .map_or_else(|| self.board(size), Ok)
            .map_err(|error| Python::attach(|py| invalid(format!("goal: {}", error.value(py)))))
    }
}

/// The built-in tables, or one table of the caller's.
#[pyclass(frozen)]
struct Tables(Option<tilebase::Table<'static>>);

impl Tables {
    /// The size is the first that the goal, the table or the question shows, and else 3x3.
    fn goal(&self, goal: Option<Written>, question_size: Option<Size>) -> PyResult<Board> {
        let table_goal = self.0.as_ref().map(|table| table.goal());
        let goal_size = goal.as_ref().map(Written::own_size).transpose()?.flatten();
        let size = goal_size.or(table_goal.map(|goal| goal.size())).or(question_size).unwrap_or(Size::EIGHT_PUZZLE);
        goal.map_or(Ok(table_goal.unwrap_or(Board::standard(size))), |goal| goal.goal(size))
    }

    /// The goal at a size that the caller names, such as `2x4`.
    fn sized_goal(&self, size: Option<&str>, goal: Option<Written>) -> PyResult<Board> {
        match (size.map(str::parse).transpose().map_err(invalid)?, goal) {
            (Some(size), Some(goal)) => goal.goal(size),
            (Some(size), None) => {
                Ok(Some(self.goal(None, None)?).filter(|goal| goal.size() == size).unwrap_or(Board::standard(size)))
            }
            (None, goal) => self.goal(goal, None),
        }
    }

    fn solver(&self, goal: Option<Written>, question_size: Option<Size>) -> PyResult<Solver<'_>> {
        let goal = self.goal(goal, question_size)?;
        self.0.as_ref().map_or_else(|| Solver::new(&goal), |table| table.solver(&goal)).map_err(lookup_error)
    }

    fn question(&self, board: &Written, goal: Option<Written>) -> PyResult<(Solver<'_>, Board)> {
        let solver = self.solver(goal, board.own_size()?)?;
        let board = board.board(solver.goal().size())?;
        Ok((solver, board))
    }

    fn table(&self) -> PyResult<&tilebase::Table<'static>> {
        self.0.as_ref().ok_or_else(|| invalid("the built-in tables have no file"))
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn built_in() -> Tables {
        Tables(None)
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Tables> {
        // SAFETY: the class's docs tell the caller not to change the file in place.
        let table = unsafe { tilebase::Table::map(path) };
        Ok(Tables(Some(table.map_err(table_error)?)))
    }

    #[staticmethod]
    fn generate(py: Python<'_>, size: Option<&str>, goal: Option<Written>) -> PyResult<Tables> {
        let goal = Tables(None).sized_goal(size, goal)?;
        Ok(Tables(Some(py.detach(|| tilebase::Table::generate(&goal)).map_err(table_error)?)))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| Ok(self.table()?.save(path)?))
    }

    fn verify(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.table()?.verify().map_err(table_error))
    }

    /// The goal's cells and its shape.
    fn describe(&self, size: Option<&str>, goal: Option<Written>) -> PyResult<(Vec<u8>, Shape)> {
        let goal = self.sized_goal(size, goal)?;
        Ok((goal.cells().to_vec(), (goal.size().rows(), goal.size().columns())))
    }

    fn distance(&self, board: Written, goal: Option<Written>) -> PyResult<i16> {
        let (solver, board) = self.question(&board, goal)?;
        Ok(solver.distance(&board).map_err(lookup_error)?.map_or(-1, i16::from))
    }

    fn solve(&self, board: Written, goal: Option<Written>) -> PyResult<Option<String>> {
        let (solver, board) = self.question(&board, goal)?;
        Ok(solver.solve(&board).map_err(lookup_error)?.map(|path| path.to_string()))
    }

    fn distances<'py>(&self, cells: PyReadonlyArray1<'py, u8>, goal: Written) -> PyResult<Bound<'py, PyArray1<i8>>> {
        let (py, solver, cells) = (cells.py(), self.solver(Some(goal), None)?, cells.as_slice()?);
        let distances = PyArray1::zeros(py, cells.len() / solver.goal().size().cells(), false);
        let mut borrowed = distances.readwrite();
        let slots = borrowed.as_slice_mut()?;
        py.detach(|| solver.distances(cells, slots)).map_err(lookup_error)?;
        Ok(distances)
    }

    fn check(&self, board: Written, solution: &str, goal: Option<Written>, moves: &str) -> PyResult<Grade> {
        let notation = NOTATIONS
            .iter()
            .find(|(name, _)| *name == moves)
            .ok_or_else(|| invalid("moves is blank, tile or numbers"))?;
        let (solver, board) = self.question(&board, goal)?;
        let grade = solver.check(&board, solution, notation.1).map_err(lookup_error)?;
        let hint = NOTATIONS.iter().find(|(_, notation)| Some(*notation) == grade.hint).map(|(name, _)| *name);
        Ok((
            grade.verdict.to_string(),
            grade.length,
            grade.distance.map_or(-1, i16::from),
            grade.mistake,
            hint,
            grade.to_string(),
        ))
    }

    /// Without `distances`, the boards are unsolvable.
    fn sample(
        &self,
        count: usize,
        distances: Option<(u8, u8)>,
        seed: u64,
        unique: bool,
        goal: Written,
    ) -> PyResult<Vec<Vec<u8>>> {
        let solver = self.solver(Some(goal), None)?;
        let boards =
            distances.map_or_else(|| solver.sample_unsolvable(seed), |(first, last)| solver.sample(first..=last, seed));
        let boards = boards.map_err(lookup_error)?;
        if unique && count as u64 > boards.population() {
            return Err(invalid(format!("can't give {count} unique boards: only {} qualify", boards.population())));
        }
        Ok(if unique { boards.unique() } else { boards }.take(count).map(|board| board.cells().to_vec()).collect())
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Tables;
}
