//! IDA*, bounded by pattern databases. From the bottom up: node, heuristic, problem, expand, worker and batch.

pub mod batch;
mod expand;
pub mod heuristic;
mod leads;
pub mod node;
mod pool;
mod problem;
pub mod question;
mod transpositions;
mod worker;
