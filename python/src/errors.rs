//! The library's errors as Python's exceptions.

use std::{io, path::Path};

use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyValueError},
    prelude::*,
};
use tilebase::{Bounds, Error, TableError};

pyo3::import_exception!(tilebase._errors, TooFarError);

pub fn invalid(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Says where a `ValueError` arose, as in "goal: ...".
pub fn within(place: &str, error: PyErr) -> PyErr {
    Python::attach(|py| invalid(format!("{place}: {}", error.value(py))))
}

/// The error of a call that goes through every board.
pub fn whole_table_error(call: &str, error: Error) -> PyErr {
    match error {
        Error::NoFullTable { .. } => {
            invalid(format!("{call} goes through every solvable board, and {error}; draw some with sample"))
        }
        error => engine_error(error),
    }
}

/// An `OSError` as `open` would raise it. Python picks the subclass from the number, which on Windows is the last.
pub fn file_error(error: io::Error, path: &Path) -> PyErr {
    let Some(code) = error.raw_os_error() else { return error.into() };
    let reason = error.to_string().replace(&format!(" (os error {code})"), "");
    PyOSError::new_err((code, reason, path.as_os_str().to_owned(), code))
}

pub fn table_error(error: TableError) -> PyErr {
    match error {
        TableError::Io(error) => error.into(),
        TableError::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        error => invalid(error),
    }
}

/// The error of a question about one board.
pub fn engine_error(error: Error) -> PyErr {
    match error {
        Error::Table(error) => table_error(error),
        Error::BadBoard { index, is_goal, cause } => {
            invalid(format!("row {index}: {}{cause}", if is_goal { "goal: " } else { "" }))
        }
        Error::TooFar { bounds, .. } => {
            TooFarError::new_err((too_far(&error, bounds), bounds.lower, bounds.upper, None::<usize>))
        }
        Error::Rules(_) => invalid(format!("alike: {error}")),
        Error::TooManyArrangements { .. } | Error::OutOfMemory | Error::TooManyNodes { .. } => {
            PyMemoryError::new_err(error.to_string())
        }
        Error::NoTable { .. } => invalid(format!("{error}; use tilebase.Table")),
        error => invalid(error),
    }
}

fn too_far(error: &Error, bounds: Bounds) -> String {
    let advice =
        if bounds.distance().is_none() { "; effort=0 to 9 or time_limit= gives a short path and bounds" } else { "" };
    format!("{error}{advice}")
}

pub fn batch_error(error: Error) -> PyErr {
    match error {
        Error::TooFar { index, bounds } => TooFarError::new_err((
            format!("row {index}: {}", too_far(&error, bounds)),
            bounds.lower,
            bounds.upper,
            index,
        )),
        error => engine_error(error),
    }
}
