//! Grades for solutions and for heuristics.

mod audit;
mod check;
mod reading;
mod replay;
mod verdict;
mod written;

pub use audit::{Audit, AuditError, Auditor, Inconsistency, Overestimate};
pub(crate) use check::check;
pub use reading::{Reading, ReadingError};
pub use verdict::{Grade, Verdict};
