//! The library's errors as Python's exceptions.

use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use tilebase::{BoardError, Error, TableError};

pub fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Says where a `ValueError` arose, as in "goal: ...".
pub fn within(place: &str, error: PyErr) -> PyErr {
    Python::attach(|py| invalid(format!("{place}: {}", error.value(py))))
}

pub fn bad_goal(row: usize, cause: BoardError) -> PyErr {
    invalid(format!("row {row}: goal: {cause}"))
}

/// Why a call that goes through every board refuses 4x4.
pub fn too_many_boards(call: &str) -> PyErr {
    invalid(format!("{call} goes through every solvable board, and 4x4 has 10 trillion; draw some with sample"))
}

pub fn check_population(count: usize, population: u64) -> PyResult<()> {
    if count as u64 > population {
        return Err(invalid(format!("can't give {count} unique boards: only {population} qualify")));
    }
    Ok(())
}

pub fn table_error(error: TableError) -> PyErr {
    match error {
        TableError::Io(error) => error.into(),
        TableError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        error => invalid(error),
    }
}

pub fn lookup_error(error: Error) -> PyErr {
    match error {
        Error::Table(error) => table_error(error),
        Error::BadBoard { index, cause } => invalid(format!("row {index}: {cause}")),
        Error::NoTable { .. } => invalid(format!("{error}; use tilebase.Table")),
        error => invalid(error),
    }
}
