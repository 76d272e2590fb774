//! The 15-puzzle: pattern tables, and the search that they bound. `docs/fifteen.md` explains the method.

mod any_table;
mod cache;
mod check;
mod file;
mod pattern;
mod progress;
mod sample;
mod search;
mod searcher;
mod solutions;

pub use any_table::AnyTable;
pub(crate) use cache::PatternCache;
pub use file::PatternTable;
pub use progress::Progress;
pub use sample::SearchSampler;
pub use search::question::Detail;
pub(crate) use search::{
    batch::PatternSearch,
    question::{Outcome, Question},
};
pub use searcher::{Answer, Searcher};
pub use solutions::SearchSolutions;
