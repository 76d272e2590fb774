//! Grades for solutions and for heuristics.

mod assess;
mod attempt;
mod audit;
mod reading;
mod replay;
#[cfg(feature = "replies")]
mod reply;
mod rubric;
mod verdict;
mod written;

pub(crate) use assess::{Role, assess};
pub use audit::{Audit, AuditError, Auditor, Inconsistency, Overestimate};
pub use reading::{Reading, ReadingError};
#[cfg(feature = "replies")]
pub use reply::{Extractor, ExtractorError};
pub use rubric::Rubric;
pub use verdict::{Grade, Verdict};
