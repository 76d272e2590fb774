//! Boards of any size, alone and in batches, and what is known of them with no table and no search.

mod board;
mod boards;
mod bounds;

pub use board::Grid;
pub use boards::{Boards, Tiles};
pub use bounds::Bounds;
