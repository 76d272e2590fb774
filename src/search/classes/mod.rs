//! Exact answers for every puzzle but the plain one: in slides, with open cells, or with tiles that look alike.
//! `docs/other-puzzles.md` explains the method.

mod backend;
mod cache;
mod census;
mod crossings;
mod deep;
mod directory;
mod halves;
mod homes;
mod orders;
mod passes;
mod picture;
mod rotation;
mod sort;
mod sweep;
mod tables;
mod view;

pub use backend::ClassSearch;
pub use cache::ClassCache;
pub use census::census;
pub use crossings::lower_bound;
pub use homes::{near_home, until_met};
pub use picture::MOST_COST;
pub use tables::ClassTables;
