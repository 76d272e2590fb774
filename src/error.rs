//! Why a question has no answer, and why a table can't be trusted.

use core::fmt;

use crate::puzzle::{Board, BoardError, Shape, Size, solvable_boards, table_space};

/// Why a question has no answer. An unsolvable board is an answer, and an error only for a hint.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum Error {
    /// The goal needs a table file: it has 12 cells or, without the `std` feature, is not 3x3.
    #[error("there is no built-in table for {size}")]
    NoTable { size: Size },
    /// Tables were given, but none is for this shape with the blank in a cell symmetric to the goal's.
    #[non_exhaustive]
    #[cfg_attr(feature = "std", error("the table does not serve the {shape} goal {goal:#}"))]
    #[cfg_attr(not(feature = "std"), error("the table does not serve this {shape} goal"))]
    GoalNotServed {
        shape: Shape,
        #[cfg(feature = "std")]
        goal: crate::puzzle::Grid,
    },
    /// The cells of a batch don't match its room for answers.
    #[error("expected {expected} cells for the answers asked for, found {found}")]
    BatchLength { expected: usize, found: usize },
    /// This start or goal of a batch, counted from 0, is the first invalid one. Those before it may be answered.
    #[error("board {index}: {}{cause}", if *is_goal { "goal: " } else { "" })]
    BadBoard { index: usize, is_goal: bool, cause: BoardError },
    /// The board and the goal differ in shape.
    #[error("the board is {found}, but the goal is {expected}")]
    WrongShape { expected: Shape, found: Shape },
    /// No solvable board is at such a distance.
    #[error("no board is at that distance: distances run from 0 to {largest}")]
    NoSuchDistance { largest: u8 },
    /// A walk's range of lengths is empty.
    #[error("the walk has no length: the smaller end of its range comes first")]
    NoSuchLength,
    /// Boards of this shape are drawn by their distance only up to this one.
    #[error("{shape} boards {}", too_far_to_draw(*shape, *largest))]
    TooFarToDraw { shape: Shape, largest: u32 },
    /// A sample was to have more different boards than there are.
    #[error("can't give {count} unique boards: only {population} qualify")]
    TooFew { count: u64, population: u64 },
    /// The search of this board of a batch, counted from 0, ran out of nodes. The bounds are what it had proven; they
    /// meet if the distance is known but not all the optimal paths.
    #[cfg(feature = "std")]
    #[error("{}", too_far(*bounds))]
    TooFar { index: usize, bounds: crate::puzzle::Bounds },
    /// A hint was asked for a board that can't reach its goal.
    #[error("the board is unsolvable: no moves take it to the goal")]
    Unsolvable,
    /// This move of a path, counted from 1 and in its metric, leaves the board or names a tile that is not beside the blank.
    #[error("move {number} is illegal: it can't be made on this board")]
    IllegalMove { number: usize },
    /// A path's text can't be read as moves from here on. It is quoted, and safe to print.
    #[cfg(feature = "std")]
    #[error("can't read {rest} as moves")]
    UnreadablePath { rest: String },
    /// The shape has over 12 cells.
    #[error("{shape} has {} solvable boards, whose table would take {}", solvable_boards(shape.cells()), table_space(shape.cells()))]
    NoFullTable { shape: Shape },
    /// The goal leaves cells open or is under other rules, and the call serves only the plain puzzle.
    #[error("this works only for the plain puzzle, with no ? in the goal, no tiles alike and the metric stm")]
    NotPlain,
    /// The goal's classes have too many arrangements for one table.
    #[error("a table for this {shape} puzzle would not fit in memory: it has {}", about(*arrangements))]
    TooManyArrangements { shape: Shape, arrangements: f64 },
    /// The labels of a batch don't suit one of its goals.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Rules(#[from] crate::puzzle::RulesError),
    /// There is no table file for this shape.
    #[error("{shape} has no table file: those are for up to 25 cells")]
    NoTableFile { shape: Shape },
    /// The system or the memory limit refused the memory for an effort's beam, or for a sample without repeats.
    #[error("not enough memory for so much effort, or so many boards")]
    OutOfMemory,
    /// The system or the memory limit refused the memory to count a board's nodes, after this many.
    #[error("not enough memory to count the nodes: A* may expand {counted} or more")]
    TooManyNodes { counted: u64 },
    /// A caller's watcher or receiver stopped the call.
    #[error("stopped before the end")]
    Stopped,
    /// The table is not sound.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl Error {
    pub(crate) fn not_served(goal: Board) -> Error {
        Error::GoalNotServed {
            shape: goal.size().shape(),
            #[cfg(feature = "std")]
            goal: goal.into(),
        }
    }
}

