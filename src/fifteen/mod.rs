//! The 15-puzzle: pattern tables, and the search that they bound. `docs/fifteen.md` explains the method.

mod any_table;
mod check;
mod file;
mod pattern;
mod progress;
mod sample;
mod search;
mod searcher;
mod solutions;

pub use any_table::AnyTable;
pub use file::PatternTable;
pub use progress::Progress;
pub use sample::SearchSampler;
pub use search::job::{Answer, Detail};
pub use searcher::Searcher;
pub use solutions::SearchSolutions;
