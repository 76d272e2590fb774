//! Exact distances and optimal solutions for sliding puzzles, by looking them up.
//!
//! One breadth-first search from the goal gives the distance of every board. The tables for the 8-puzzle are compiled
//! in and serve any goal, so there is nothing to set up:
//!
//! ```
//! use tilebase::{Board, Solver};
//!
//! let board: Board = "8 6 7/2 5 4/3 0 1".parse()?;
//! let solver = Solver::new(&Board::standard(board.size()))?;
//! assert_eq!(solver.distance(&board)?, Some(31));
//! assert_eq!(solver.solve(&board)?.map(|path| path.len()), Some(31));
//!
//! // Half of all boards can't reach the goal. That is an answer, not an error.
//! assert_eq!(solver.distance(&"213456780".parse()?)?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Engine`] takes a [`Grid`] of any [`Shape`], up to 100x100, and picks the method. Below it:
//!
//! - A [`Board`] is valid by construction, needs no allocator, and has a [`Size`] of up to 12 cells.
//! - A [`Solver`] answers for one goal: one board, a [batch](Solver::distances), or [paths](Solver::solutions).
//! - A [`Table`] is a table file: generate and save one for 12 cells or for other tools, then map, read or borrow it.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | `no_std`, with no allocator: 3x3 distances and paths, and [`Table::from_bytes`] for any size |
//! | `std` | The engine, generating, files, the proof, other sizes, counting, grading, audits, sampling and statistics |
//! | `replies` | Finding the solution to grade in a reply with prose around it |
//! | `cli` (default) | The `tilebase` binary |

#![cfg_attr(not(feature = "std"), no_std)]

#[cfg(feature = "std")]
mod beam;
mod cpu;
#[cfg(feature = "std")]
mod engine;
#[cfg(feature = "std")]
mod generate;
#[cfg(feature = "std")]
mod grade;
#[cfg(feature = "std")]
mod grid;
mod kernel;
#[cfg(feature = "std")]
mod near;
#[cfg(feature = "std")]
mod parallel;
#[cfg(feature = "std")]
mod patterns;
mod puzzle;
#[cfg(feature = "std")]
mod random;
#[cfg(feature = "std")]
mod sample;
mod solve;
mod table;
mod text;

pub use puzzle::{Board, BoardError, Move, Shape, Size, SizeError};
pub use solve::{Error, Notation, Order, OrderError, Path, Solutions, Solver, distance};
pub use table::{Table, TableError};
#[cfg(feature = "std")]
pub use {engine::*, grade::*, grid::*, patterns::*, sample::Draw, solve::Stats};

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../docs/any-size.md")]
struct AnySizePage;

/// What the project's own front ends, tests and benchmarks share with the library. Not part of the API: it may change
/// in any release.
#[doc(hidden)]
#[cfg(feature = "std")]
pub mod internal {
    pub use crate::{
        beam::training as beam,
        text::{USUAL_SHAPE, square_side},
    };
    #[cfg(feature = "cli")]
    pub use crate::{
        cpu::widest,
        kernel::{Kernel, Layout, Pattern},
        puzzle::{Frame, tiles::NAMED_GOALS},
        table::draft::{Draft, PIECE},
        text::{Cells, Class, MAX_DEPTH, Spelling, chars, class, excerpt, is_rule, is_word, printable},
    };
}
