//! The library's errors as Python's exceptions.

use pyo3::{
    exceptions::{PyMemoryError, PyValueError},
    prelude::*,
};
use tilebase::{Error, TableError};

pub fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Says where a `ValueError` arose, as in "goal: ...".
pub fn within(place: &str, error: PyErr) -> PyErr {
    Python::attach(|py| invalid(format!("{place}: {}", error.value(py))))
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
