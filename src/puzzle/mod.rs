//! Sizes, boards, moves, ranks and symmetry. Shared with `build.rs`, so it depends on nothing.

mod board;
mod error;
mod frame;
mod moves;
pub mod rank;
mod size;

pub use board::Board;
pub use error::{BoardError, SizeError};
pub use frame::Frame;
pub use moves::Move;
pub use size::Size;

/// The most cells that a board can have.
pub const MAX_CELLS: usize = 12;

/// The table entry of a board that can't reach the goal.
pub const UNSOLVABLE: u8 = 0xFF;
