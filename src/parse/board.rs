//! One board from text.

use core::str::FromStr;

use super::{cells::Cells, room::Few, spelling::Spelling};
use crate::puzzle::{Board, BoardError, MAX_CELLS, Shape, Size, tiles};

impl Board {
    /// Reads a board of a known size, in any of the spellings that [`str::parse`] takes.
    ///
    /// # Errors
    ///
    /// If the text is no board, or one of another size.
    pub fn parse(text: &str, size: Size) -> Result<Board, BoardError> {
        read(text, Some(size))
    }

    /// The goal named `standard`, `blank-first` or `snail`, in any letter case.
    pub fn named(name: &str, size: Size) -> Option<Board> {
        let goals = [Board::standard, Board::blank_first, Board::snail];
        tiles::named_goal(name).map(|index| goals[index](size))
    }
}

/// Reads packed digits or parted cells, with `0`, `x`, `b`, `_`, `.`, `*`, `-1`, `null` or `None` for the blank.
///
/// The size is 3x3 unless `/`, `;`, line ends or inner brackets mark the rows of another.
///
/// ```
/// use tilebase::Board;
///
/// let board: Board = "123406758".parse()?;
/// assert_eq!("[[1, 2, 3], [4, None, 6], [7, 5, 8]]".parse(), Ok(board));
/// assert_eq!("4 1 2/5 x 3".parse::<Board>()?.size().to_string(), "2x3");
/// # Ok::<(), tilebase::BoardError>(())
/// ```
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        read(text, None)
    }
}

/// Reads a board, of the size that it marks or else 3x3 if none is given.
fn read(text: &str, size: Option<Size>) -> Result<Board, BoardError> {
    let shape = size.map(Size::shape);
    let cells = Cells::<Few>::read(text.as_bytes(), &Spelling::default(), shape);
    let (rows, columns) = cells.fault.map_or_else(|| cells.sides(0..cells.count, shape), Err)?;
    let size = match size {
        Some(size) if (size.rows(), size.columns()) == (rows, columns) => size,
        Some(size) => return Err(BoardError::Shape { shape: size.shape(), found: Shape::new(rows, columns)? }),
        None => Size::new(rows, columns)?,
    };
    let mut tiles = [0; MAX_CELLS];
    tiles.iter_mut().zip(cells.tiles()).for_each(|(slot, tile)| *slot = tile as u8);
    Board::new(size, &tiles[..size.cells()])
}
