use core::fmt;

use crate::puzzle::{Board, Shape};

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
    /// The checksums hold, but this byte of a pattern table is not what generating it gives.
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
        _ => "and this release reads only versions 1 to 3; a newer tilebase may read it",
    }
}