fn about(arrangements: f64) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        write!(f, "{} {:.1e} arrangements", if arrangements > 1e99 { "over" } else { "about" }, arrangements.min(1e99))
    })
}

fn too_far_to_draw(shape: Shape, largest: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| match shape {
        Shape::FIFTEEN_PUZZLE => write!(f, "are too rare to draw beyond distance {largest}"),
        _ => write!(f, "can be drawn at distances from 0 to {largest}; a shuffle or a walk goes further"),
    })
}

#[cfg(feature = "std")]
fn too_far(bounds: crate::puzzle::Bounds) -> String {
    match bounds.distance() {
        Some(distance) => {
            format!("the distance is {distance}, but the board is too far to search for every optimal path")
        }
        None => format!("the board is too far for an exact answer: it takes at least {} moves", bounds.lower),
    }
}

/// Why a table can't be made, opened or trusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum TableError {
    /// The bytes are of some other kind.
    #[error("not a tilebase table: it does not start with TILEBASE")]
    NotATable,
    /// The format version is later than this release, or is not 1 for a [`Table`](crate::Table).
    #[error("the table has format version {found}, {}", about_version(*found))]
    Version { found: u32 },
    /// The bytes end too soon.
    #[error("the table is truncated: expected {expected} bytes, found {found}")]
    Truncated { expected: usize, found: usize },
    /// The bytes go on after the table's end.
    #[error("the table is damaged: it goes on past its {expected} bytes")]
    TooLong { expected: usize },
    /// Something wrote to a mapped file. The table answers nothing more, but the file can be opened again.
    #[error("the table's file was changed while in use; replace a table with mv, not cp")]
    Changed,
    /// A field of the header, or of the directory of patterns, has a value that the format version does not allow.
    #[error("the table's header is damaged or unsupported: its {field} is not valid for version {version}")]
    Header { version: u32, field: &'static str },
    /// The checksums hold, but this byte of a table of version 2 or later is not what generating it gives.
    #[error("the table is not exact: byte {offset} differs from that of a newly generated table")]
    Differs { offset: usize },
    /// The bytes from `start` up to `end` fail their checksum.
    #[error("the table is damaged: bytes {start} to {end} have checksum {found:08x}, expected {expected:08x}")]
    Checksum { start: usize, end: usize, expected: u32, found: u32 },
    /// The checksums hold, but distances contradict each other. In a full table, they are those around `board`.
    #[error("the table is not exact: {} contradict each other", which_distances(*shape, *board))]
    Inexact { shape: Shape, board: Option<Board> },
    /// The checksums hold, but the numbers of boards at each distance are impossible.
    #[error("the table is not exact: its distances leave a gap, or do not cover half of all boards")]
    Census,
    /// The header's largest distance is not the payload's.
    #[error("the table is not exact: its header gives the largest distance as {stated}, but it is {found}")]
    LargestDistance { stated: u8, found: u8 },
    /// The system or the memory limit refused the memory.
    #[error("not enough memory for a {shape} table")]
    OutOfMemory { shape: Shape },
    /// The file can't be read.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl TableError {
    pub(crate) fn inexact(board: Board) -> TableError {
        TableError::Inexact { shape: board.size().shape(), board: Some(board) }
    }
}

fn which_distances(shape: Shape, board: Option<Board>) -> impl fmt::Display {
    fmt::from_fn(move |f| match board {
        Some(board) => write!(f, "the distances at and around {board:#}"),
        None => write!(f, "its {shape} distances"),
    })
}

fn about_version(version: u32) -> &'static str {
    match version {
        2 | 3 => "which holds patterns for up to 25 cells: open it as a TableFile",
        4 => "which holds another puzzle than the plain one: open it as a TableFile",
        _ => "and this release reads only versions 1 to 4; a newer tilebase may read it",
    }
}
