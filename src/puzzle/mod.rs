//! Shapes, boards, goals, moves, paths, bounds, ranks and symmetry. Shared with `build.rs`, so it depends on nothing.

mod board;
#[cfg(feature = "std")]
mod bounds;
mod error;
#[cfg(feature = "std")]
mod fingerprint;
mod frame;
#[cfg(feature = "std")]
mod goal;
#[cfg(feature = "std")]
mod grid;
#[cfg(feature = "std")]
mod metric;
mod moves;
pub mod path;
pub mod rank;
#[cfg(feature = "std")]
pub mod rules;
mod shape;
mod size;
#[cfg(feature = "std")]
mod terms;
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
pub use {
    bounds::Bounds,
    fingerprint::Fingerprint,
    grid::Grid,
    metric::{Metric, Slide},
    rules::{Labels, Rules, RulesError},
};

/// The table entry of a board that can't reach the goal.
pub const UNSOLVABLE: u8 = 0xFF;
