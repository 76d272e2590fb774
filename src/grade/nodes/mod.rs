//! How many nodes A* can expand, which is what a student's count is held against.

mod count;
mod heuristic;

pub use count::{Counter, Nodes};
pub use heuristic::{Heuristic, HeuristicError};
