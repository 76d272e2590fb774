//! Grades for solutions, for heuristics and for counts of nodes.

mod assess;
mod attempt;
mod audit;
mod nodes;
mod reading;
mod replay;
#[cfg(feature = "replies")]
mod reply;
mod rubric;
mod verdict;
mod written;

pub(crate) use assess::{Role, assess};
pub use audit::{Audit, AuditError, Auditor, Inconsistency, Overestimate, SampleAuditor};
pub(crate) use nodes::Counter;
pub use nodes::{Heuristic, HeuristicError, Nodes};
pub use reading::{Reading, ReadingError};
#[cfg(feature = "replies")]
pub use reply::{Extractor, ExtractorError};
pub use rubric::Rubric;
pub use verdict::{Grade, Verdict};
