use crate::{
    puzzle::{Board, BoardError, GridError, Shape, Size, solvable_boards, table_space},
    table::TableError,
};

/// Why a question has no answer. An unsolvable board is an answer, and an error only for a hint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Error {
    /// The goal needs a [`Table`](crate::Table): it has 12 cells or, without the `std` feature, is not 3x3.
    /// Or it is 4x4, and needs a `Searcher`.
    #[error("there is no built-in table for {size}{}", if size.has_ranks() { "" } else { "; use a Searcher" })]
    NoTable { size: Size },
    /// No turn or mirroring puts the goal's blank on that of the table's goal.
    #[error("the table for {table_goal:#} does not serve the goal {goal:#}")]
    GoalNotServed { goal: Board, table_goal: Board },
    /// A `Searcher` was given a goal of another size than 4x4.
    #[error("a Searcher is only for 4x4, but the goal is {size}; use a Solver")]
    NotFifteen { size: Size },
    /// The board and the goal differ in size.
    #[error("the board is {found}, but the goal is {expected}")]
    WrongSize { expected: Size, found: Size },
    /// The cells of a batch don't match its room for answers.
    #[error("expected {expected} cells for the answers asked for, found {found}")]
    BatchLength { expected: usize, found: usize },
    /// This board of a batch, counted from 0, is the first invalid one. Those before it are answered.
    #[error("board {index}: {cause}")]
    BadBoard { index: usize, cause: BoardError },
    /// This start or goal of a batch, counted from 0, is the first invalid one. Those before it may be answered.
    #[error("board {index}: {}{cause}", if *is_goal { "goal: " } else { "" })]
    BadGrid { index: usize, is_goal: bool, cause: GridError },
    /// The board and the goal differ in shape.
    #[error("the board is {found}, but the goal is {expected}")]
    WrongShape { expected: Shape, found: Shape },
    /// No solvable board is at such a distance.
    #[error("no board is at that distance: distances run from 0 to {largest}")]
    NoSuchDistance { largest: u8 },
    /// 4x4 boards at such a distance are too rare to draw.
    #[error("4x4 boards are too rare to draw beyond distance {largest}")]
    TooRare { largest: u8 },
    /// Boards of this shape are drawn by their distance only up to this one.
    #[error("{shape} boards can be drawn at distances from 0 to {largest}; a shuffle or a walk goes further")]
    TooFarToDraw { shape: Shape, largest: u32 },
    /// A sample was to have more different boards than there are.
    #[error("can't give {count} unique boards: only {population} qualify")]
    TooFew { count: u64, population: u64 },
    /// The search of this board of a batch, counted from 0, ran out of nodes. The bounds are what it had proven; they
    /// meet if the distance is known but not all the optimal paths.
    #[cfg(feature = "std")]
    #[error("{}", too_far(*bounds))]
    TooFar { index: usize, bounds: crate::grid::Bounds },
    /// A hint was asked for a board that can't reach its goal.
    #[error("the board is unsolvable: no moves take it to the goal")]
    Unsolvable,
    /// The shape has over 12 cells.
    #[error("{shape} has {} solvable boards, whose table would take {}", solvable_boards(shape.cells()), table_space(shape.cells()))]
    NoFullTable { shape: Shape },
    /// There is no table file for this shape.
    #[error("{shape} has no table file: those are for up to 25 cells")]
    NoTableFile { shape: Shape },
    /// The system refused the memory for a sample without repeats.
    #[error("not enough memory to keep so many boards from repeating")]
    OutOfMemory,
    /// A caller's watcher or receiver stopped the call.
    #[error("stopped before the end")]
    Stopped,
    /// The table is not sound.
    #[error(transparent)]
    Table(#[from] TableError),
}

#[cfg(feature = "std")]
fn too_far(bounds: crate::grid::Bounds) -> String {
    match bounds.distance() {
        Some(distance) => {
            format!("the distance is {distance}, but the board is too far to search for every optimal path")
        }
        None => format!("the board is too far for an exact answer: it takes at least {} moves", bounds.lower),
    }
}
