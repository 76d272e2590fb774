use core::fmt;

use super::size::{Size, SizeError};

/// Why cells or text make no [`Board`](crate::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields' names say it all")]
pub enum BoardError {
    /// There are too few or too many cells.
    CellCount { size: Size, found: usize },
    /// A number is too large to be a tile.
    OutOfRange { size: Size, tile: u64 },
    /// The tiles count from 1 and fill every cell.
    NoBlank { size: Size },
    /// A tile, or the blank (0), is there more than once.
    Repeated { tile: u8, missing: u8 },
    /// The text has a character that is no digit, blank or separator.
    Symbol { found: char },
    /// The text has two separators with no cell between them.
    EmptyCell,
    /// The text is the digits 1 to 8 for 3x3, as a spreadsheet leaves of a board that starts with 0.
    EightDigits,
    /// The text marks the rows of another size.
    Shape { size: Size, found: Size },
    /// The text is a board of a size that is not offered.
    Size(SizeError),
}

impl BoardError {
    /// What is wrong with cells that are no board.
    #[cold]
    pub(crate) fn diagnose(size: Size, cells: &[u8]) -> BoardError {
        let count = size.cells() as u8;
        if cells.len() != size.cells() {
            return BoardError::CellCount { size, found: cells.len() };
        }
        if (1..=count).all(|tile| cells.contains(&tile)) {
            return BoardError::NoBlank { size };
        }
        if let Some(&tile) = cells.iter().find(|&&tile| tile >= count) {
            return BoardError::OutOfRange { size, tile: tile.into() };
        }
        let repeated = (0..cells.len()).find(|&at| cells[..at].contains(&cells[at])).unwrap_or_default();
        let missing = (0..count).find(|tile| !cells.contains(tile)).unwrap_or_default();
        BoardError::Repeated { tile: cells[repeated], missing }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            BoardError::CellCount { size, found } => {
                write!(f, "expected the {} cells of a {size} board, found {found}", size.cells())
            }
            BoardError::OutOfRange { size, tile } => {
                write!(f, "tile {tile} is out of range: {size} has tiles 1 to {} and a blank", size.cells() - 1)
            }
            BoardError::NoBlank { size } => write!(f, "the tiles run from 1 to {} and there is no blank", size.cells()),
            BoardError::Repeated { tile: 0, missing } => write!(f, "the blank appears twice and {missing} is missing"),
            BoardError::Repeated { tile, missing: 0 } => {
                write!(f, "tile {tile} appears twice and the blank is missing")
            }
            BoardError::Repeated { tile, missing } => write!(f, "tile {tile} appears twice and {missing} is missing"),
            BoardError::Symbol { found } => write!(f, "unexpected {found:?} where a tile or the blank should be"),
            BoardError::EmptyCell => f.write_str("a cell is empty; write the blank as 0"),
            BoardError::EightDigits => {
                f.write_str("found only the digits 1 to 8: a leading 0 was dropped, or the blank is missing")
            }
            BoardError::Shape { size, found } => write!(f, "expected a {size} board, found {found}"),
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
