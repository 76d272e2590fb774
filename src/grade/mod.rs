//! Grades for solutions and for heuristics.

mod replay;
mod submission;

pub use replay::{Grade, Verdict};
