//! Answers to bytes, and where the bytes go.

pub mod bounds;
pub mod boxes;
pub mod destination;
pub mod distances;
pub mod moves;
pub mod output;
pub mod printer;
pub mod report;
pub mod search_line;
pub mod sheet;
pub mod terminal;
