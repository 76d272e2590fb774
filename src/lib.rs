//! Exact distances and optimal solutions for sliding puzzles from 2x2 to 100x100, with any goal.
//!
//! An [`Engine`] takes a [`Grid`] of any [`Shape`], and picks the method: a lookup for up to 10 cells, and else a search.
//! It needs no set-up, and an answer is exact unless you give a limit.
//!
//! ```
//! use tilebase::{Draw, Engine, Grid, Limit, Move, Rubric, Verdict};
//!
//! let engine = Engine::default();
//! let board: Grid = "1 2 3/4 0 6/7 5 8".parse()?;
//! let goal = Grid::standard(board.shape());
//! assert_eq!(engine.distance(&board, &goal)?, Some(2));
//! assert_eq!(engine.solve(&board, &goal)?, Some(vec![Move::Down, Move::Right]));
//! assert_eq!(engine.check(&board, &goal, "down, right", &Rubric::default())?.verdict, Verdict::Optimal);
//!
//! // Half of all boards can't reach the goal. That is an answer, not an error.
//! assert_eq!(engine.distance(&"213456780".parse()?, &goal)?, None);
//!
//! // A shuffled 7x7 is too far for an exact answer, but has a short path and a proven bound.
//! let goal = Grid::standard("7x7".parse()?);
//! let far = engine.sample(&goal, Draw::Solvable, 1)?.next().expect("it never ends")?;
//! let (path, bounds) = engine.solve_within(&far, &goal, Limit::effort(1))?.expect("it is solvable");
//! assert!(bounds.lower as usize <= path.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine::answer`] takes a batch of [`Boards`] and an [`Ask`]. A [`TableFile`] makes 12 to 25 cells faster.
//!
//! Below the engine is a core that needs neither `std` nor an allocator: a [`Solver`] looks up a [`Board`], whose [`Size`]
//! has up to 12 cells, in the built-in 3x3 tables or in a [`Table`] that is compiled in.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The `no_std` core |
//! | `std` | The engine, table files, grading, audits, sampling and statistics |
//! | `replies` | Finding the solution to grade in a reply with prose around it |
//! | `read` | A `Reader` for files of boards: text, CSV and JSON |
//! | `cli` (default) | The `tilebase` binary |

#![cfg_attr(not(feature = "std"), no_std)]

// `docs/architecture.md` gives the order of these layers.
mod base;
#[cfg(feature = "std")]
mod batch;
#[cfg(feature = "std")]
mod engine;
mod error;
mod format;
#[cfg(feature = "std")]
mod grade;
mod parse;
mod puzzle;
#[cfg(feature = "read")]
mod read;
#[cfg(feature = "std")]
mod sample;
#[cfg(feature = "std")]
mod search;
mod table;

pub use error::{Error, TableError};
#[cfg(feature = "replies")]
pub use grade::{Extractor, ExtractorError};
pub use puzzle::{Board, BoardError, Move, Notation, Order, OrderError, Path, Shape, Size, SizeError};
#[cfg(feature = "read")]
pub use read::{Batch, Fault, ReadError, ReadOptions, Reader};
pub use table::{Solutions, Solver, Table, distance};
#[cfg(feature = "std")]
pub use {
    batch::{Boards, Tiles},
    engine::{Ask, Distances, Engine, Reply, Samples, Shortened, Stretch, TableFile},
    grade::{Audit, AuditError, Auditor, Grade, Inconsistency, Overestimate, Reading, ReadingError, Rubric, Verdict},
    grade::{Heuristic, HeuristicError, Nodes, SampleAuditor},
    puzzle::{Bounds, Grid, Labels, Metric, Rules, RulesError},
    sample::Draw,
    search::{Limit, Progress},
    table::Stats,
};

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../docs/any-size.md")]
struct AnySizePage;

/// What the project's own command, trainer, tests and benchmarks share with the library. Not part of the API: it may
/// change in any release.
#[doc(hidden)]
#[cfg(feature = "std")]
pub mod internal {
    pub use crate::search::beam::training as beam;
    #[cfg(feature = "cli")]
    pub use crate::{
        base::draft::{Draft, PIECE},
        parse::{Spelling, USUAL_SHAPE, excerpt, is_word, printable},
        puzzle::{Frame, tiles::NAMED_GOALS},
        read::driven as read,
        table::kernel::{Kernel, Layout, Pattern},
    };
}
