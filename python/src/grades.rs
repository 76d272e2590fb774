//! Grades as plain values, from which the Python half makes its classes.

use pyo3::prelude::*;
use tilebase::Notation;

use crate::errors::invalid;

const NOTATIONS: [(&str, Notation); 3] =
    [("blank", Notation::Blank), ("tile", Notation::Tile), ("numbers", Notation::Numbers)];

/// The verdict, length, distance, mistake, hint and summary.
pub type Grade = (String, Option<usize>, i16, Option<usize>, Option<&'static str>, String);

pub fn notation(moves: &str) -> PyResult<Notation> {
    let found = NOTATIONS.iter().find(|(name, _)| *name == moves);
    found.map(|&(_, notation)| notation).ok_or_else(|| invalid("moves is blank, tile or numbers"))
}

pub fn grade(grade: &tilebase::Grade) -> Grade {
    let hint = NOTATIONS.iter().find(|(_, notation)| Some(*notation) == grade.hint).map(|(name, _)| *name);
    (
        grade.verdict.to_string(),
        grade.length,
        grade.distance.map_or(-1, i16::from),
        grade.mistake,
        hint,
        grade.to_string(),
    )
}
