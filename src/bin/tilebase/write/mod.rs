//! Answers to bytes, and where the bytes go.

pub mod destination;
pub mod output;
pub mod terminal;
