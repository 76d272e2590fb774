use core::fmt;

use super::{
    shape::{Shape, SizeError},
    tiles,
};

/// Why tiles or text make no [`Board`](crate::Board), or no board of a larger size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum BoardError {
    /// There are too few or too many cells.
    CellCount { shape: Shape, found: usize },
    /// A number is too large to be a tile.
    OutOfRange { shape: Shape, tile: u64 },
    /// The tiles count from 1 and fill every cell.
    NoBlank { shape: Shape },
    /// A tile, or the blank (0), is there more than once.
    Repeated { tile: u16, missing: u16 },
    /// A goal that leaves cells open names a tile, or the blank (0), more than once.
    NamedTwice { tile: u16 },
    /// The text has a character that is no digit, blank or separator.
    Symbol { found: char },
    /// The text has two separators with no cell between them.
    EmptyCell,
    /// The text is the digits 1 to 8 for 3x3, as a spreadsheet leaves of a board that starts with 0.
    EightDigits,
    /// The text marks the rows of another size.
    Shape { shape: Shape, found: Shape },
    /// The text is a board of a size that is not offered.
    Size(SizeError),
}

impl BoardError {
    /// What is wrong with tiles that are no board.
    #[cold]
    pub(crate) fn diagnose<T: Copy + Into<u16>>(shape: Shape, tiles: &[T]) -> BoardError {
        let count = shape.cells() as u16;
        let all = || tiles.iter().map(|&tile| tile.into());
        if tiles.len() != shape.cells() {
            return BoardError::CellCount { shape, found: tiles.len() };
        }
        if all().all(|tile| (1..=count).contains(&tile)) && tiles::first_repeat(all().map(|tile| tile - 1)).is_none() {
            return BoardError::NoBlank { shape };
        }
        if let Some(tile) = all().find(|&tile| tile >= count) {
            return BoardError::OutOfRange { shape, tile: tile.into() };
        }
        let (tile, missing) = (tiles::first_repeat(all()), tiles::first_missing(all()));
        BoardError::Repeated { tile: tile.unwrap_or_default(), missing }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            BoardError::CellCount { shape, found } => {
                write!(f, "expected the {} cells of a {shape} board, found {found}", shape.cells())
            }
            BoardError::OutOfRange { shape, tile } => {
                write!(f, "tile {tile} is out of range: {shape} has tiles 1 to {} and a blank", shape.cells() - 1)
            }
            BoardError::NoBlank { shape } => {
                write!(f, "the tiles run from 1 to {} and there is no blank", shape.cells())
            }
            BoardError::Repeated { tile: 0, missing } => write!(f, "the blank appears twice and {missing} is missing"),
            BoardError::Repeated { tile, missing: 0 } => {
                write!(f, "tile {tile} appears twice and the blank is missing")
            }
            BoardError::Repeated { tile, missing } => write!(f, "tile {tile} appears twice and {missing} is missing"),
            BoardError::NamedTwice { tile: 0 } => f.write_str("the blank appears twice"),
            BoardError::NamedTwice { tile } => write!(f, "tile {tile} appears twice"),
            BoardError::Symbol { found } => write!(f, "unexpected {found:?} where a tile or the blank should be"),
            BoardError::EmptyCell => f.write_str("a cell is empty; write the blank as 0"),
            BoardError::EightDigits => {
                f.write_str("found only the digits 1 to 8: a leading 0 was dropped, or the blank is missing")
            }
            BoardError::Shape { shape, found } => write!(f, "expected a {shape} board, found {found}"),
            BoardError::Size(error) => error.fmt(f),
        }
    }
}

impl From<SizeError> for BoardError {
    fn from(error: SizeError) -> BoardError {
        BoardError::Size(error)
    }
}

impl core::error::Error for BoardError {}
