//! Holds a heuristic's estimates against the exact distances.

mod estimate;
mod findings;
mod sample;
mod whole;

pub use estimate::AuditError;
pub use findings::{Audit, Inconsistency, Overestimate};
pub use sample::SampleAuditor;
pub use whole::Auditor;
