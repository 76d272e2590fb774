//! Short paths for boards of any size, by a beam search with a fitted cost. `docs/short-solutions.md` explains the
//! method.
//!
//! All arithmetic is on integers, and nothing depends on the threads or the width of `usize`, so a board, a goal and an
//! effort give one path everywhere.

mod batch;
mod carry;
mod conflicts;
mod cost;
mod crew;
mod field;
mod growth;
mod ladder;
mod layout;
mod level;
mod lure;
mod mend;
mod plan;
mod point;
mod position;
mod rank;
mod roam;
mod room;
mod search;
mod select;
mod settle;
mod splice;
mod sweep;
mod terms;
pub mod training;
mod tries;
mod vector;
mod weights;
mod window;

pub use crew::Crew;
pub use ladder::{Ladder, bytes, width};
pub use weights::Weights;
