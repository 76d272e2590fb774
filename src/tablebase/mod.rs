//! A set of tables, and the choice among them for each goal.

mod pairs;
mod set;

pub use pairs::{Pairs, Vectors, pair_distances};
pub use set::Tablebase;
