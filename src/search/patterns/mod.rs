//! Boards of 12 to 25 cells: pattern databases, and the search that they bound. `docs/patterns.md` explains the method.

mod batch;
mod cache;
mod database;
mod directory;
mod file;
mod ida;

pub use batch::PatternSearch;
pub use cache::PatternCache;
pub use database::geometry::serves;
pub use file::PatternFile;
