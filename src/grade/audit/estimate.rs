//! Which estimates an audit takes.

use crate::{error::Error, puzzle::Board};

/// An excess up to this is taken for rounding. It covers sums in single precision, and is far below a move.
pub const TOLERANCE: f64 = 1e-5;

/// Why an estimate can't be audited. `B` is the type of the auditor's boards.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum AuditError<B = Board> {
    /// The goal of an [`Auditor`](crate::Auditor) has more than 10 cells.
    #[error("an audit takes boards of up to 10 cells, not {cells}: it needs the distance of every board")]
    TooLarge { cells: usize },
    /// The estimate of a solvable board is NaN or infinite.
    #[error("the estimate for {board:#} is {estimate}, not a finite number")]
    NotFinite { board: B, estimate: f64 },
    /// A board came again with another estimate. A heuristic has one for each board.
    #[error("{board:#} has two estimates, {first} and {second}")]
    Conflict { board: B, first: f64, second: f64 },
    /// The board is not of the goal's size.
    #[error(transparent)]
    Solver(#[from] Error),
}

/// The estimate to keep for a board, which may have had a `first` one.
pub fn settle<B: Clone>(board: &B, first: Option<f64>, estimate: f64) -> Result<f64, AuditError<B>> {
    match first {
        _ if !estimate.is_finite() => Err(AuditError::NotFinite { board: board.clone(), estimate }),
        Some(first) if (first - estimate).abs() > TOLERANCE => {
            Err(AuditError::Conflict { board: board.clone(), first, second: estimate })
        }
        _ => Ok(first.unwrap_or(estimate)),
    }
}
