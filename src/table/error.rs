use core::fmt;

use crate::puzzle::{Board, Shape, Size};

/// Why a table can't be made, opened or trusted.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum TableError {
    /// The bytes are of some other kind.
    #[error("not a tilebase table: it does not start with TILEBASE")]
    NotATable,
    /// The format version is not that of the type that was to open it: 1 for a `Table`, and 2 for a `PatternTable`.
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
    /// A header field has a value that version 1 does not allow.
    #[error("the table's header is damaged or unsupported: its {field} is not valid for version 1")]
    Header { field: &'static str },
    /// A header field has a value that version 2 does not allow.
    #[error("the table's header is damaged or unsupported: its {field} is not valid for version 2")]
    PatternHeader { field: &'static str },
    /// A field of the header or the directory has a value that version 3 does not allow.
    #[error("the table's header is damaged or unsupported: its {field} is not valid for version 3")]
    Directory { field: &'static str },
    /// The checksums hold, but this byte of a pattern table is not what generating it gives.
    #[error("the table is not exact: byte {offset} differs from that of a newly generated table")]
    Differs { offset: usize },
    /// The bytes from `start` up to `end` fail their checksum.
    #[error("the table is damaged: bytes {start} to {end} have checksum {found:08x}, expected {expected:08x}")]
    Checksum { start: usize, end: usize, expected: u32, found: u32 },
    /// The checksums hold, but this board's distance contradicts its neighbours' or the goal's.
    #[error("the table is not exact: the distances at and around {board:#} contradict each other")]
    Inexact { board: Board },
    /// The same, for a shape that no [`Board`] has.
    #[error("the table is not exact: its {shape} distances contradict each other")]
    InexactPatterns { shape: Shape },
    /// The checksums hold, but the numbers of boards at each distance are impossible.
    #[error("the table is not exact: its distances leave a gap, or do not cover half of all boards")]
    Census,
    /// The header's largest distance is not the payload's.
    #[error("the table is not exact: its header gives the largest distance as {stated}, but it is {found}")]
    LargestDistance { stated: u8, found: u8 },
    /// A full table was asked for a 4x4 goal.
    #[error("4x4 has no full table, which would need 21 TB; use a Searcher, with or without a PatternTable")]
    NoFullTable,
    /// The system refused the memory.
    #[error("not enough memory for a {size} table{}", of_bytes(*size))]
    OutOfMemory { size: Size },
    /// The same, for the pattern databases of another shape than 4x4.
    #[error("not enough memory for the {shape} tables")]
    NoMemoryForPatterns { shape: Shape },
    /// The file can't be read.
    #[cfg(feature = "std")]
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

#[cfg(feature = "std")]
impl TableError {
    pub(crate) fn no_memory_for_patterns(shape: Shape) -> TableError {
        match Size::try_from(shape) {
            Ok(size) if !size.has_ranks() => TableError::OutOfMemory { size },
            _ => TableError::NoMemoryForPatterns { shape },
        }
    }
}

fn of_bytes(size: Size) -> impl fmt::Display {
    fmt::from_fn(move |f| if size.has_ranks() { write!(f, " of {} bytes", size.ranks()) } else { Ok(()) })
}

fn about_version(version: u32) -> &'static str {
    match version {
        1 => "which is a full table: open it as a Table",
        2 => "which holds 4x4 patterns: open it as a PatternTable",
        3 => "which holds patterns for up to 25 cells: open it as a TableFile",
        _ => "and this release reads only versions 1 to 3; a newer tilebase may read it",
    }
}
