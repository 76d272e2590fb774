use core::fmt;

use super::{
    shape::Shape,
    size::{Size, SizeError},
    tiles,
};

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

/// Why tiles or text make no board of any size. Each cause is that of the same name in [`BoardError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`BoardError` describes them")]
pub enum GridError {
    CellCount { shape: Shape, found: usize },
    OutOfRange { shape: Shape, tile: u64 },
    NoBlank { shape: Shape },
    Repeated { tile: u16, missing: u16 },
    Symbol { found: char },
    EmptyCell,
    EightDigits,
    Shape { shape: Shape, found: Shape },
    Size(SizeError),
}

impl GridError {
    /// What is wrong with tiles that are no board.
    #[cold]
    pub(crate) fn diagnose<T: Copy + Into<u16>>(shape: Shape, tiles: &[T]) -> GridError {
        let count = shape.cells() as u16;
        let all = || tiles.iter().map(|&tile| tile.into());
        if tiles.len() != shape.cells() {
            return GridError::CellCount { shape, found: tiles.len() };
        }
        if all().all(|tile| (1..=count).contains(&tile)) && tiles::first_repeat(all().map(|tile| tile - 1)).is_none() {
            return GridError::NoBlank { shape };
        }
        if let Some(tile) = all().find(|&tile| tile >= count) {
            return GridError::OutOfRange { shape, tile: tile.into() };
        }
        let (tile, missing) = (tiles::first_repeat(all()), tiles::first_missing(all()));
        GridError::Repeated { tile: tile.unwrap_or_default(), missing }
    }

    /// The same cause for a [`Board`](crate::Board), unless that has no such size.
    pub(crate) fn narrow(self) -> Result<BoardError, SizeError> {
        Ok(match self {
            GridError::CellCount { shape, found } => BoardError::CellCount { size: shape.try_into()?, found },
            GridError::OutOfRange { shape, tile } => BoardError::OutOfRange { size: shape.try_into()?, tile },
            GridError::NoBlank { shape } => BoardError::NoBlank { size: shape.try_into()? },
            GridError::Repeated { tile, missing } => BoardError::Repeated { tile: tile as u8, missing: missing as u8 },
            GridError::Symbol { found } => BoardError::Symbol { found },
            GridError::EmptyCell => BoardError::EmptyCell,
            GridError::EightDigits => BoardError::EightDigits,
            GridError::Shape { shape, found } => {
                BoardError::Shape { size: shape.try_into()?, found: found.try_into()? }
            }
            GridError::Size(error) => BoardError::Size(error),
        })
    }
}

impl BoardError {
    /// What is wrong with cells that are no board.
    #[cold]
    pub(crate) fn diagnose(size: Size, cells: &[u8]) -> BoardError {
        GridError::diagnose(size.shape(), cells).narrow().unwrap_or_else(BoardError::Size)
    }
}

impl From<BoardError> for GridError {
    fn from(error: BoardError) -> GridError {
        match error {
            BoardError::CellCount { size, found } => GridError::CellCount { shape: size.shape(), found },
            BoardError::OutOfRange { size, tile } => GridError::OutOfRange { shape: size.shape(), tile },
            BoardError::NoBlank { size } => GridError::NoBlank { shape: size.shape() },
            BoardError::Repeated { tile, missing } => {
                GridError::Repeated { tile: tile.into(), missing: missing.into() }
            }
            BoardError::Symbol { found } => GridError::Symbol { found },
            BoardError::EmptyCell => GridError::EmptyCell,
            BoardError::EightDigits => GridError::EightDigits,
            BoardError::Shape { size, found } => GridError::Shape { shape: size.shape(), found: found.shape() },
            BoardError::Size(error) => GridError::Size(error),
        }
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        GridError::from(*self).fmt(f)
    }
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            GridError::CellCount { shape, found } => {
                write!(f, "expected the {} cells of a {shape} board, found {found}", shape.cells())
            }
            GridError::OutOfRange { shape, tile } => {
                write!(f, "tile {tile} is out of range: {shape} has tiles 1 to {} and a blank", shape.cells() - 1)
            }
            GridError::NoBlank { shape } => {
                write!(f, "the tiles run from 1 to {} and there is no blank", shape.cells())
            }
            GridError::Repeated { tile: 0, missing } => write!(f, "the blank appears twice and {missing} is missing"),
            GridError::Repeated { tile, missing: 0 } => {
                write!(f, "tile {tile} appears twice and the blank is missing")
            }
            GridError::Repeated { tile, missing } => write!(f, "tile {tile} appears twice and {missing} is missing"),
            GridError::Symbol { found } => write!(f, "unexpected {found:?} where a tile or the blank should be"),
            GridError::EmptyCell => f.write_str("a cell is empty; write the blank as 0"),
            GridError::EightDigits => {
                f.write_str("found only the digits 1 to 8: a leading 0 was dropped, or the blank is missing")
            }
            GridError::Shape { shape, found } => write!(f, "expected a {shape} board, found {found}"),
            GridError::Size(error) => error.fmt(f),
        }
    }
}

impl From<SizeError> for BoardError {
    fn from(error: SizeError) -> BoardError {
        BoardError::Size(error)
    }
}

impl From<SizeError> for GridError {
    fn from(error: SizeError) -> GridError {
        GridError::Size(error)
    }
}

impl core::error::Error for BoardError {}

impl core::error::Error for GridError {}
