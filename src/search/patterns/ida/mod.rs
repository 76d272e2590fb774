//! IDA*, bounded by pattern databases. From the bottom up: node, problem, catalogue, heuristic, expand, choice, worker
//! and deepening.

pub mod catalogue;
mod choice;
pub mod deepening;
mod expand;
mod finds;
mod heuristic;
mod leads;
pub mod node;
mod notes;
pub mod pool;
mod problem;
pub mod side;
#[cfg(test)]
mod tests;
mod transpositions;
pub mod worker;
