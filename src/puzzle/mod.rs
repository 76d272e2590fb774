//! Shapes, boards, moves, paths, bounds, ranks and symmetry. Shared with `build.rs`, so it depends on nothing.

mod board;
#[cfg(feature = "std")]
mod bounds;
mod error;
#[cfg(feature = "std")]
mod fingerprint;
mod frame;
#[cfg(feature = "std")]
mod grid;
mod moves;
pub mod path;
pub mod rank;
mod shape;
mod size;
pub mod tiles;
pub mod turn;

pub use board::Board;
pub use error::BoardError;
pub use frame::Frame;
pub use moves::Move;
pub use path::{Notation, Order, OrderError, Path};
pub use rank::MAX_CELLS;
pub use shape::{Shape, SizeError, solvable_boards, table_space};
pub use size::Size;
#[cfg(feature = "std")]
pub use {bounds::Bounds, fingerprint::Fingerprint, grid::Grid};

/// The table entry of a board that can't reach the goal.
pub const UNSOLVABLE: u8 = 0xFF;
