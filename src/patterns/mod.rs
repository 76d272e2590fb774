//! Boards of 12 to 25 cells: pattern databases, and the search that they bound. `docs/patterns.md` explains the method.

mod cache;
mod database;
mod directory;
mod file;
mod progress;
mod search;

pub(crate) use cache::PatternCache;
pub(crate) use file::PatternFile;
pub use progress::Progress;
pub(crate) use search::{
    batch::PatternSearch,
    question::{Detail, Outcome, Question},
};
