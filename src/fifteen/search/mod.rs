//! IDA*, bounded by pattern tables. From the bottom up: node, guide, course, expand, worker and batch.

pub mod batch;
mod course;
mod crew;
mod expand;
pub mod guide;
pub mod job;
mod leads;
pub mod node;
pub mod shelf;
mod visited;
mod worker;
