//! Grades and audits as plain values, from which the Python half makes its classes.

use pyo3::{prelude::*, types::PyList};
use tilebase::{Auditor, Board, Bounds, Error, Extractor, Grade, Grid, Reading, Rubric};

use crate::{
    errors::{invalid, whole_table_error, within},
    limits::{Limits, limit},
};

/// The verdict, length, distance, mistake, hint, summary, remaining distance, reading, steps, and the bounds of both
/// distances.
pub type GradeFields = (
    &'static str,
    Option<usize>,
    Option<i64>,
    Option<usize>,
    Option<&'static str>,
    String,
    Option<i64>,
    Option<&'static str>,
    Option<Vec<Option<i64>>>,
    [[Option<u32>; 2]; 2],
);

/// The reading, whether to find the steps, whether the text is a reply, the pattern that finds its answer, and the
/// limits.
pub type Options = (String, bool, bool, Option<String>, Limits);

pub fn rubric((moves, steps, is_reply, pattern, limits): Options) -> PyResult<Rubric> {
    let mut rubric = Rubric::from(moves.parse::<Reading>().map_err(invalid)?).with_limit(limit(limits));
    let pattern = pattern.as_deref().map(Extractor::with_pattern).transpose().map_err(invalid)?;
    rubric.steps = steps;
    rubric.reply = pattern.or_else(|| is_reply.then(Extractor::default));
    Ok(rubric)
}

pub fn grade(grade: &Grade, rubric: &Rubric) -> GradeFields {
    (
        grade.verdict.name(),
        grade.length,
        known(grade.distance),
        grade.mistake,
        grade.works_as.map(Reading::name),
        grade.to_string(),
        known(grade.remaining),
        grade.read_as.map(Reading::name),
        grade.length.filter(|_| rubric.steps).map(|_| grade.steps.iter().copied().map(known).collect()),
        [grade.distance, grade.remaining].map(|it| it.map_or([None; 2], |it| [Some(it.lower), it.upper])),
    )
}

/// The distance if it is known, and -1 for an unsolvable board.
fn known(bounds: Option<Bounds>) -> Option<i64> {
    bounds.map_or(Some(-1), |bounds| bounds.distance().map(i64::from))
}

/// It becomes a dict.
#[derive(IntoPyObject)]
pub struct Audit {
    admissible: bool,
    consistent: bool,
    boards: u64,
    overestimates: u64,
    inconsistencies: u64,
    overestimate: Option<(Vec<u16>, f64, u8)>,
    inconsistency: Option<(Vec<u16>, f64, Vec<u16>, f64)>,
    mean_estimate: f64,
    mean_distance: f64,
    _summary: String,
}

/// Widened, since a `Vec<u8>` would become `bytes` and not a list.
fn cells(board: Board) -> Vec<u16> {
    board.cells().iter().copied().map(u16::from).collect()
}

pub fn audit(function: &Bound<'_, PyAny>, goal: &Grid) -> PyResult<Audit> {
    let shape = goal.shape();
    let goal = Board::try_from(goal).map_err(|_| whole_table_error("audit", Error::NoFullTable { shape }))?;
    let mut auditor = Auditor::new(&goal).map_err(invalid)?;
    for board in auditor.boards() {
        let estimate = function.call1((PyList::new(function.py(), board.cells())?,))?;
        let estimate = estimate.extract().map_err(|error| within(&format!("the estimate for {board:#}"), error))?;
        auditor.add(&board, estimate).map_err(invalid)?;
    }
    let audit = function.py().detach(|| auditor.report());
    Ok(Audit {
        admissible: audit.is_admissible(),
        consistent: audit.is_consistent(),
        boards: audit.boards,
        overestimates: audit.overestimates,
        inconsistencies: audit.inconsistencies,
        overestimate: audit.overestimate.map(|found| (cells(found.board), found.estimate, found.distance)),
        inconsistency: audit
            .inconsistency
            .map(|found| (cells(found.board), found.estimate, cells(found.neighbour), found.neighbour_estimate)),
        mean_estimate: audit.mean_estimate,
        mean_distance: audit.mean_distance,
        _summary: audit.to_string(),
    })
}
