//! IDA*, bounded by pattern databases. From the bottom up: node, problem, catalogue, heuristic, expand, choice, worker,
//! deepening and batch.

pub mod batch;
pub mod catalogue;
mod choice;
mod deepening;
mod expand;
mod heuristic;
mod leads;
mod node;
mod notes;
mod pool;
mod problem;
pub mod question;
mod side;
#[cfg(test)]
mod tests;
mod transpositions;
mod worker;
