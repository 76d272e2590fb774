//! The search as the types that are for 4x4 alone offer it, on [`Board`](crate::Board)s.

mod any_table;
mod check;
mod sample;
mod searcher;
mod solutions;
mod table;

pub use any_table::AnyTable;
pub use sample::SearchSampler;
pub use searcher::{Answer, Searcher};
pub use solutions::SearchSolutions;
pub use table::PatternTable;
