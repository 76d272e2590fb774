//! One board of any size from text.

use std::{ops::Range, str::FromStr};

use super::{cells, room::Piece, spelling::Spelling};
use crate::puzzle::{BoardError, Grid, Shape};

/// The cells of a text of any size.
pub type Cells = cells::Cells<Vec<Piece>>;

impl Grid {
    /// Reads a board of a known shape, in any of the spellings that [`str::parse`] takes.
    ///
    /// # Errors
    ///
    /// If the text is no board, or one of another shape.
    pub fn parse(text: &str, shape: Shape) -> Result<Grid, BoardError> {
        read(text, Some(shape), None)
    }

    /// Reads a goal, in which `?` [leaves a cell open](Grid::partial). With no shape, it must show its own.
    ///
    /// # Errors
    ///
    /// If the text is no goal, or one of another shape.
    pub fn parse_goal(text: &str, shape: Option<Shape>) -> Result<Grid, BoardError> {
        read(text, shape, Some(Grid::ANY))
    }
}

/// Reads all the spellings that a [`Board`](crate::Board) does, at any size, and 4x4 as 16 hexadecimal digits.
///
/// The shape is the one whose rows `/`, `;`, `|`, quotes, line ends or inner brackets mark. With no marks it is
/// square, and at least 3x3.
///
/// ```
/// use tilebase::Grid;
///
/// let board: Grid = "1 2 3 4 5 6 7/8 9 10 11 12 x 13".parse()?;
/// assert_eq!(board.shape().to_string(), "2x7");
/// assert_eq!(Grid::parse("1 2 3 4 5 6 7 8 9 10 11 12 0 13", board.shape()), Ok(board));
/// # Ok::<(), tilebase::BoardError>(())
/// ```
impl FromStr for Grid {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Grid, BoardError> {
        read(text, None, None)
    }
}

fn read(text: &str, shape: Option<Shape>, any: Option<u16>) -> Result<Grid, BoardError> {
    let cells = Cells::read(text.as_bytes(), &Spelling { any, ..Spelling::default() }, shape);
    cells.grid(0..cells.count, shape)
}

impl Cells {
    /// The shape that these cells show, be they valid or not. It must be `shape`, if that is given.
    pub fn shape(&self, cells: Range<usize>, shape: Option<Shape>) -> Result<Shape, BoardError> {
        let (rows, columns) = self.sides(cells, shape)?;
        match (shape, Shape::new(rows, columns)?) {
            (Some(shape), found) if shape != found => Err(BoardError::Shape { shape, found }),
            (_, found) => Ok(found),
        }
    }

    /// The number of cells between each row mark and the next. Rows of one long word are taken for packed ones.
    #[cfg(feature = "read")]
    pub fn row_lengths(&self) -> Vec<usize> {
        let rows = self.kept.chunk_by(|_, next| !next.is_marked);
        let are_words = rows.clone().count() == self.count && self.kept.iter().any(|cell| cell.span.len() > 2);
        rows.map(|row| if are_words { row[0].span.len() } else { row.len() }).collect()
    }

    /// The board that these cells make.
    pub fn grid(&self, cells: Range<usize>, shape: Option<Shape>) -> Result<Grid, BoardError> {
        match (self.shape(cells.clone(), shape), self.fault) {
            (Ok(shape), Some(BoardError::OutOfRange { tile, .. })) => Err(BoardError::OutOfRange { shape, tile }),
            (_, Some(error)) | (Err(error), None) => Err(error),
            (Ok(shape), None) => {
                Grid::partial(shape, &self.kept[cells].iter().map(|cell| cell.tile).collect::<Vec<_>>())
            }
        }
    }
}
